"""What a unit can still do, by its design and the marks on its sheet.

Damage takes effect when the phase ends, so questions about a unit read its `fighting_sheet`.
"""

from functools import cache

from wartable.engine.table import Modifier
from wartable.engine.words import spaced
from wartable_games.battletech.rules.harm import heat_scale
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet, is_past_damage

APPLIED = frozenset({"heat_sink", "heavy_duty_gyro", "longer_jump", "small_cockpit", "tsm"})

ENGINE_HITS, GYRO_HITS = 3, 2  # that destroy it
TSM_HEAT, TSM_MP = 9, 2
LEG_ACTUATORS = ("upper_leg", "lower_leg", "foot")
BLINDING_SENSOR_HITS = {"mech": 2, "vehicle": 4, "vtol": 4}
PROTOMECH_BOXES = {"HD": 2, "T": 3, "RA": 2, "LA": 2, "L": 3}  # for critical hits, which `systems` has by location

# Piloting modifiers
HEAVY_DUTY_GYRO = 1  # for its first hit. After that it is as any other gyro
SMALL_COCKPIT = 1
DRIVING = {
    "minor_motive_damage": 1,
    "moderate_motive_damage": 2,
    "heavy_motive_damage": 3,
    "driver": 2,
    "pilot": 2,
    "commander": 1,
    "flight_stabilizer": 3,
}
# To-hit modifiers
VEHICLE_AIM = ("sensors", "commander", "copilot", "flight_stabilizer")  # 1 for each hit


def hits(sheet: RecordSheet, system: str) -> int:
    return sheet.systems.get(system, 0)


def has(unit: Unit, trait: str, sheet: RecordSheet | None = None) -> bool:
    """Whether it has working gear with that trait."""
    design = unit.design
    if trait not in design.traits:
        return False
    if trait in design.built_in_traits:
        return True
    broken = (sheet or unit.fighting_sheet).broken
    return any(mount not in broken for mount in design.mounts_with[trait])


def _broken(design: Design, sheet: RecordSheet, trait: str) -> int:
    return sum(map(sheet.broken.__contains__, design.mounts_with.get(trait, ()))) if sheet.broken else 0


def shots_left(design: Design, sheet: RecordSheet, mount: int) -> int:
    return 0 if mount in sheet.broken else design.mounts[mount].shots - sheet.spent.get(mount, 0)


def troopers(sheet: RecordSheet) -> list[str]:
    """Of battle armor, those who are alive."""
    return [trooper for trooper, points in sheet.structure.items() if points]


def cooling(design: Design, sheet: RecordSheet) -> int:
    sinks = design.heat_sinks - _broken(design, sheet, "heat_sink") if sheet.broken else design.heat_sinks
    return sinks * 2 if design.double_heat_sinks else sinks


def is_destroyed(design: Design, sheet: RecordSheet) -> bool:
    if is_past_damage(design.kind, sheet):
        return True
    if design.kind == "mech":
        return bool(sheet.systems) and (hits(sheet, "engine") >= ENGINE_HITS or hits(sheet, "cockpit") > 0)
    return hits(sheet, "crew_killed") > 0 or hits(sheet, "T") >= PROTOMECH_BOXES["T"]


def can_act(unit: Unit) -> bool:
    return unit.status == "fighting" and unit.pilot.conscious and not unit.shut_down


def is_immobile(unit: Unit) -> bool:
    """Whether it is an immobile target, which takes more than having no MP."""
    if not can_act(unit):
        return True
    design, sheet = unit.design, unit.fighting_sheet
    if design.kind == "mech":
        return not sheet.structure["RL"] and all(map(sheet.has_lost, ("RA", "LA", "LL")))
    return is_stopped(sheet)


def is_submerged(unit: Unit) -> bool:
    """On a board: a standing 'Mech in depth 2, or anything lower in depth 1."""
    return unit.depth > 1 or (unit.depth == 1 and (unit.prone or unit.design.kind != "mech"))


def is_under_water(unit: Unit, location: str) -> bool:
    return bool(unit.depth) and (is_submerged(unit) or location in unit.design.legs)


def working_under_water(unit: Unit, trait: str) -> int:
    design, broken = unit.design, unit.fighting_sheet.broken
    mounts = design.mounts_with.get(trait, ()) if unit.depth else ()
    return sum(mount not in broken and is_under_water(unit, design.mounts[mount].location) for mount in mounts)


