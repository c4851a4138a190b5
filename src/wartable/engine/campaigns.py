"""What campaigns have in common: players who own things, take each other's, and play until one is left."""

from collections.abc import Iterable
from typing import Any, Protocol

from wartable.engine.state import Result, State
from wartable.engine.table import Table
from wartable.engine.words import listed


class Owned(Protocol):
    name: str
    owner: str


def change_hands(prize: Owned, captor: str, theirs: Iterable[Owned]) -> None:
    """If the captor has one of its name already, it is told apart by its former owner."""
    if any(other.name == prize.name for other in theirs):
        prize.name = f"{prize.name[:60]} (ex-{prize.owner[:14]})"
    prize.owner = captor


def end_campaign(state: State[Any], table: Table, winners: list[str], reason: str) -> None:
    state.result = Result(winners, reason)
    table.say("The campaign is over, and goes to {winners}. {reason}", winners=listed(winners), reason=reason)
