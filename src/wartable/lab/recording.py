"""Playing one seed again, this time to keep it: as a log to read, or as a real game with a journal."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from textwrap import shorten
from typing import Any, Protocol

from wartable.engine.dice import SeededRoller
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.table import HEADING, Table
from wartable.lab.match import play_on
from wartable.lab.trial import Trial, game_number
from wartable.referee.referee import Referee

LONGEST_NAME = 80  # of a setup

Orders = Iterator[tuple[str, Order[Any]]]  # each with its seat, once it has been carried out


class Replayable(Protocol):
    """A run of any kind. Its setups or matchups go by their places, and each can be played on any seed."""

    def example(self, place: int, /) -> int: ...

    def recorded(self, place: int, seed: int, /) -> Referee[Any]: ...


def game_name(seed: int) -> str:
    return f"Game {game_number(seed)} (seed {seed})"


def named(setup: dict[str, Any], name: str) -> dict[str, Any]:
    return setup | {"name": shorten(name, LONGEST_NAME, placeholder="…")}


def orders_of(trial: Trial, seed: int, table: Table) -> Orders:
    rules = trial.rules
    with trial.seated(seed) as bots:
        state = rules.set_up(trial.parsed)
        rules.advance(state, table)
        yield from islice(play_on(rules, trial.playbook, state, bots, seed, table), trial.limit)


def _until_a_fault(orders: Orders) -> Orders:
    """A game that fails is kept as far as its last good order."""
    with suppress(Exception):
        yield from orders


def transcript(trial: Trial, seed: int) -> list[tuple[str, bool]]:
    """What a spectator would read: each line, and whether it is a heading."""
    table = Table(SeededRoller(seed))
    lines: list[tuple[str, bool]] = []
    for _ in _until_a_fault(orders_of(trial, seed, table)):
        lines += [(line.text, line.topic == HEADING) for line in table.lines if line.audience is None]
        table.lines.clear()
    return lines


def refereed(rules: RuleSet[Any], setup: dict[str, Any], label: str, seed: int, orders: Orders) -> Referee[Any]:
    """The referee is given the bots' orders, and rolls the same dice from the same seed."""
    referee = Referee.start(rules, named(setup, f"{game_name(seed)} · {label}"), seed)
    for seat, order in _until_a_fault(orders):
        referee.submit(seat, order.as_dict())
    return referee


def recorded(trial: Trial, label: str, seed: int) -> Referee[Any]:
    return refereed(trial.rules, trial.setup, label, seed, orders_of(trial, seed, Table(SeededRoller(seed))))
