"""Whether a design keeps to the construction rules, for the equipment that the shipped designs use."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from wartable_games.battletech.rules.terms import REAR_ARMOR
from wartable_games.battletech.rules.units.construction import (
    FREE_HEAT_SINKS,
    RATING_A_HEAT_SINK,
    ROTOR_ARMOR,
    SLOTS,
    most_armor,
    slots_taken,
)
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import Ammunition, items
from wartable_games.battletech.rules.units.structure import HEAVIEST_ASSAULT

# fmt: off
ENGINE_TONS = dict(zip(range(10, 405, 5), (  # a standard fusion engine, by rating
    0.5, 0.5, 0.5, 0.5, 1, 1, 1, 1, 1.5, 1.5, 1.5, 2, 2, 2, 2.5, 2.5, 3, 3, 3,
    3.5, 3.5, 4, 4, 4, 4.5, 4.5, 5, 5, 5.5, 5.5, 6, 6, 6, 7, 7, 7.5, 7.5, 8, 8.5,
    8.5, 9, 9.5, 10, 10, 10.5, 11, 11.5, 12, 12.5, 13, 13.5, 14, 14.5, 15.5, 16, 16.5, 17.5, 18, 19,
    19.5, 20.5, 21.5, 22.5, 23.5, 24.5, 25.5, 27, 28.5, 29.5, 31.5, 33, 34.5, 36.5, 38.5, 41, 43.5, 46, 49, 52.5,
), strict=True))
# fmt: on
ENGINE_FACTORS = {"xl_engine": 0.5, "clan_xl_engine": 0.5, "light_engine": 0.75, "ice_engine": 2}
ARMOR_FACTORS = {"ferro_fibrous": 1.12, "clan_ferro_fibrous": 1.2}
ARMOR_A_TON = 16
# By the most tons: what the suspension takes off the engine's rating. Nothing heavier can move that way.
SUSPENSION = {
    "tracked": {100: 0},
    "wheeled": {80: 20},
    "hover": {10: 40, 20: 85, 30: 130, 40: 175, 50: 235},
    "vtol": {10: 50, 20: 95, 30: 140},
}
PROTOMECH_MOUNTS = {"RA": (1, 0.5), "LA": (1, 0.5), "T": (2, 2), "MG": (1, 9)}  # the most items, and tons


class Suit(NamedTuple):
    """A weight class of battle armor. Weights are in kg."""

    chassis: dict[str, int]
    a_step: int  # each walking MP after the first
    a_jump: int
    most_mp: int
    most_armor: int
    slots: int


SUITS = {
    0.75: Suit({"is": 100, "clan": 150}, 30, 25, 3, 6, 8),
    1: Suit({"is": 175, "clan": 250}, 40, 50, 3, 10, 10),
    1.5: Suit({"is": 300, "clan": 400}, 80, 125, 2, 14, 12),
}
SUIT_ARMOR_KG = {"is": 50, "clan": 25}
SUIT_EQUIPMENT = {  # kg and slots
    "ba_basic_manipulator": (0, 0),
    "ba_battle_claw": (15, 0),
    "ba_machine_gun": (100, 1),
    "ba_light_recoilless_rifle": (175, 2),
    "ba_medium_recoilless_rifle": (250, 2),
    "ba_heavy_recoilless_rifle": (325, 3),
    "ba_ap_gauss_rifle": (200, 2),
    "small_laser": (200, 1),
    "clan_er_small_laser": (350, 2),
}


def faults(design: Design) -> list[str]:
    checks = {"mech": _mech_faults, "protomech": _protomech_faults, "battle_armor": _suit_faults}
    found = [*_equipment_faults(design), *checks.get(design.kind, _vehicle_faults)(design)]
    if not found and (tons := weight(design)) > design.tons:
        found.append(f"It weighs {tons:g} t, not {design.tons:g}.")
    return found


def weight(design: Design) -> float:
    """In tons, of a design that has no other fault."""
    scales = {"mech": _mech_tons, "protomech": _protomech_tons, "battle_armor": _suit_tons}
    return round(scales.get(design.kind, _vehicle_tons)(design), 3)


def _equipment_faults(design: Design) -> Iterator[str]:
    for item in (*design.equipment.values(), *(items()[part] for part in design.built_with)):
        if item.tech not in (None, design.tech):
            yield f"{item.name} is of the other tech base."
    feeds = {each.feed for each in design.bins.values()}
    for weapon in design.weapons.values():
        if weapon.ammunition and weapon.ammunition not in feeds:
            yield f"{weapon.name} has no ammunition."


def _half_tons(tons: float) -> float:
    return ceil(round(2 * tons, 6)) / 2


def _factor(design: Design, factors: dict[str, float]) -> float:
    return next((factors[part] for part in design.built_with if part in factors), 1)


def _armor_tons(design: Design) -> float:
    return _half_tons(sum(design.armor.values()) / ARMOR_A_TON / _factor(design, ARMOR_FACTORS))


def _equipment_tons(design: Design, location: str | None = None) -> float:
    """Without heat sinks. A bin that holds less than a ton's shots weighs less."""
    tons = 0.0
    for number, item in design.equipment.items():
        mount = design.mounts[number]
        if location in (None, mount.location) and "heat_sink" not in item.traits:
            share = mount.shots / item.shots if isinstance(item, Ammunition) else 1
            tons += ceil(design.tons / 15) if item.id == "hatchet" else item.tons * share
    return tons


