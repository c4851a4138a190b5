"""What each physical attack needs and does, or why it can't be made. Play and previews both ask here."""

from math import ceil

from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier
from wartable.engine.words import spaced
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.harm.locations import HitTable, location_name
from wartable_games.battletech.rules.melee.reach import Reach
from wartable_games.battletech.rules.state import Blow, BlowKind, Unit
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.equipment import Gear

APPLIED = frozenset({"melee"})

ARMS = {"RA": "right", "LA": "left"}  # and the arc that each reaches, besides the front
NEED_A_HAND = ("hatchet", "sword")
FRENZY_NUMBER, FRENZY_DAMAGE = 4, {5: 1, 9: 2, 15: 3}  # by the most tons


def works(unit: Unit, limb: str, actuator: str) -> bool:
    return actuator in unit.design.slots[limb] and not unit.fighting_sheet.systems.get(f"{limb} {actuator}")


def _lacking(unit: Unit, limb: str, *actuators: str) -> list[Modifier]:
    figures = unit.tables.physical.actuators
    return [Modifier(f"no {spaced(each)} actuator", figures[each]) for each in actuators if not works(unit, limb, each)]


def _with_tsm(unit: Unit, points: int) -> int:
    return points * 2 if condition.tsm_is_active(unit) else points


def _limb_damage(unit: Unit, limb: str, kind: BlowKind, *actuators: str) -> int:
    """Halved for each of those actuators that it lacks."""
    points = ceil(unit.design.tons / unit.tables.physical.tons_per_point[kind])
    for _ in _lacking(unit, limb, *actuators):
        points //= 2
    return _with_tsm(unit, max(1, points))


def _why_not_with(unit: Unit, limb: str) -> str | None:
    design = unit.design
    if design.kind != "mech":
        return "it is no 'Mech"
    if unit.prone:
        return "it is prone"
    if unit.fighting_sheet.has_lost(limb):
        return f"it has lost its {location_name(design, limb)}"
    if any(design.mounts[mount].location == limb and mount in design.weapons for mount in unit.turn.fired):
        return f"its {location_name(design, limb)} has fired a weapon in this turn"
    return None


def why_not_with_arm(unit: Unit, arm: str, *needed: str) -> str | None:
    if unit.design.motion == "quad":
        return "it has no arms"
    if because := _why_not_with(unit, arm):
        return because
    lacking = next((each for each in needed if not works(unit, arm, each)), None)
    return lacking and f"its {location_name(unit.design, arm)} has no working {lacking}"


def _why_beyond_the_arm(reach: Reach, arm: str) -> str | None:
    arc = reach.sighting.arc
    bears = reach.sighting.torso_arc(reach.attacker.turn.twist) in ("front", ARMS[arm])
    return None if bears else f"its {location_name(reach.attacker.design, arm)} doesn't reach to the {arc}"


def _hit_table(reach: Reach, by_level: dict[int, HitTable], lying: tuple[int, ...]) -> HitTable | None:
    """`by_level` is for a standing 'Mech; any other target can be reached at the levels in `lying`."""
    if reach.at_standing_mech:
        return by_level.get(reach.above)
    return "normal" if reach.above in lying else None


def _wrong_height(reach: Reach) -> str:
    return f"{reach.target.name} is too {'high' if reach.above > 0 else 'low'}"


def punch_damage(unit: Unit, arm: str) -> int:
    return _limb_damage(unit, arm, "punch", "upper_arm", "lower_arm")


def punch_modifiers(unit: Unit, arm: str) -> list[Modifier]:
    """An arm without a lower actuator has no hand to miss."""
    hand = ("hand",) if works(unit, arm, "lower_arm") or "hand" in unit.design.slots[arm] else ()
    return _lacking(unit, arm, "upper_arm", "lower_arm", *hand)


def punch(reach: Reach, arm: str) -> Blow | Refusal:
    unit = reach.attacker
    if because := why_not_with_arm(unit, arm, "shoulder") or _why_beyond_the_arm(reach, arm):
        return reach.refuse("punch", because)
    if not (hit_table := _hit_table(reach, {0: "punch", 1: "kick"}, lying=(1,))):
        return reach.refuse("punch", _wrong_height(reach))
    return reach.blow("punch", f"{ARMS[arm]} punch", punch_damage(unit, arm), hit_table, *punch_modifiers(unit, arm))


def kick(reach: Reach, leg: str) -> Blow | Refusal:
    unit, design, arc = reach.attacker, reach.attacker.design, reach.sighting.arc
    backwards = design.motion == "quad" and leg not in ARMS
    if because := _why_not_with(unit, leg):
        return reach.refuse("kick", because)
    if leg not in design.legs:
        return reach.refuse("kick", f"its {location_name(design, leg)} is no leg")
    if not all(works(unit, each, "hip") for each in design.legs):
        return reach.refuse("kick", "it needs all its legs and hips")
    if arc != ("rear" if backwards else "front"):
        return reach.refuse("kick", f"its {location_name(design, leg)} doesn't reach to the {arc}")
    if not (hit_table := _hit_table(reach, {0: "kick", -1: "punch"}, lying=(0,))):
        return reach.refuse("kick", _wrong_height(reach))
    points = _limb_damage(unit, leg, "kick", "upper_leg", "lower_leg")
    modifiers = _lacking(unit, leg, *condition.LEG_ACTUATORS)
    if backwards:
        modifiers.append(Modifier("kick to the rear", unit.tables.physical.rear_kick))
    return reach.blow("kick", "kick", points, hit_table, *modifiers)