def is_stopped(sheet: RecordSheet) -> bool:
    """Of a vehicle."""
    return "immobilized" in sheet.systems or "engine" in sheet.systems or sheet.has_lost("RO")


def lost_legs(design: Design, sheet: RecordSheet) -> int:
    return sum(map(sheet.has_lost, design.legs)) if design.kind == "mech" and 0 in sheet.structure.values() else 0


def is_lame(design: Design, sheet: RecordSheet) -> bool:
    """A biped without a leg, or a quad without two."""
    return 0 in sheet.structure.values() and lost_legs(design, sheet) >= len(design.legs) // 2


def gyro_is_destroyed(design: Design, sheet: RecordSheet) -> bool:
    return hits(sheet, "gyro") >= GYRO_HITS + ("heavy_duty_gyro" in design.built_in_traits)


def _gyro_modifier(unit: Unit) -> int:
    if not (taken := hits(unit.sheet, "gyro")):
        return 0
    if gyro_is_destroyed(unit.design, unit.sheet):
        return unit.tables.piloting.gyro_destroyed
    if taken == 1 and "heavy_duty_gyro" in unit.design.built_in_traits:
        return HEAVY_DUTY_GYRO
    return unit.tables.piloting.gyro_hit


def tsm_is_active(unit: Unit) -> bool:
    return unit.heat >= TSM_HEAT and has(unit, "tsm")


def walk_mp(unit: Unit) -> int:
    design, sheet = unit.design, unit.fighting_sheet
    match design.kind:
        case "mech":
            if not (unit.heat or sheet.systems):
                return design.walk
            boost = TSM_MP if tsm_is_active(unit) and not is_lame(design, sheet) else 0
            on_its_legs = _mech_mp(design, sheet)
            return on_its_legs and max(0, on_its_legs + boost - heat_scale.effects(unit.tables, unit.heat).movement)
        case "protomech":
            return _protomech_mp(design.walk, hits(sheet, "L"))
    return 0 if is_stopped(sheet) else max(0, design.walk - hits(sheet, "motive"))


@cache
def leg_systems(limbs: tuple[str, ...]) -> frozenset[str]:
    return frozenset(f"{leg} {actuator}" for leg in limbs for actuator in ("hip", *LEG_ACTUATORS))


def _mech_mp(design: Design, sheet: RecordSheet) -> int:
    if not sheet.systems or sheet.systems.keys().isdisjoint(leg_systems(design.legs)):
        return design.walk
    standing = [leg for leg in design.legs if not sheet.has_lost(leg)]
    if is_lame(design, sheet):
        return int(len(standing) * 2 == len(design.legs))
    hips = [leg for leg in standing if hits(sheet, f"{leg} hip")]
    if len(hips) == len(design.legs):
        return 0
    mp = design.walk - lost_legs(design, sheet)
    for _ in hips:
        mp = halved(mp)
    return max(0, mp - sum(_actuator_hits(sheet, leg) for leg in standing if leg not in hips))


def _protomech_mp(mp: int, critical_hits: int) -> int:
    return (mp, max(0, mp - 1), halved(mp), 0)[critical_hits]


def halved(number: int) -> int:
    """Rounded up."""
    return (number + 1) // 2


def _actuator_hits(sheet: RecordSheet, leg: str) -> int:
    return sum([sheet.systems.get(f"{leg} {actuator}", 0) for actuator in LEG_ACTUATORS])


def can_run(unit: Unit) -> bool:
    design, sheet = unit.design, unit.fighting_sheet
    if design.kind == "mech":
        return not (unit.stunned or is_lame(design, sheet))
    return not (design.kind == "battle_armor" or unit.stunned or hits(sheet, "flight_stabilizer"))


def jump_mp(unit: Unit) -> int:
    design, sheet = unit.design, unit.fighting_sheet
    if not design.jump or (unit.depth and is_submerged(unit)):
        return 0
    if design.kind == "protomech":
        return _protomech_mp(design.jump, hits(sheet, "T"))
    if design.kind == "battle_armor":
        return design.jump and design.jump + has(unit, "longer_jump")
    if design.kind != "mech" and is_stopped(sheet):
        return 0
    flooded = unit.depth and working_under_water(unit, "jump_jet")
    return max(0, design.jump - _broken(design, sheet, "jump_jet") - flooded)