def _energy_heat(design: Design) -> int:
    return sum(weapon.heat for weapon in design.weapons.values() if not weapon.ammunition and weapon.family == "energy")


def _armor_faults(design: Design) -> Iterator[str]:
    for location, most in most_armor(design.structure, design.kind).items():
        if design.armor[location] + design.armor.get(REAR_ARMOR.get(location, ""), 0) > most:
            yield f"{location} takes {most} armor at most."


def _mech_faults(design: Design) -> Iterator[str]:
    yield from _armor_faults(design)
    rating = int(design.tons) * design.walk
    if rating not in ENGINE_TONS:
        yield f"No engine is rated {rating}."
    if design.jump > (design.walk if design.tons <= HEAVIEST_ASSAULT else 0):
        yield "It has too many jump jets."
    mounted = sum("heat_sink" in item.traits for item in design.equipment.values())
    if not FREE_HEAT_SINKS <= design.heat_sinks <= mounted + rating // RATING_A_HEAT_SINK:
        yield f"It needs {FREE_HEAT_SINKS} heat sinks or more, and slots for those outside the engine."
    for location, slots in design.slots.items():
        if len(slots) > (most := SLOTS["RL" if "hip" in slots else location]):
            yield f"{location} has only {most} slots."
    unhittable = [item for item in design.equipment.values() if "case" in item.traits]
    unhittable += [items()[part] for part in design.built_with]
    free = sum(slots.count(None) for slots in design.slots.values())
    if free < sum(slots_taken(item, design.tons) for item in unhittable):
        yield "Its structure and armor need more slots than are free."


def _mech_tons(design: Design) -> float:
    tons, superheavy = design.tons, design.tons > HEAVIEST_ASSAULT
    rating, scale = int(tons) * design.walk, 2 if superheavy else 1
    endo_steel = any(part.endswith("endo_steel") for part in design.built_with)
    skeleton = _half_tons(scale * tons / (20 if endo_steel else 10))
    engine = _half_tons(ENGINE_TONS[rating] * _factor(design, ENGINE_FACTORS))
    gyro, cockpit = scale * ceil(rating / 100), 4 if superheavy else 3
    jets = design.jump * (0.5 if tons <= 55 else 1 if tons <= 85 else 2)
    heat_sinks = design.heat_sinks - FREE_HEAT_SINKS
    return skeleton + engine + gyro + cockpit + jets + heat_sinks + _armor_tons(design) + _equipment_tons(design)


