"""What a game supplies so that bots can play it and the lab can measure it. A game with none still has `random`."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from wartable.bots.bot import Bot, RandomBot
from wartable.bots.gentle import with_gentle
from wartable.bots.price_list import PriceList
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import S, State

BySeat = dict[str, float]


def by_seat(state: State[Any], amount: Callable[[str], float]) -> BySeat:
    return {seat: amount(seat) for seat in state.seats}


class Seated(Protocol):
    @property
    def seat(self) -> str: ...


U = TypeVar("U", bound=Seated)


def over_units(state: State[Any], units: Mapping[str, U], amount: Callable[[U], float]) -> BySeat:
    """Each seat's total."""
    totals = dict.fromkeys(state.seats, 0.0)
    for unit in units.values():
        if unit.seat in totals:
            totals[unit.seat] += amount(unit)
    return totals


class Playbook(Generic[S]):
    bots: Mapping[str, type[Bot[S]]] = {"random": RandomBot}  # the best is last
    period = "turn"  # what the game's length is counted in
    glossary: Mapping[str, str] = {}  # words for a setup's keys, where the lab titles a value; "" leaves one out
    unattended_options: Mapping[str, object] = {}  # those that need nobody at the table, whatever the setup chose
    giving_up = frozenset({"concede", "resign"})  # the types of order that the gentle bot doesn't give
    price_list: type[PriceList[S]] | None = None  # what the lab can price

    def __init__(self) -> None:
        self.bots = with_gentle(self.bots, self.giving_up)

    # Playing with nobody at the table

    def unattended(self, setup: dict[str, object]) -> dict[str, object]:
        """A setup as a simulation plays it, with stand-ins for whatever people would settle on a real table."""
        options = setup.get("options", {})
        if not self.unattended_options or not isinstance(options, dict):  # the game refuses malformed options
            return setup
        return setup | {"options": options | dict(self.unattended_options)}

    def spelled_out(self, setup: dict[str, object]) -> dict[str, object]:
        """The same setup with shipped tables in place of their names, so that the lab can vary any value in them."""
        return setup

    # Bots in the seats of a live game

    def why_no_bot(self, view: S, seat: str) -> Refusal | None:
        """If no bot can play this seat, none is offered, seated or asked for a suggestion, and deadlines pass."""
        return None

    def note_bot_seats(self, state: S, seats: list[str]) -> None:
        """Rules can't see who has a seat. If they need to, copy these, which bots hold from now on, into the state."""

    def mark_bots_order(self, state: S, under_way: bool) -> None:
        """Likewise, that a seated bot's order begins or is over. A person may still give orders for its seat."""

    # Deciding

    def routine(self, view: S, seat: str) -> Order[S] | None:
        """What any bot does here unasked, such as taking a battle across a bridge, not making up its report."""
        return None

    def delegated(self, view: S, seat: str) -> bool:
        """Has this seat's player asked for the best bot to take the decision at hand?"""
        return False

    def among_bots(self, view: S, seat: str, bots: Container[str]) -> bool:
        """Is this bot's decision in a part of the game that no person is playing? Then nobody waits to watch it."""
        return False

    def passes(self, view: S, seat: str) -> Iterable[Order[S]]:
        """Orders that do nothing but let the game go on. The first legal one is given when a deadline passes."""
        return ()

    # Measuring

    def turn(self, state: S) -> int:
        """From 1, or 0 before the first. The lab asks after every order, and takes its samples when it changes."""
        return 0

    def first_player(self, state: S) -> str | None:
        """Who moves first in the game. The lab asks at the start and after every order, until it gets an answer."""
        return None

    def standing(self, state: S) -> BySeat:
        """How well each seat is doing: the leader has the most."""
        return {}

    def curves(self, state: S) -> dict[str, BySeat]:
        """Amounts to follow from turn to turn, by title."""
        return {}

    def figures(self, state: S) -> dict[str, BySeat]:
        """Amounts to take at the end, by title. A figure of the whole game has the one key ""."""
        return {}

    def stand_ins(self, state: S) -> list[str]:
        """The keys, in the rule reference, of the stand-ins that this game's result rests on."""
        return []
