"""The arithmetic of a weapon attack's target number, apart from any battle."""

from bisect import bisect_left
from collections.abc import Collection
from fractions import Fraction
from functools import cache, lru_cache

from wartable.engine.dice import TWO_D6
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier
from wartable_games.battletech.rules.tables import Tables, reached
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.units.equipment import Ranges

BRACKETS = ("short", "medium", "long")


def hits(target_number: int, roll: int) -> bool:
    return roll >= target_number


@cache
def chance_to_hit(target_number: int) -> Fraction:
    return TWO_D6.chance(lambda roll: hits(target_number, roll))


def bracket(hexes: int, ranges: Ranges) -> int:
    """0 at short range, 1 at medium and 2 at long."""
    return bisect_left(ranges, hexes)


def why_out_of_range(hexes: int, ranges: Ranges) -> Refusal | None:
    if hexes > ranges[-1]:
        return Refusal(f"The target is {hexes} hexes away, and long range ends at {ranges[-1]}.", "battletech.range")
    return None


@lru_cache(maxsize=256)
def by_bracket(tables: Tables, abilities: tuple[str, ...], by_c3: bool) -> tuple[tuple[Modifier, ...], ...]:
    """The modifiers at short, medium and long range."""
    range_with = {"brawler": tables.abilities.brawler, "sharpshooter": tables.abilities.sharpshooter}
    return tuple(
        (
            Modifier(f"{name} range{' by C3' * by_c3}", tables.to_hit.range[name]),
            *(Modifier(each.capitalize(), more[name]) for each, more in range_with.items() if each in abilities),
        )
        for name in BRACKETS
    )


def too_near(hexes: int, minimum: int) -> list[Modifier]:
    return [Modifier("minimum range", minimum - hexes + 1)] if minimum and hexes <= minimum else []


def range_modifiers(
    tables: Tables, hexes: int, ranges: Ranges, minimum: int, abilities: Collection[str]
) -> list[Modifier]:
    return [*by_bracket(tables, tuple(abilities), False)[bracket(hexes, ranges)], *too_near(hexes, minimum)]


@lru_cache(maxsize=256)
def attacker_movement(tables: Tables, moved: Moved) -> Modifier:
    return Modifier(f"attacker {moved}", tables.to_hit.moved[moved])


@lru_cache(maxsize=256)
def target_movement(tables: Tables, hexes: int, jumped: bool) -> tuple[Modifier, ...]:
    moved = Modifier(f"target moved {hexes} hexes", reached(tables.to_hit.target_hexes, hexes))
    return (moved, Modifier("target jumped", tables.to_hit.target_jumped)) if jumped else (moved,)


def prone_target(tables: Tables, hexes: int) -> Modifier:
    if hexes <= 1:
        return Modifier("target prone and adjacent", tables.to_hit.prone_beside)
    return Modifier("target prone", tables.to_hit.prone_afar)


def immobile_target(tables: Tables) -> Modifier:
    return Modifier("target immobile", tables.to_hit.immobile)


def battle_armor_target(tables: Tables) -> Modifier:
    return Modifier("battle armor target", tables.to_hit.battle_armor)


def ability_modifiers(tables: Tables, abilities: Collection[str], moved: Moved, specialist: bool) -> list[Modifier]:
    """`specialist` says that the weapon is a Weapon Specialist's own."""
    figures = tables.abilities
    modifiers = [Modifier("Marksman", figures.marksman)] if "marksman" in abilities and moved == "still" else []
    return [*modifiers, Modifier("Weapon Specialist", figures.weapon_specialist)] if specialist else modifiers
