"""What a game must supply, and the gate that every order to it passes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar, Generic

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.dice import RandomSource
from wartable.engine.house_tables import Changes, HouseTables
from wartable.engine.orders import Order
from wartable.engine.parsing import parse
from wartable.engine.reference import Rule, load_reference, referee_rules, shipped_names, shipped_toml
from wartable.engine.refusals import Malformed, Refusal, Refused
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER, S, Setup, seen_by
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted


class Calculator(Struct, kw_only=True, forbid_unknown_fields=True):
    """One rule, worked out without a game. The fields are its arguments; the docstring says what it does."""

    results: ClassVar[Mapping[str, str]] = {}  # what to call each part of the answer
    gives_chances: ClassVar[bool] = False  # as fractions in text; a whole number among them is a plain figure

    def answer(self) -> dict[str, Any]:
        raise NotImplementedError

    def answer_by(self, tables: Any, /) -> dict[str, Any]:
        """In place of `answer`, where that depends on figures that a group can change."""
        return self.answer()


class RuleSet(ABC, Generic[S]):
    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    credit: ClassVar[str]
    package: ClassVar[str]  # holds reference.toml and setups/
    setup_type: ClassVar[type[Setup]]
    setup_files: ClassVar[tuple[str, ...]] = ()  # fields of a setup that may name a file of their own
    has_secrets: ClassVar[bool] = True  # if not, a shared screen needs no cover between players
    house_tables: HouseTables[Any] | None = None  # the figures that a group can change
    state_type: type[S]
    orders: Sequence[type[Order[S]]]
    calculators: Mapping[str, type[Calculator]]

    @abstractmethod
    def set_up(self, setup: Any, /) -> S:
        """The state before anything is rolled, from a `setup_type`."""

    @abstractmethod
    def advance(self, state: S, table: Table) -> None:
        """Play on until somebody has to decide something. Runs at the start and after every order."""

    @abstractmethod
    def waiting(self, state: S) -> list[str]:
        """Who has to decide something."""

    @abstractmethod
    def proposals(self, state: S, seat: str) -> Iterable[Order[S]]:
        """Orders worth offering to a seat that is waited for. The gate weeds out the illegal ones."""

    @abstractmethod
    def stage(self, state: S) -> str:
        """Where the game stands: "Turn 3, Movement"."""

    @abstractmethod
    def prompt(self, state: S, seat: str) -> str:
        """What a seat that is waited for should do."""

    @abstractmethod
    def summary(self, state: S, seat: str | None) -> list[Sheet]:
        """The position in a few tables."""

    def all_at_once(self, state: S) -> bool:
        """Is this a phase in which the players act side by side?"""
        return False

    def part_of(self, state: S, seat: str, order: Order[S]) -> str | None:
        """The part of the game that an order keeps to, such as one battle. None is the whole game.

        While an order waits for real dice, those in other parts go on. It is asked of illegal orders too.
        """
        return None

    def playing(self, state: S) -> list[str]:
        """The seats that still have a say."""
        return state.seats

    def teammates(self, state: S, seat: str) -> Sequence[str]:
        """The seats that hear what a player says to their side. It may include the player's own."""
        return ()

    def secrets(self, state: S) -> list[str]:
        """Everything sealed, in words, for an organiser who asks."""
        return []

    def rule_tables(self) -> dict[str, list[Sheet]]:
        """The tables to print under a rule in the reference, by its key."""
        return {}

    def rule_tables_by(self, tables: Any, /) -> dict[str, list[Sheet]]:
        """In place of `rule_tables`, where they show figures that a group can change."""
        return self.rule_tables()

    def written_rules(self) -> dict[str, Rule]:
        """The rule reference, whose texts have a {path} for each figure of the `house_tables`."""
        return load_reference(self.package) | referee_rules()

    # The gate

    def why_not(self, state: S, seat: str, order: Order[S]) -> Refusal | None:
        if state.result:
            return Refusal("The game is over.", "referee.orders")
        if order.by_organiser != (seat == ORGANISER):
            reason = "That order is for a player to give." if seat == ORGANISER else "Only the organiser can do that."
            return Refusal(reason, "referee.organiser")
        return order.why_not(seen_by(state, seat) if state.sealed else state, seat)

    def play(self, state: S, seat: str, order: Order[S], table: Table) -> None:
        """Check an order and carry it out, in place."""
        if refusal := self.why_not(state, seat, order):
            raise Refused(refusal.reason, refusal.rule)
        self.carry_out(state, seat, order, table)

    def carry_out(self, state: S, seat: str, order: Order[S], table: Table) -> None:
        """An order that has been checked, and all that follows from it."""
        order.carry_out(state, seat, table)
        if not state.result:
            self.advance(state, table)

    def choices(self, state: S, seat: str) -> Iterator[Order[S]]:
        if state.result or seat not in self.waiting(state):
            return
        seen = seen_by(state, seat)
        yield from (order for order in self.proposals(seen, seat) if not order.why_not(seen, seat))

    def any_choice(self, seen: S, seat: str, random_source: RandomSource) -> Order[S] | None:
        """One of a waiting seat's choices, at random. Where proposals are dear, override it to build only that one."""
        pool = list(self.proposals(seen, seat))
        while pool:
            order = pool.pop(int(random_source() * len(pool)))
            if not order.why_not(seen, seat):
                return order
        return None

    # Look-ups

    @cached_property
    def order_types(self) -> dict[str, type[Order[S]]]:
        return {order.type_name(): order for order in self.orders}

    @cached_property
    def reference(self) -> dict[str, Rule]:
        return self.reference_with(())

    def reference_with(self, changes: Changes) -> dict[str, Rule]:
        if not (house := self.house_tables):
            return self.written_rules()
        return {key: replace(r, text=house.quoted_in(r.text, changes)) for key, r in self.written_rules().items()}

    def rule_tables_with(self, changes: Changes) -> dict[str, list[Sheet]]:
        return self.rule_tables_by(self.house_tables.amended(changes)) if self.house_tables else self.rule_tables()

    @contextmanager
    def citing(self) -> Iterator[None]:
        """Give any refusal that passes through the title of its rule."""
        try:
            yield
        except Refused as refused:
            if rule := self.reference.get(refused.rule):
                refused.citation = rule.title
            raise

    def setup_names(self) -> list[str]:
        return shipped_names(self.package, "setups")

    def shipped_setup(self, name: str) -> dict[str, Any]:
        return shipped_toml(self.package, f"setups/{name}.toml")

    def calculate(self, rule: str, arguments: object, *, from_text: bool = False) -> dict[str, Any]:
        """A group's figures are one more argument, as a setup has them."""
        if not isinstance(rule, str) or rule not in self.calculators:
            known = listed(self.calculators)
            raise Malformed(f"{self.title} has no calculator {quoted(rule)}. It has {known}.", "referee.calc")
        with self.citing():
            what, house = f"The {rule} calculator", self.house_tables
            given = parse(arguments, dict[str, Any], what, "referee.calc")
            own = parse(given.pop(house.field, {}), dict[str, Any], "The tables", "referee.calc") if house else {}
            asked = parse(given, self.calculators[rule], what, "referee.calc", from_text=from_text)
            return asked.answer_by(house.amended(house.changes_in(own))) if house else asked.answer()