def _vehicle_rating(design: Design) -> int:
    """0 if it is too heavy for its way of moving."""
    suspension = next((less for most, less in SUSPENSION[design.motion].items() if design.tons <= most), None)
    return 0 if suspension is None else max(5 * ceil((design.tons * design.walk - suspension) / 5), min(ENGINE_TONS))


def _vehicle_faults(design: Design) -> Iterator[str]:
    if _vehicle_rating(design) not in ENGINE_TONS:
        yield "No engine moves it so."
    if sum(design.armor.values()) > 3.5 * design.tons + 40 or design.armor.get("RO", 0) > ROTOR_ARMOR:
        yield "It has too much armor."
    kinds_of_ammunition = {each.id for each in design.bins.values()}
    if len(design.mounts) - len(design.bins) + len(kinds_of_ammunition) > 5 + design.tons // 5:
        yield "It carries too many items."


def _vehicle_tons(design: Design) -> float:
    tons, fusion = design.tons, "ice_engine" not in design.built_with
    engine = _half_tons(ENGINE_TONS[_vehicle_rating(design)] * _factor(design, ENGINE_FACTORS))
    engine = _half_tons(1.5 * engine) if fusion else engine  # shielding
    engine = max(engine, _half_tons(tons / 5)) if design.motion == "hover" else engine
    lift = _half_tons(tons / 10) if design.motion in ("hover", "vtol") else 0
    skeleton, controls, turret = (
        _half_tons(each) for each in (tons / 10, tons / 20, _equipment_tons(design, "TU") / 10)
    )
    heat_sinks = max(_energy_heat(design) - FREE_HEAT_SINKS * fusion, 0)
    powered = sum(weapon.tons for weapon in design.weapons.values() if weapon.family == "energy")
    amplifiers = 0 if fusion else _half_tons(powered / 10)
    body = skeleton + controls + engine + lift + turret + heat_sinks + amplifiers
    return body + _armor_tons(design) + _equipment_tons(design)


def _protomech_faults(design: Design) -> Iterator[str]:
    yield from _armor_faults(design)
    if design.jump > design.walk:
        yield "It has too many jump jets."
    for location, count in Counter(design.mounts[number].location for number in design.weapons).items():
        most, tons = PROTOMECH_MOUNTS.get(location, (0, 0))
        guns = sum(each.tons for number, each in design.weapons.items() if design.mounts[number].location == location)
        if count > most or guns > tons:
            yield f"{location} carries too much."


def _protomech_tons(design: Design) -> float:
    rating = int(design.tons) * ceil(1.5 * design.walk)
    engine = rating * 0.025 if rating < 40 else ENGINE_TONS[5 * ceil(rating / 5)]
    cockpit, jets = 0.5, design.jump * (0.05 if design.tons <= 5 else 0.1)
    armor, heat_sinks = 0.05 * sum(design.armor.values()), 0.25 * _energy_heat(design)
    return design.tons / 10 + cockpit + engine + jets + armor + heat_sinks + _equipment_tons(design)


def _suit_faults(design: Design) -> Iterator[str]:
    suit = SUITS[design.tons]
    if max(design.walk, design.jump) > suit.most_mp:
        yield f"A suit of its weight has {suit.most_mp} MP at most."
    if max(design.armor.values()) > suit.most_armor:
        yield f"A suit of its weight takes {suit.most_armor} armor at most."
    if sum(SUIT_EQUIPMENT[mount.item][1] for mount in design.mounts) > suit.slots:
        yield "It carries too many items."


def _suit_tons(design: Design) -> float:
    suit = SUITS[design.tons]
    legs = (design.walk - 1) * suit.a_step + design.jump * suit.a_jump
    armor = max(design.armor.values()) * SUIT_ARMOR_KG[design.tech]
    return (
        suit.chassis[design.tech] + legs + armor + sum(SUIT_EQUIPMENT[each.item][0] for each in design.mounts)
    ) / 1000
