"""Changing one seat's secret changes nothing that another can see."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.testing.plays import Play, Plays, require, sight, tried

TRIES = 3  # with each type of order, in a play
MAX_SEEDS = 40  # in search of a choice between two secrets


def no_seat_can_see_anothers_secret(plays: Plays) -> None:
    if not plays.rules.has_secrets:
        for play in plays:
            sealed = play.end.sealed or any(step.seals or plays.loaded(step.saved).sealed for step in play.steps)
            require(not sealed, "has_secrets is false, but something is sealed")
        return
    compared = sum(_compare_secrets(plays, play) for play in plays)
    for seed in range(MAX_SEEDS):
        compared = compared or _compare_secrets(plays, plays.play(next(iter(plays.setups)), seed))


def _compare_secrets(plays: Plays, play: Play) -> int:
    """Where a play sealed something, tries the first and the last order of that type. Returns how often."""
    rules, tries, compared = plays.rules, Counter[str](), 0
    for step in play.steps:
        name, seat = step.order.type_name(), step.seat
        if not step.seals or tries[name] >= TRIES:
            continue
        state = plays.visit(play, step)
        alike = [order for order in rules.choices(state, seat) if order.type_name() == name]
        if len(alike) > 1:
            tries[name] += 1
            compared += _compare(rules, state, seat, alike[0], alike[-1])
    return compared


def _compare(rules: RuleSet[Any], state: Any, keeper: str, one: Order[Any], other: Order[Any]) -> bool:
    first, told = tried(rules, state, keeper, one)
    if not _is_secret(state, keeper, one, first, told):
        return False
    whispered_to = {seat for line in told.lines for seat in line.audience or ()}
    keepers = {keeper} | {ally for ally in whispered_to if first.sealed.get(ally) != state.sealed.get(ally)}
    expected = _seen_by_others(rules, first, told, keepers)
    second, told_otherwise = tried(rules, state, keeper, other)
    if not _is_secret(state, keeper, other, second, told_otherwise):
        return False
    if first.sealed[keeper] == second.sealed[keeper]:
        return False
    swapped = replace(first, sealed=first.sealed | {keeper: second.sealed[keeper]})
    for after, table in ((second, told_otherwise), (swapped, told)):
        for (reader, part), seen in _seen_by_others(rules, after, table, keepers).items():
            require(seen == expected[reader, part], f"{reader} can tell {keeper}'s {one} from {other} by the {part}")
    return True


def _is_secret(before: Any, seat: str, order: Order[Any], after: Any, table: Table) -> bool:
    """Did the order seal something away, with no sign that a part of it is meant to be public?"""
    whispered = any(line.audience for line in table.lines[:1])
    private = whispered or len(order.__struct_fields__) == 1 or replace(after, sealed=before.sealed) == before
    return private and seat in after.sealed and after.sealed[seat] != before.sealed.get(seat) and not table.revealed


def _seen_by_others(rules: RuleSet[Any], state: Any, table: Table, keepers: set[str]) -> dict[tuple[str, str], object]:
    seen = {}
    for seat in (*state.seats, ORGANISER, None):
        if seat not in keepers:
            log = [line for line in table.lines if line.audience is None or seat in line.audience]
            told = {"log": [(line.text, line.topic and line.facts) for line in log]}
            for part, shown in (sight(rules, state, seat) | told).items():
                seen[seat or "a spectator", part] = shown
    return seen
