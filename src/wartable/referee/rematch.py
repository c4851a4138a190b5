"""A finished game's setup played again, with everybody on the next side."""

from typing import Any

import msgspec
from msgspec.structs import replace

from wartable.engine.refusals import Refused
from wartable.engine.state import ORGANISER, S
from wartable.referee.naming import name_of
from wartable.referee.position import Position, position_after
from wartable.referee.referee import Referee, check_seed
from wartable.referee.row_builder import RowBuilder, now
from wartable.referee.sides import sides_of
from wartable.registry import bot_names
from wartable.store.journal import Journal
from wartable.store.rows import Header, LogLine

FROM_OPENING = "This game was saved without its setup, so a rematch starts from the same opening rolls and draws."
_SUFFIX = ", rematch"
_LONGEST_STEM = 66  # so that the name stays within a name's 80 characters


def next_seats(referee: Referee[Any]) -> dict[str, str]:
    """Where each seat's player sits in the rematch. Sides of one size stay together."""
    sides = sides_of(referee)
    seats, step = [seat for side in sides for seat in side], min(map(len, sides))
    return dict(zip(seats, seats[step:] + seats[:step], strict=True))


def rematch_of(referee: Referee[S], seed: int | None = None) -> Referee[S]:
    """A new game, in memory. A bot that isn't installed gives way to the best that is."""
    journal, rules, ended = referee.journal, referee.rules, referee.latest()[1]
    with rules.citing():
        if not ended.state.result:
            raise Refused("The game isn't over, so there can be no rematch yet.", "referee.setup")
        check_seed(seed)
    moved, installed, name = next_seats(referee), bot_names(rules.id), _next_name(name_of(journal))
    bots = {moved[seat]: bot if bot in installed else "" for seat, bot in ended.bots.items()}
    if setup := journal.setup():
        changes = {"name": name, "dice": ended.dice, "bots": {}, "picture": journal.header.picture}
        return Referee.start(rules, msgspec.msgpack.decode(setup) | changes, seed, bots_for=lambda _: bots)
    header = Header(rules.id, name, now(), None if seed is None else str(seed), journal.header.picture)
    return _from_opening(referee, Journal.in_memory(header), bots)


def _from_opening(old: Referee[S], journal: Journal, bots: dict[str, str]) -> Referee[S]:
    opening = position_after(0, old.journal, old.rules)
    with old.rules.citing():
        row = RowBuilder(journal, old.rules, Position(opening.state, old.latest()[1].dice), ORGANISER).start(bots)
    if not opening.parked:  # or else nothing had been rolled, and the start has just been played again
        told = old.journal.row(0).lines[len(opening.bots) :]  # the first lines name the bots
        note = [LogLine("The rematch starts from the first game's opening rolls and draws.")]
        row = replace(row, lines=[*row.lines, *(each for each in note if each not in told), *told])
    journal.append(row)
    return Referee(journal)


def _next_name(name: str) -> str:
    """Duel; Duel, rematch; Duel, rematch 2."""
    stem, suffix, number = name.rpartition(_SUFFIX)
    if suffix and (not number or number.strip().isdecimal()):
        return f"{stem[:_LONGEST_STEM]}{_SUFFIX} {int(number or 1) % 9999 + 1}"
    return name[:_LONGEST_STEM] + _SUFFIX
