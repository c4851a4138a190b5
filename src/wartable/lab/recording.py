"""Playing one seed again, this time to keep it: as a log to read, or as a real game with a journal."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from wartable.engine.dice import SeededRoller
from wartable.engine.orders import Order
from wartable.engine.table import HEADING, Table
from wartable.lab.match import play_on
from wartable.lab.trial import Trial
from wartable.referee.referee import Referee


def _again(trial: Trial, seed: int, table: Table) -> Iterator[tuple[str, Order[Any]]]:
    """A game that fails is kept as far as its last good order."""
    rules = trial.rules
    with suppress(Exception), trial.seated(seed) as bots:
        state = rules.set_up(trial.parsed)
        rules.advance(state, table)
        yield from islice(play_on(rules, trial.playbook, state, bots, seed, table), trial.limit)


def transcript(trial: Trial, seed: int) -> list[tuple[str, bool]]:
    """What a spectator would read: each line, and whether it is a heading."""
    table = Table(SeededRoller(seed))
    lines: list[tuple[str, bool]] = []
    for _ in _again(trial, seed, table):
        lines += [(line.text, line.topic == HEADING) for line in table.lines if line.audience is None]
        table.lines.clear()
    return lines


def recorded(trial: Trial, seed: int) -> Referee[Any]:
    """The referee is given the bots' orders, and rolls the same dice from the same seed."""
    referee = Referee.start(trial.rules, trial.setup, seed)
    for seat, order in _again(trial, seed, Table(SeededRoller(seed))):
        referee.submit(seat, order.as_dict())
    return referee
