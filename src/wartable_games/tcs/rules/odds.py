"""The exact chances of an attack, weighed from the functions that settle it.

They leave a Target Lock unspent. For breaking, the attacker takes the commander on a 12, and the defender
calls on Fanatical Devotion against any result that breaks.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from wartable.engine.dice import D6, TWO_D6
from wartable_games.tcs.rules import damage, rolls
from wartable_games.tcs.rules.state import Battle, Shot, Unit
from wartable_games.tcs.rules.tables import Damage, Tables

Alive = tuple[int, ...]


class ShotOdds(Struct, frozen=True):
    hit: Fraction
    losses: dict[int, Fraction]  # casualties, or damage; a miss is 0
    shock: Fraction  # a Morale roll, or a critical
    breaks: Fraction


def damages(state: Battle, shot: Shot, target: Unit) -> Mapping[int, Fraction]:
    """What a hit deals."""
    figures = state.tables.damage
    may_fail, plastoid = damage.grenades_may_fail(shot, target), damage.plastoid_applies(figures, shot, target)
    return dealt(figures, shot.damage, may_fail, plastoid)


@lru_cache
def dealt(figures: Damage, points: int, grenades_may_fail: bool, plastoid_applies: bool) -> dict[int, Fraction]:
    if grenades_may_fail:
        return D6.odds(lambda d6: rolls.after_grenades(figures, points, d6))
    if plastoid_applies:
        return D6.odds(lambda d6: rolls.after_plastoid(figures, points, d6))
    return {points: Fraction(1)}


def _one_fewer(squad: Unit, alive: Alive, roll: int) -> Alive:
    groups = squad.profile.personnel
    if roll == rolls.ATTACKER_CHOOSES:
        lost = max((at for at, left in enumerate(alive) if left), key=lambda at: groups[at].role == "commander")
    else:
        lost = rolls.casualty(groups, alive, roll)
    return tuple(left - (at == lost) for at, left in enumerate(alive))


def _survivors(squad: Unit, casualties: int) -> dict[Alive, Fraction]:
    chances: dict[Alive, Fraction] = {tuple(squad.alive): Fraction(1)}
    for _ in range(casualties):
        after: defaultdict[Alive, Fraction] = defaultdict(Fraction)
        for alive, chance in chances.items():
            for roll, rolled in TWO_D6.odds(int).items():
                after[_one_fewer(squad, alive, roll)] += chance * rolled
        chances = after
    return chances


def _chance_to_break(tables: Tables, squad: Unit, alive: Alive) -> Fraction:
    once = TWO_D6.chance(lambda dice: rolls.shock(tables, dice, squad.is_leaderless(alive)).breaks)
    return once**2 if squad.profile.fanatical_devotion and not squad.devotion_spent else once


def shot_odds(state: Battle, shot: Shot) -> ShotOdds:
    target = state.units[shot.target]
    hit, shocks = TWO_D6.chance(shot.aim.hits), TWO_D6.chance(shot.aim.shocks)
    losses: defaultdict[int, Fraction] = defaultdict(Fraction, {0: 1 - hit})
    shock = breaks = Fraction(0)
    for points, chance in damages(state, shot, target).items():
        losses[min(points, target.strength)] += hit * chance
        if points < target.strength and (points or target.is_infantry):
            shock += shocks * chance
            for alive, left in _survivors(target, points).items() if target.is_infantry else ():
                breaks += shocks * chance * left * _chance_to_break(state.tables, target, alive)
    return ShotOdds(hit, {points: chance for points, chance in sorted(losses.items()) if chance}, shock, breaks)
