"""The exact chance to win a duel of plain attacks, taken in turn."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from wartable.engine.dice import FATE
from wartable.engine.table import Modifier
from wartable.rulesets.mechops.rolls import Shot

WAYS: int = len(FATE.faces) ** FATE.count


class Duellist(Struct, frozen=True):
    gunnery: int
    piloting: int
    damage: int
    health: int  # armor and structure


def _blows(attacker: Duellist, target: Duellist) -> Counter[int]:
    """How many of the 81 rolls take each amount from the target."""
    shot = Shot((Modifier("Gunnery", attacker.gunnery),), target.piloting, (Modifier("base", attacker.damage),))
    blows: Counter[int] = Counter()
    for total, ways in FATE.ways.items():
        outcome = shot.outcome(total)
        blows[target.health if outcome.critical else outcome.damage] += ways
    return blows


def chance_to_win(first: Duellist, second: Duellist) -> Fraction:
    """Works up from the weakest positions. Where both can miss, a position leads back to itself, which two
    equations settle; each such step divides by `exchange`. So with certainty scaled to a high enough power of
    that, every chance is a whole number, and no fraction has to be reduced until the end.
    """
    mine, theirs = _blows(first, second), _blows(second, first)
    my_misses, their_misses = mine.pop(0, 0), theirs.pop(0, 0)
    exchange = WAYS * WAYS - my_misses * their_misses
    certain = exchange ** (first.health + second.health)

    on_my_turn: list[list[int]] = [[]]  # by my health, then theirs
    for my_health in range(1, first.health + 1):
        survived = [(on_my_turn[my_health - blow], ways) for blow, ways in theirs.items() if blow < my_health]
        row, on_their_turn = [certain], [certain]
        for their_health in range(1, second.health + 1):
            i_hit = they_hit = 0
            for blow, ways in mine.items():
                i_hit += ways * (on_their_turn[their_health - blow] if blow < their_health else certain)
            for weaker, ways in survived:
                they_hit += ways * weaker[their_health]
            row.append((WAYS * i_hit + my_misses * they_hit) // exchange)
            on_their_turn.append((WAYS * they_hit + their_misses * i_hit) // exchange)
        on_my_turn.append(row)
    return Fraction(on_my_turn[-1][-1], certain)
