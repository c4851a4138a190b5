"""Taking back a real roll that was typed in wrongly, while its order still waits for more dice."""

from contextlib import suppress
from typing import Any

import msgspec

from wartable.engine.dice import Roll
from wartable.engine.refusals import Refusal, Refused, enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S, copied
from wartable.engine.table import Table
from wartable.referee import orders
from wartable.referee.history import History
from wartable.referee.parking import RULE, RollNeeded, known_first, play_parked
from wartable.referee.position import Parked, Position
from wartable.store.journal import Journal
from wartable.store.rows import Entry, Rewound


class _CountingTable(Table):
    reveals = 0

    def reveal(self, seat: str) -> None:
        self.reveals += 1


def _secrets_told(rules: RuleSet[S], state: S, parked: Parked[S], rolls: list[Roll]) -> int:
    """How many secrets a parked order reveals or whispers, as far as these rolls take it."""
    table = _CountingTable(known_first(rolls))
    with suppress(RollNeeded):
        play_parked(rules, copied(state), parked, table)
    return table.reveals + sum(line.audience is not None for line in table.lines)


def last_typed(journal: Journal, parked: Parked[Any]) -> Entry | None:
    """The row in which a parked order's latest real roll was typed in."""
    entry = journal.entry(parked.asked)
    return entry if entry.order.get("type") == orders.Roll.type_name() and _count_typed(entry) else None


def _count_typed(entry: Entry) -> int:
    return sum(msgspec.convert(entry.order, orders.Roll).by_hand)


def typed_totals(entry: Entry) -> str:
    return ", ".join(str(roll.total) for roll in entry.rolls)


def why_not_retyped(rules: RuleSet[S], state: S, parked: Parked[S], typed: Entry) -> Refusal | None:
    if len(typed.rolls) > _count_typed(typed):
        return Refusal("The referee has rolled since. Ask the others to agree to going back.", RULE)
    earlier = parked.rolls[: -len(typed.rolls)]
    before, after = (_secrets_told(rules, state, parked, rolls) for rolls in (earlier, parked.rolls))
    if after > before:
        return Refusal("That roll brought out a secret. Ask the others to agree to going back.", RULE)
    return None


def without_roll(history: History[S], position: Position[S], seat: str, asked: int | None) -> Rewound:
    """The way back to before a seat's latest typed roll. What has been done in other parts of the game stands."""
    for parked in reversed(position.all_parked):
        typed = last_typed(history.journal, parked)
        if typed and typed.seat == seat and asked in (None, parked.asked):
            enforce(why_not_retyped(history.rules, position.state, parked, typed))
            way = history.back_to_before(typed.seq)
            return Rewound(way.base, way.kept + way.undone[-2::-1], [typed.seq])
    raise Refused("You can retype only the last roll of an order that still waits for dice, if you typed it in.", RULE)
