"""The arithmetic of a weapon attack's target number, apart from any battle."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from fractions import Fraction
from functools import cache

from wartable.engine.dice import TWO_D6
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.units.equipment import Ranges

BRACKETS = ("short", "medium", "long")
RANGE = (0, 2, 4)
RANGE_WITH = {"brawler": (-1, 2, 5), "sharpshooter": (1, 2, 3)}
ATTACKER_MOVED = {"still": 0, "walked": 1, "ran": 2, "jumped": 3}
TARGET_HEXES = (3, 5, 7, 10, 18, 25)  # each that it reaches adds 1
TARGET_JUMPED = 1
MARKSMAN = -1
WEAPON_SPECIALIST = -2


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


def range_modifiers(
    hexes: int, ranges: Ranges, minimum: int, abilities: Collection[str], linked: int = 0
) -> list[Modifier]:
    """`linked` is the range from a nearer unit of a C3 network, which does nothing for minimum range."""
    band = bracket(linked or hexes, ranges)
    modifiers = [Modifier(f"{BRACKETS[band]} range{' by C3' if linked else ''}", RANGE[band])]
    for ability, changed in RANGE_WITH.items():
        if ability in abilities:
            modifiers.append(Modifier(ability.capitalize(), changed[band] - RANGE[band]))
    if minimum and hexes <= minimum:
        modifiers.append(Modifier("minimum range", minimum - hexes + 1))
    return modifiers


@cache
def attacker_movement(moved: Moved) -> Modifier:
    return Modifier(f"attacker {moved}", ATTACKER_MOVED[moved])


def target_movement(hexes: int, jumped: bool) -> list[Modifier]:
    moved = Modifier(f"target moved {hexes} hexes", bisect_right(TARGET_HEXES, hexes))
    return [moved, Modifier("target jumped", TARGET_JUMPED)] if jumped else [moved]


def ability_modifiers(abilities: Collection[str], moved: Moved, specialist: bool) -> list[Modifier]:
    """`specialist` says that the weapon is a Weapon Specialist's own."""
    modifiers = [Modifier("Marksman", MARKSMAN)] if "marksman" in abilities and moved == "still" else []
    return [*modifiers, Modifier("Weapon Specialist", WEAPON_SPECIALIST)] if specialist else modifiers
