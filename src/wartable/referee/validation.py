"""What no game of ours holds. Checksums prove nothing about a file from a stranger, who can work them out too."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec

from wartable.engine.nesting import MAX_NESTING, nests_deeper
from wartable.engine.parsing import Name, parse
from wartable.engine.refusals import Malformed
from wartable.engine.state import ORGANISER, why_not_seats
from wartable.referee.orders import SetDeadline
from wartable.referee.position import Position
from wartable.store.rows import Entry, Header

MOST_SEATS, MOST_DICE, MOST_FACES = 100, 100, 1_000


def flaws_of_game(header: Header, latest: Position[Any]) -> Iterator[str]:
    seats = latest.state.seats
    if not _fits(header.name, Name) or not _is_time(header.created):
        yield "its name or its date is not one that a game can have"
    if header.seed is not None and not re.fullmatch(r"-?[0-9]{1,309}", header.seed):
        yield "its seed is not a number"
    if not 0 < len(seats) <= MOST_SEATS or not _fits(seats, list[Name]) or why_not_seats(seats):
        yield "its players are not ones that a game can have"
    state = msgspec.to_builtins(latest.state)
    if nests_deeper(state, 2 * MAX_NESTING) or not _fits(state, Any):
        yield "its state is nested too deeply, or holds infinity or NaN"


def flaws_of_row(entry: Entry, position: Position[Any], seats: Sequence[str]) -> Iterator[str]:
    named = {entry.seat, *position.bots, *position.waits, *position.standing_choices, *position.state.sealed}
    named.update(position.leaving_follow_ups)
    for parked in position.all_parked:
        named |= {parked.seat, parked.call.seat, *parked.left_by}
        dice = parked.call.dice
        if not (0 < dice.count <= MOST_DICE and 0 < len(dice.faces) <= MOST_FACES):
            yield "calls for dice that nobody has"
    if position.state.seats != seats or not named <= {*seats, ORGANISER}:
        yield "names a seat that the game doesn't have"
    if position.bots and not _fits(position.bots, dict[str, Name]):
        yield "gives a seat to something that can't be a bot's name"
    if not _is_time(entry.at) or any(wait.until and not wait.until.tzinfo for wait in position.waits.values()):
        yield "has a time that can't be read"
    if position.deadline_hours is not None and not _fits({"hours": position.deadline_hours}, SetDeadline):
        yield "has a deadline that can't be set"
    if min(position.drawn, position.unattended) < 0:
        yield "has a count below zero"
    if entry.rewound and not entry.rewound.undone:
        yield "takes back nothing"


def _fits(value: object, shape: Any) -> bool:
    try:
        parse(value, shape, "", "")
    except Malformed:
        return False
    return True


def _is_time(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).tzinfo is not None
    except ValueError:
        return False