def piloting_modifiers(unit: Unit) -> list[Modifier]:
    """For every piloting or driving roll. These count damage at once, as the rolls that it causes must."""
    design, sheet = unit.design, unit.sheet
    if design.kind != "mech":
        return [Modifier(_damaged(system), value) for system, value in DRIVING.items() if hits(sheet, system)]
    figures = unit.tables.piloting
    modifiers = [
        Modifier("gyro damage", _gyro_modifier(unit)),
        Modifier("small cockpit", SMALL_COCKPIT * has(unit, "small_cockpit")),
    ]
    if design.motion != "quad":
        modifiers.append(Modifier("leg lost", figures.lost_leg * lost_legs(design, sheet)))
    elif is_lame(design, sheet):
        modifiers.append(Modifier("two legs lost", figures.lost_leg))
    elif not lost_legs(design, sheet):
        modifiers.append(Modifier("four legs", figures.four_legs))
    for leg in design.legs:
        if not (sheet.systems.keys().isdisjoint(leg_systems((leg,))) or sheet.has_lost(leg)):
            name = location_name(design, leg)
            if hip := hits(sheet, f"{leg} hip"):
                modifiers.append(Modifier(f"{name} hip", figures.hip * hip))
            else:
                modifiers.append(Modifier(f"{name} actuators", figures.leg_actuator * _actuator_hits(sheet, leg)))
    return [modifier for modifier in modifiers if modifier.value]


def _damaged(system: str) -> str:
    return spaced(system) if system.endswith("damage") else f"{spaced(system)} hit"


@cache
def _aiming_systems(location: str) -> frozenset[str]:
    return frozenset({"sensors", *(f"{location} {actuator}" for actuator in ("shoulder", "upper_arm", "lower_arm"))})


def aiming_modifiers(unit: Unit, location: str) -> list[Modifier]:
    """What damage adds to the number of a weapon in that location. Heat is apart, in `heat_scale`."""
    sheet = unit.fighting_sheet
    if not sheet.systems:
        return []
    if unit.design.kind == "mech":
        if sheet.systems.keys().isdisjoint(_aiming_systems(location)):
            return []
        figures = unit.tables.to_hit
        modifiers = [Modifier("sensors hit", figures.sensors * hits(sheet, "sensors"))]
        if hits(sheet, f"{location} shoulder"):
            modifiers.append(Modifier("shoulder hit", figures.shoulder))
        else:
            modifiers += [
                Modifier(_damaged(actuator), figures.arm_actuator * hits(sheet, f"{location} {actuator}"))
                for actuator in ("upper_arm", "lower_arm")
            ]
    elif unit.design.kind == "protomech":
        arm = hits(sheet, location) if location in ("RA", "LA") else 0
        modifiers = [Modifier("head hit", hits(sheet, "HD")), Modifier("arm hit", arm)]
    else:
        modifiers = [Modifier(_damaged(system), hits(sheet, system)) for system in VEHICLE_AIM]
        if hits(sheet, f"{location} stabilizer"):
            modifiers.append(Modifier("stabilizer hit", unit.tables.to_hit.moved[unit.turn.moved]))
    return [modifier for modifier in modifiers if modifier.value]


def is_short_sighted(unit: Unit) -> bool:
    """A ProtoMech with its head destroyed."""
    return hits(unit.fighting_sheet, "HD") >= PROTOMECH_BOXES["HD"]


def turret_is_stuck(sheet: RecordSheet) -> bool:
    return any(system in sheet.systems for system in ("turret_jam", "turret_lock", "engine"))


def why_cant_fire(unit: Unit, mount: int) -> str | None:
    """The damage that keeps a weapon from firing, in a few words."""
    sheet = unit.fighting_sheet
    if mount in sheet.broken:
        return "it is destroyed"
    if mount in sheet.malfunctions:
        return "it has a malfunction"
    if unit.stunned:
        return "the crew is stunned"
    if "sensors" not in sheet.systems and "engine" not in sheet.systems:
        return None
    design = unit.design
    if hits(sheet, "sensors") >= BLINDING_SENSOR_HITS.get(design.kind, 1):
        return "the sensors are destroyed"
    if (
        design.kind != "mech"
        and hits(sheet, "engine")
        and mount in design.weapons
        and design.weapons[mount].family == "energy"
    ):
        return "the engine is destroyed"
    return None
