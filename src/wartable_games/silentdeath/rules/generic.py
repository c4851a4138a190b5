"""A stand-in: the track and the weapons of a class whose catalogue gives none. The figures are in generic.toml."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from wartable.engine.reference import shipped_toml
from wartable_games.silentdeath.rules.ammunition import Item, Load
from wartable_games.silentdeath.rules.track import Box, Hit
from wartable_games.silentdeath.rules.weapons import DEFENCES, Arc, Weapon


class Generic(Struct, frozen=True, forbid_unknown_fields=True):
    drive_steps: int
    least_drive: int
    boxes_per_dr: int
    most_dr: int
    critical_every: int
    points_per_bonus: int
    marks_per_bonus: int
    bonus_per_c_torp: int
    torpedo_speed: int
    drive: dict[str, int]
    defensive_value: dict[str, int]
    weapons: dict[Item, dict[str, Any]]


GENERIC = convert(shipped_toml("wartable_games.silentdeath.rules", "generic.toml"), Generic)


def _falling(best: int, steps: int, parts: int, boxes: int) -> dict[int, int]:
    """By box: a rating that falls in `steps`, one at the end of each of the track's first equal `parts`."""
    return {ceil(boxes * (step + 1) / parts): ceil(best * (steps - step) / steps) for step in reversed(range(steps))}


def plain_track(category: str, boxes: int) -> tuple[Box, ...]:
    steps, dr = GENERIC.drive_steps, min(boxes // GENERIC.boxes_per_dr, GENERIC.most_dr)
    drives, drs = _falling(GENERIC.drive[category], steps, steps, boxes), _falling(dr, dr, dr + 1, boxes)
    return tuple(
        Box(
            max(drives[number], GENERIC.least_drive) if number in drives else None,
            drs.get(number),
            Hit.CRITICAL if number % GENERIC.critical_every == 0 and number < boxes else None,
        )
        for number in range(1, boxes + 1)
    )


def cannon(points: int, gunners: int) -> Iterator[Weapon]:
    """One for each seat. They need no ammunition."""
    bonus = points // (1 + gunners) // GENERIC.points_per_bonus
    yield Weapon("Cannon", bonus=bonus)
    for gunner in range(1, gunners + 1):
        yield Weapon(f"Turret {gunner}", gunner, Arc.ALL, bonus=bonus)


def weapons_for(loads: Sequence[Load], gunners: int) -> Iterator[Weapon]:
    """One for each magazine. The gunners take them in turn, in turrets; without gunners, the pilot has them all."""
    for place, load in enumerate(load for load in loads if load.item not in DEFENCES):
        weapon = convert({"name": load.name, "uses": load.item, **GENERIC.weapons[load.item]}, Weapon)
        size = load.size or 0
        by_size = {Item.TORPEDO: size // GENERIC.marks_per_bonus, Item.C_TORP: size * GENERIC.bonus_per_c_torp}
        weapon = replace(weapon, size=load.size, bonus=weapon.bonus + by_size.get(load.item, 0))
        yield replace(weapon, gunner=1 + place % gunners, arc=Arc.ALL) if gunners else weapon
