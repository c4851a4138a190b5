"""One weapon's attack: what counts for and against it, what the dice make of it, and its exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable.hexes.grid import distance
from wartable_games.silentdeath.rules.ammunition import Item, Load
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.fight.board import sight
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.tables import FightTables
from wartable_games.silentdeath.rules.weapons import DEFENCES, Arc, Reading, Weapon


class Attack(Struct, frozen=True, gc=False):
    """All that the dice need."""

    sides: tuple[int, int, int]  # of the two weapon dice and the gunnery die
    needs: int  # as their total
    reading: Reading
    bonus: int  # to the damage
    dr: int


class Shot(Struct, frozen=True):
    weapon: Weapon
    target: str
    attack: Attack
    needs: list[Modifier]  # they add up to `attack.needs`
    countermeasure: str | None  # the target's magazine that it uses up a round of


def outcome(attack: Attack, dice: Sequence[int]) -> int | None:
    """The boxes that the target loses, or None for a miss."""
    return max(attack.reading.of(dice) + attack.bonus - attack.dr, 0) if sum(dice) >= attack.needs else None


@cache
def _throws(sides: tuple[int, int, int]) -> Counter[tuple[int, ...]]:
    """In how many ways each set of faces can fall. It doesn't matter which die shows which."""
    return Counter(tuple(sorted(dice)) for dice in product(*(range(1, each + 1) for each in sides)))


@lru_cache(maxsize=1024)
def odds(attack: Attack) -> Mapping[int | None, Fraction]:
    ways: dict[int | None, int] = {}
    for dice, count in _throws(attack.sides).items():
        damage = outcome(attack, dice)
        ways[damage] = ways.get(damage, 0) + count
    return {damage: Fraction(count, prod(attack.sides)) for damage, count in ways.items()}


def chance_to_hit(attack: Attack) -> Fraction:
    return 1 - odds(attack).get(None, Fraction(0))


@lru_cache(maxsize=8192)
def mean_damage(attack: Attack) -> Fraction:
    return sum(((damage or 0) * chance for damage, chance in odds(attack).items()), Fraction(0))


def _countermeasure(rules: FightTables, target: Display) -> tuple[Load, int] | None:
    """The best that a ship's crew have left against missiles and torpedoes, and what it adds to its defence."""
    ready = [
        (load, rules.decoy if load.item is Item.DECOY else rules.pds + (load.size or 0))
        for load in target.design.ammunition
        if load.item in DEFENCES and target.rounds(load.name) > 0
    ]
    return max(ready, key=lambda each: each[1]) if ready and target.pilot else None


def is_slow(rules: FightTables, at: Place) -> bool:
    return distance(at.came_from, at.hex) <= rules.slow_up_to


def _evasion(rules: FightTables, target: Display, slow: bool, close: bool) -> list[Modifier]:
    pilot = target.pilot
    if not pilot or not target.drive:
        return [Modifier("adrift", -rules.adrift)]
    flying = Modifier("piloting", (rules.close_evasion if close else rules.evasion)[pilot.piloting - 1])
    return [flying, Modifier("slow", -rules.slow)] if slow else [flying]


def _shot(rules: FightTables, weapon: Weapon, gunnery: int, target: Display, terms: list[Modifier]) -> Shot:
    countered = _countermeasure(rules, target) if weapon.uses and (weapon.is_missile or weapon.is_torpedo) else None
    if countered:
        terms.append(Modifier(countered[0].item.label, countered[1]))
    terms.append(Modifier("weapon", -weapon.to_hit))
    needs = [Modifier("defensive value", target.design.defence), *[term for term in terms if term.value]]
    attack = Attack(
        (weapon.die, weapon.die, rules.gunnery_die[gunnery - 1]),
        total(needs),
        weapon.damage,
        weapon.bonus + rules.gunnery_damage[gunnery - 1],
        0 if weapon.uses is Item.ENTROPIC_ACCELERATOR else target.dr,
    )
    return Shot(weapon, target.ship.id, attack, needs, countered[0].name if countered else None)


def torpedo_shot(rules: FightTables, weapon: Weapon, gunnery: int, target: Display, slow: bool) -> Shot:
    """When it catches its target."""
    return _shot(rules, weapon, gunnery, target, _evasion(rules, target, slow, close=False))


def bears(weapon: Weapon, start: Place, at: Place) -> bool:
    hexes, arcs = sight(start.hex, start.facing, at.hex)
    return hexes <= weapon.ranges[2] and weapon.arc in arcs


def shot_from(rules: FightTables, shooter: Display, start: Place, weapon: Weapon, target: Display, at: Place) -> Shot:
    """For a working weapon that `bears`. The two places needn't be where the ships are now."""
    hexes, arcs = sight(at.hex, at.facing, start.hex)
    return shot_at_range(rules, shooter, weapon, target, hexes, Arc.FORWARD not in arcs, is_slow(rules, at))


def shot_at_range(
    rules: FightTables, shooter: Display, weapon: Weapon, target: Display, hexes: int, from_behind: bool, slow: bool
) -> Shot:
    gunner = shooter.ship.crew[weapon.gunner]
    assert gunner
    if weapon.is_torpedo:
        return torpedo_shot(rules, weapon, gunner.gunnery, target, slow)
    short, medium, _ = weapon.ranges
    terms = _evasion(rules, target, slow, close=hexes <= short)
    if hexes <= short:
        terms.append(Modifier("short range", -rules.short_range))
    elif hexes > medium:
        terms.append(Modifier("long range", rules.long_range))
    if from_behind:
        terms.append(Modifier("from behind", -rules.from_behind))
    if weapon.magazine and (missing := weapon.salvo - shooter.rounds(weapon.magazine)) > 0:
        terms.append(Modifier("short salvo", missing))
    return _shot(rules, weapon, gunner.gunnery, target, terms)
