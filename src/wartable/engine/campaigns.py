"""What campaigns have in common: players who own things, take each other's, and play until one is left."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import Any, Protocol

from wartable.engine.refusals import Refusal
from wartable.engine.state import Result, State
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted


class Owned(Protocol):
    name: str
    owner: str


def no_such_player(state: State[Any], seat: str) -> Refusal:
    return Refusal(f"There is no player {quoted(seat)}, only {listed(state.seats)}.", "referee.seats")


def why_anothers(piece: Owned | None, seat: str) -> Refusal | None:
    if piece and piece.owner != seat:
        return Refusal(f"{piece.name} belongs to {piece.owner}.", "referee.seats")
    return None


def tell_apart(piece: Owned, theirs: Iterable[Owned]) -> None:
    """If its owner has another of its name, it takes the first free number: Atlas, Atlas #2, Atlas #3."""
    taken = {other.name.casefold() for other in theirs if other is not piece}
    if piece.name.casefold() in taken:
        numbered = (f"{piece.name[:74]} #{number}" for number in count(2))
        piece.name = next(name for name in numbered if name.casefold() not in taken)


def change_hands(prize: Owned, captor: str, theirs: Collection[Owned]) -> None:
    """If the captor has one of its name already, it is told apart by its former owner."""
    if any(other.name == prize.name for other in theirs):
        prize.name = f"{prize.name[:60]} (ex-{prize.owner[:14]})"
    tell_apart(prize, theirs)
    prize.owner = captor


def end_campaign(state: State[Any], table: Table, winners: list[str], reason: str) -> None:
    state.result = Result(winners, reason)
    table.say("The campaign is over, and goes to {winners}. {reason}", winners=listed(winners), reason=reason)
