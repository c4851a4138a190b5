"""Everything that a journal row saves: the game's state, and the referee's business beside it."""

from datetime import datetime
from functools import cache
from typing import Any, Generic

import msgspec
from msgspec import Struct

from wartable.engine.dice import Call, Roll
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import DiceMode, S
from wartable.referee.orders import StandingChoice
from wartable.store.journal import Journal
from wartable.store.states import MAX_STATE_BYTES


class Parked(Struct, Generic[S]):
    """An order that waits for a roll of real dice."""

    seat: str
    order: dict[str, Any] | None  # None is the start of the game
    so_far: S  # the state as far as it has got, which is only for showing
    rolls: list[Roll]
    told: int  # how many of its log lines are out already
    call: Call
    part: str | None = None  # of the game, which it holds up; None is all of it
    asked: int = 0  # the row that called for the roll
    left_by: list[str] = []  # the seats that have left the rest of their rolls in it to the referee


class UndoRequest(Struct):
    seat: str
    before: int
    what: str
    unanswered: list[str]


class Wait(Struct):
    """The game has been waiting for a seat since row `seq`."""

    seq: int
    stage: str
    until: datetime | None = None
    passing: bool = False  # the deadline has passed, and the referee passes for the seat


class Fault(Struct):
    """What has gone wrong with the bots since a person last gave an order."""

    text: str
    stuck: list[str]  # the seats for which no bot acts until a person has


class Position(Struct, Generic[S]):
    state: S
    dice: DiceMode
    drawn: int = 0  # rolls drawn from the seed; an undo never lowers it, so it brings fresh dice
    parked: Parked[S] | None = None
    parked_later: list[Parked[S]] = []  # in other parts of the game
    leaving_follow_ups: list[str] = []  # the seats that leave those rolls to the referee
    undo_request: UndoRequest | None = None
    bots: dict[str, str] = {}  # by seat
    fault: Fault | None = None
    unattended: int = 0  # orders since a person gave one
    deadline_hours: float | None = None
    standing_choices: dict[str, StandingChoice] = {}  # by seat: those that have been made
    waits: dict[str, Wait] = {}  # by seat

    @property
    def all_parked(self) -> list[Parked[S]]:
        """Oldest first."""
        return [self.parked, *self.parked_later] if self.parked else []

    def park(self, waiting: list[Parked[S]]) -> None:
        self.parked, self.parked_later = next(iter(waiting), None), waiting[1:]

    def rolls_by_hand(self, call: Call) -> bool:
        """In a game with real dice."""
        return call.seat not in self.bots and not (call.follow_up and call.seat in self.leaving_follow_ups)

    def standing_choice(self, seat: str) -> StandingChoice:
        return self.standing_choices.get(seat, "bot")

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)


@cache
def _decoder(state_type: type) -> msgspec.msgpack.Decoder[Position[Any]]:
    return msgspec.msgpack.Decoder(Position[state_type])  # type: ignore[valid-type]


def unpacked(packed: bytes, rules: RuleSet[S]) -> Position[S]:
    return _decoder(rules.state_type).decode(packed)


def packed_safely(position: Position[S], rules: RuleSet[S]) -> bytes:
    """A state that can't be read back must never be saved: the game could not even be undone."""
    packed = position.pack()
    if len(packed) > MAX_STATE_BYTES:
        raise RuntimeError("The rules made a state that can't be saved: it is too large.")
    try:
        unpacked(packed, rules)
    except msgspec.DecodeError as error:
        raise RuntimeError(f"The rules made a state that can't be saved: {error}") from error
    return packed


def position_after(seq: int, journal: Journal, rules: RuleSet[S]) -> Position[S]:
    """A fresh copy of what a row saved."""
    packed = journal.state(seq)
    with journal.reading_state(seq):
        return unpacked(packed, rules)
