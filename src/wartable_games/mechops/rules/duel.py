"""The exact chance to win a duel of plain attacks, taken in turn."""

from fractions import Fraction
from itertools import pairwise
from operator import mul

from msgspec import Struct

from wartable.engine.dice import FATE
from wartable.engine.table import Modifier
from wartable_games.mechops.rules.rolls import Shot
from wartable_games.mechops.rules.tables import Tables

WAYS: int = len(FATE.faces) ** FATE.count


class Duellist(Struct, frozen=True):
    gunnery: int
    piloting: int
    damage: int
    health: int  # armor and structure


class Wear(Struct, frozen=True):
    """How one unit wears the other down, counted in ways that the dice can fall. A blow is a hit that does damage."""

    misses: int  # of the 81 rolls, those that are no blow
    standing: list[int]  # in how many ways the target outlasts 0, 1, 2... blows
    felled: list[int]  # in how many ways it outlasts that many, and falls to the next


def _wear(attacker: Duellist, target: Duellist, tables: Tables) -> Wear:
    shot = Shot((Modifier("Gunnery", attacker.gunnery),), target.piloting, (Modifier("base", attacker.damage),))
    blows: dict[int, int] = {}
    for fate, ways in FATE.ways.items():
        outcome = shot.outcome(fate, tables)
        damage = target.health if outcome.critical else outcome.damage
        blows[damage] = blows.get(damage, 0) + ways
    wear = Wear(blows.pop(0, 0), [], [])

    left = {target.health: 1}
    while left:
        before, left = left, {}
        for health, paths in before.items():
            for damage, ways in blows.items():
                if damage < health:
                    left[health - damage] = left.get(health - damage, 0) + paths * ways
        wear.standing.append(sum(before.values()))
        wear.felled.append(wear.standing[-1] * (WAYS - wear.misses) - sum(left.values()))
    return wear


def chance_to_win(first: Duellist, second: Duellist, tables: Tables) -> Fraction:
    """How hard a blow is doesn't depend on when it lands. So a position is only how many blows each has landed.

    An exchange in which both miss changes nothing, and is left out: every other divides by `exchange`. With
    certainty scaled to a high enough power of that, all stays whole, and only the answer has to be reduced.
    """
    mine, theirs = _wear(first, second, tables), _wear(second, first, tables)
    if mine.misses == WAYS:
        return Fraction(0)
    exchange = WAYS * WAYS - mine.misses * theirs.misses
    certain = exchange ** (len(mine.standing) + len(theirs.standing) - 2)

    wins = 0
    reached = [certain]  # the weight of each count of their blows, at one count of mine
    for _ in theirs.standing[1:]:
        reached.append(reached[-1] * mine.misses // exchange)
    for my_blows, felled in enumerate(mine.felled):
        if my_blows:
            before, reached = reached, [reached[0] * theirs.misses // exchange]
            for both_land, only_i_land in pairwise(before):
                reached.append((both_land + only_i_land * theirs.misses + reached[-1] * mine.misses) // exchange)
        wins += felled * sum(map(mul, reached, theirs.standing))
    return Fraction(wins * WAYS, certain * exchange)
