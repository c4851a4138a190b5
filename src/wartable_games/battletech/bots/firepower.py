"""A quick estimate of a unit's fire, for weighing hundreds of places. A volley itself is aimed by the full rules."""

from functools import lru_cache

from msgspec import Struct, msgpack

from wartable.engine.table import total
from wartable_games.battletech.rules.shooting import arcs, shots, target_numbers
from wartable_games.battletech.rules.shooting.clusters import average_hits
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.tape import AFTER_TWISTS, Sighting
from wartable_games.battletech.rules.terms import Ability, Side
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.equipment import Ranges

AROUND = [Sighting(1, arc=arc, twisted=twisted) for arc, twisted in AFTER_TWISTS.items()]
RANGES, USUAL_RANGES = range(1, 19), (2, 5, 9, 14)
USUAL_MODIFIER = 2  # for the movement of both units, and the ground
SPARE_HEAT = 4  # over what the sinks shed, in a usual turn


class Gun(Struct, frozen=True, gc=False):
    """A weapon that can still fire, with one of its munitions."""

    mount: int
    number: int  # to hit, before range, movement and the ground
    damage: float  # of a hit, on average
    heat: int
    ranges: Ranges
    minimum: int
    arcs: tuple[Side, ...]  # in which it bears, with a twist if need be


class Guns(Struct, frozen=True, cache_hash=True):
    tables: Tables
    each: tuple[Gun, ...]
    abilities: tuple[Ability, ...]
    reach: int = 1  # in hexes


class Armoury:
    """The guns of one battle's units, worked out again only when something that bears on them has changed."""

    def __init__(self) -> None:
        self._known: dict[bytes, Guns] = {}

    def guns_of(self, unit: Unit) -> Guns:
        sheet, turn = unit.fighting_sheet, unit.turn
        damage = sheet.structure, sheet.broken, sheet.systems, sheet.spent, sheet.malfunctions, unit.jammed
        posture = unit.prone, unit.stunned, unit.turret, turn.turret_turned, turn.twist, turn.arms_flipped, turn.fired
        key = msgpack.encode((unit.name, unit.pilot, damage, posture, unit.design.kind != "mech" and turn.moved))
        if key not in self._known:
            self._known[key] = guns_of(unit)
        return self._known[key]


def guns_of(unit: Unit) -> Guns:
    twists, found = arcs.twists(unit), []
    bearing = {seen.arc: {mount for each in twists for mount in arcs.bearing(unit, seen, each)} for seen in AROUND}
    for mount, weapon in unit.design.weapons.items():
        location, covered = unit.design.mounts[mount].location, tuple(arc for arc in bearing if mount in bearing[arc])
        skill = target_numbers.ability_modifiers(unit.tables, (), "still", weapon.kind in unit.pilot.specialities)
        number = unit.pilot.gunnery + weapon.to_hit + total([*skill, *condition.aiming_modifiers(unit, location)])
        for shot in shots.ways_to_fire(unit, mount, weapon, at_a_mech=False):
            loaded = shots.load(unit, shot, weapon.ranges[0])
            if isinstance(loaded, shots.Loaded) and loaded.damage and "torpedo" not in loaded.traits:
                strikes = loaded.salvo if "streak" in loaded.traits else float(average_hits(unit.tables, loaded.salvo))
                damage = strikes * loaded.damage
                found.append(Gun(mount, number, damage, loaded.heat, loaded.ranges, loaded.minimum, covered))
    reach = max((gun.ranges[-1] for gun in found), default=1)
    return Guns(unit.tables, tuple(found), tuple(unit.pilot.abilities), reach)


@lru_cache(maxsize=64)
def chance(target_number: int) -> float:
    return float(target_numbers.chance_to_hit(target_number))


@lru_cache(maxsize=2048)
def _in_range(guns: Guns, hexes: int, arc: Side) -> list[tuple[int, Gun]]:
    """With their numbers, the most damage for its heat first."""
    tables, abilities = guns.tables, guns.abilities
    numbered = [
        (gun.number + total(target_numbers.range_modifiers(tables, hexes, gun.ranges, gun.minimum, abilities)), gun)
        for gun in guns.each
        if hexes <= gun.ranges[-1] and arc in gun.arcs
    ]
    return sorted(numbered, key=lambda each: -chance(each[0] + USUAL_MODIFIER) * each[1].damage / (each[1].heat + 1))


@lru_cache(maxsize=8192)
def expected_damage(guns: Guns, hexes: int, arc: Side, modifier: int, heat: int) -> float:
    """Of the best weapons that make no more than that `heat`. Of the one that would pass it, a share counts."""
    damage, fired = 0.0, set()
    for number, gun in _in_range(guns, hexes, arc):
        if gun.mount not in fired:
            fired.add(gun.mount)
            share = min(1, max(0, heat) / gun.heat) if gun.heat else 1
            damage += share * chance(number + modifier) * gun.damage
            heat -= gun.heat
    return damage


def usual_heat(unit: Unit) -> int:
    return condition.cooling(unit.design, unit.sheet) + SPARE_HEAT


def usual_damage(guns: Guns, hexes: int, heat: int) -> float:
    return expected_damage(guns, hexes, "front", USUAL_MODIFIER, heat)


@lru_cache(maxsize=256)
def firepower(guns: Guns, heat: int) -> float:
    """The damage that they do in a usual turn."""
    return sum(usual_damage(guns, hexes, heat) for hexes in USUAL_RANGES) / len(USUAL_RANGES)


@lru_cache(maxsize=256)
def damage_by_range(guns: Guns, heat: int) -> dict[int, float]:
    return {hexes: usual_damage(guns, hexes, heat) for hexes in RANGES}
