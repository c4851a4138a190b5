"""Seeded random plays of a game. Each is played once, and every property samples its steps."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any, TypeVar

from msgspec import DecodeError, Struct, msgpack

from wartable.engine.dice import SeededRoller
from wartable.engine.fields import fields_of
from wartable.engine.orders import Order, Typed
from wartable.engine.parsing import parse
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import copied
from wartable.engine.table import Table
from wartable.referee.position import Position
from wartable.referee.referee import Referee
from wartable.referee.seat_view import SeatView
from wartable.registry import rule_set

MAX_ORDERS = 20_000  # a game that takes more doesn't end
PLAYS_OF_A_SETUP, PLAYS_OF_A_HOUSE_RULE = 4, 2
ENOUGH_ORDERS = 1_500  # a setup gets no further play after so many
SAMPLED_STEPS = 25  # of each play

T = TypeVar("T")
AnyOrder = TypeVar("AnyOrder", bound=Typed)


class Broken(Exception):
    """Raised in place of `assert`, which `python -O` leaves out."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Broken(problem)


class Step(Struct):
    number: int
    saved: bytes  # the state before the order
    seat: str
    order: Order[Any]
    seals: bool = False  # the order changed its seat's secret
    reloads: bool = True  # the state after it is read back as it was saved


class Play(Struct):
    setup: str
    seed: int
    steps: list[Step]
    end: Any


def grouped(things: Iterable[T], key: Callable[[T], str]) -> list[list[T]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return list(groups.values())


def by_type(orders: Iterable[AnyOrder]) -> list[list[AnyOrder]]:
    return grouped(orders, lambda order: order.type_name())


def pick(orders: Iterable[AnyOrder], chance: Random) -> AnyOrder:
    """A type first, so that a rare order isn't drowned by a common one."""
    return chance.choice(chance.choice(by_type(orders)))


def some_of_each(groups: Sequence[list[T]], count: int, chance: Random) -> list[T]:
    """About `count`, from each group in turn, and at least one of each."""
    rounds = zip_longest(*(chance.sample(group, len(group)) for group in groups))
    return list(islice((each for each in chain(*rounds) if each is not None), max(count, len(groups))))


def house_rule_setups(rules: RuleSet[Any]) -> dict[str, dict[str, Any]]:
    """The demo with each other value of each house rule."""
    demo = rules.shipped_setup("demo")
    options = getattr(parse(demo, rules.setup_type, "The demo", ""), "options", None)
    return {
        f"demo with {field.name}={value}": demo | {"options": demo.get("options", {}) | {field.name: value}}
        for field in (fields_of(type(options)) if isinstance(options, Struct) else ())
        for value in ((True, False) if field.kind == "switch" else field.choices)
        if value not in ("", getattr(options, field.name))  # a form's "" leaves the option out
    }


class Plays:
    def __init__(self, game: str, setups: Mapping[str, dict[str, Any]] | None = None) -> None:
        self.game, self._given = game, setups
        self.where = ""  # what is being checked, for the message if it breaks
        self._plays: dict[tuple[str, int], Play] = {}
        self.refereed: Referee[Any] | None = None  # the first play of the demo, once a referee has been given it

    @cached_property
    def rules(self) -> RuleSet[Any]:
        return rule_set(self.game)

    @cached_property
    def _house_rules(self) -> dict[str, dict[str, Any]]:
        return house_rule_setups(self.rules) if self._given is None else {}

    @cached_property
    def setups(self) -> Mapping[str, dict[str, Any]]:
        if self._given is not None:
            return self._given
        return {name: self.rules.shipped_setup(name) for name in self.rules.setup_names()} | self._house_rules

    def at(self, setup: str, seed: int, number: int = 0) -> None:
        self.where = f' in setup "{setup}", seed {seed}' + (f", at order {number}" if number else "")

    def __iter__(self) -> Iterator[Play]:
        """Each house rule has seeds of its own, or its plays would mostly repeat the demo's."""
        for place, setup in enumerate(self.setups):
            first, count = (10 * place, PLAYS_OF_A_HOUSE_RULE) if setup in self._house_rules else (0, PLAYS_OF_A_SETUP)
            orders = 0
            for seed in range(first, first + count):
                if orders < ENOUGH_ORDERS:
                    play = self.play(setup, seed)
                    orders += len(play.steps)
                    yield play

    def play(self, setup: str, seed: int) -> Play:
        if (setup, seed) not in self._plays:
            self._plays[setup, seed] = self.play_afresh(setup, seed)
        self.at(setup, seed)
        return self._plays[setup, seed]

    def play_afresh(self, setup: str, seed: int) -> Play:
        """Through the gate alone, as simulations play."""
        self.at(setup, seed)
        rules, chance, roller, steps = self.rules, Random(seed), SeededRoller(seed), list[Step]()
        state = rules.set_up(parse(self.setups[setup], rules.setup_type, "The setup", ""))
        rules.advance(state, Table(roller))
        saved = msgpack.encode(state)
        while not state.result:
            require(len(steps) < MAX_ORDERS, "the game doesn't end")
            self.at(setup, seed, len(steps) + 1)
            waiting = rules.waiting(state)
            require(waiting, "a dead end: nobody is waited for")
            require(set(waiting) <= set(state.seats), "somebody is waited for who has no seat")
            seat = chance.choice(waiting)
            choices = list(rules.choices(state, seat))
            require(choices, f"a dead end: {seat} is waited for, but has no choice")
            order = pick(choices, chance)  # it may share parts with the state, so the step keeps a copy
            step, secret = Step(len(steps) + 1, saved, seat, deepcopy(order)), _secret(state, seat)
            rules.play(state, seat, order, Table(roller))
            saved = msgpack.encode(state)
            step.seals, step.reloads = _secret(state, seat) != secret, self._reloads(saved, state)
            steps.append(step)
        return Play(setup, seed, steps, state)

    def _reloads(self, saved: bytes, state: object) -> bool:
        try:
            return bool(self.loaded(saved) == state)
        except DecodeError:
            return False

    def loaded(self, saved: bytes) -> Any:
        return msgpack.decode(saved, type=self.rules.state_type)

    def visit(self, play: Play, step: Step) -> Any:
        """A fresh copy of the state before a step."""
        self.at(play.setup, play.seed, step.number)
        return self.loaded(step.saved)

    def samples(self, chance: Random) -> Iterator[tuple[Play, Step, Any]]:
        """Some steps of each play, spread over the types of order, each with the state before it."""
        for play in self:
            for step in some_of_each(grouped(play.steps, lambda step: step.order.type_name()), SAMPLED_STEPS, chance):
                yield play, step, self.visit(play, step)


def _secret(state: Any, seat: str) -> bytes:
    return msgpack.encode(state.sealed.get(seat))


def tried(rules: RuleSet[Any], state: Any, seat: str, order: Order[Any]) -> tuple[Any, Table]:
    """What an order makes of a copy of the state."""
    after, table = copied(state), Table(SeededRoller(0))
    rules.play(after, seat, order, table)
    return after, table


def sight(rules: RuleSet[Any], state: Any, seat: str | None) -> dict[str, Any]:
    """All that a seat is shown of a state."""
    seat_view = SeatView(rules, Position(state, "server"), 0, seat)
    return {
        "prompt": seat_view.prompt,
        "choices": seat_view.offered()["choices"],
        "buttons": [seat_view.describe(choice) for choice in seat_view.choices],
        "summary": seat_view.summary(),
        "view": seat_view.shown(),
    }