def push(reach: Reach) -> Blow | Refusal:
    unit = reach.attacker
    if because := why_not_with_arm(unit, "RA") or why_not_with_arm(unit, "LA"):
        return reach.refuse("push", because)
    if not reach.at_standing_mech or reach.above or not reach.sighting.straight_ahead:
        return reach.refuse("push", "the target must be a 'Mech that stands straight ahead, on the same level")
    return reach.blow("push", "push", 0, "normal", *_lacking(unit, "RA", "shoulder"), *_lacking(unit, "LA", "shoulder"))


def strike(reach: Reach, mount: int) -> Blow | Refusal:
    unit, design = reach.attacker, reach.attacker.design
    weapon = design.equipment.get(mount)
    if not (isinstance(weapon, Gear) and "melee" in weapon.traits) or mount in unit.fighting_sheet.broken:
        return reach.refuse("strike", "it has no such melee weapon in working order")
    place, what = design.mounts[mount].location, f"use its {weapon.name}"
    if in_an_arm := place in ARMS and design.motion != "quad":
        needed = ("shoulder", "hand") if weapon.id in NEED_A_HAND else ("shoulder",)
        because = why_not_with_arm(unit, place, *needed) or _why_beyond_the_arm(reach, place)
    else:
        because = _why_not_with(unit, place) or (None if reach.sighting.arc == "front" else "it reaches only ahead")
    if because:
        return reach.refuse(what, because)
    if not (hit_table := _hit_table(reach, {0: "normal", 1: "kick", -1: "punch"}, lying=(0, 1))):
        return reach.refuse(what, _wrong_height(reach))
    points = weapon.damage
    if weapon.tons_per_point:
        points = _with_tsm(unit, points + ceil(design.tons / weapon.tons_per_point))
    actuators = _lacking(unit, place, "upper_arm", "lower_arm") if in_an_arm else []
    blow = reach.blow("strike", weapon.name, points, hit_table, Modifier(weapon.name, weapon.to_hit), *actuators)
    return replace(blow, heat=weapon.heat)


def _why_no_run_up(unit: Unit, *moves: str) -> str | None:
    if unit.turn.moved not in moves or not unit.turn.hexes or unit.prone:
        return f"it must have {'jumped' if 'jumped' in moves else 'walked or run'} to its target in this turn"
    return "it has fired in this turn" if unit.turn.targets else None


def _relative_skill(reach: Reach) -> Modifier:
    if reach.target.design.kind in ("battle_armor", "protomech"):
        return Modifier("", 0)
    return Modifier("difference in Piloting", reach.attacker.pilot.piloting - reach.target.pilot.piloting)


def charge(reach: Reach) -> Blow | Refusal:
    unit, kind = reach.attacker, reach.attacker.design.kind
    if kind not in ("mech", "vehicle"):
        return reach.refuse("charge", "only 'Mechs and ground vehicles can")
    if because := _why_no_run_up(unit, "walked", "ran"):
        return reach.refuse("charge", because)
    if not (reach.at_standing_mech or kind == reach.target.design.kind == "vehicle"):
        return reach.refuse("charge", "the target must be a standing 'Mech, or both must be ground vehicles")
    if not reach.sighting.straight_ahead:
        return reach.refuse("charge", "the target must be straight ahead")
    if not tape.has_run_up(reach.battle, unit, reach.target):
        return reach.refuse("charge", "it must go forward all the way, and have the MP left to enter the target's hex")
    by_level: dict[int, HitTable] = (
        {0: "normal", 1: "kick", -1: "punch"} if kind == "mech" else {0: "kick", -1: "punch"}
    )
    if not (hit_table := _hit_table(reach, by_level, lying=(0,))):
        return reach.refuse("charge", _wrong_height(reach))
    points = ceil(unit.design.tons * unit.turn.hexes / unit.tables.physical.tons_per_point["charge"])
    return reach.blow("charge", "charge", points, hit_table, _relative_skill(reach))


def death_from_above(reach: Reach) -> Blow | Refusal:
    unit, what = reach.attacker, "attack from above"
    if because := "it is no 'Mech" if unit.design.kind != "mech" else _why_no_run_up(unit, "jumped"):
        return reach.refuse(what, because)
    if not tape.has_run_up(reach.battle, unit, reach.target):
        return reach.refuse(what, "its jump must have the MP left to reach the target's hex")
    if tape.elevation(reach.battle, reach.target):
        return reach.refuse(what, f"{reach.target.name} is flying")
    figures = unit.tables.physical
    points = ceil(unit.design.tons * figures.death_from_above_factor / figures.tons_per_point["death_from_above"])
    return reach.blow("death_from_above", "death from above", points, "punch", _relative_skill(reach))


def frenzy(reach: Reach) -> Blow | Refusal:
    design = reach.attacker.design
    if design.kind != "protomech":
        return reach.refuse("make a frenzy attack", "it is no ProtoMech")
    if reach.sighting.hexes and reach.sighting.arc != "front":
        return reach.refuse("make a frenzy attack", "the target must be ahead")
    if not (hit_table := _hit_table(reach, {0: "kick", -1: "punch"}, lying=(0,))):
        return reach.refuse("make a frenzy attack", _wrong_height(reach))
    points = next(
        (points for tons, points in FRENZY_DAMAGE.items() if design.tons <= tons), max(FRENZY_DAMAGE.values())
    )
    return reach.blow("frenzy", "frenzy", points, hit_table, skill=FRENZY_NUMBER)
