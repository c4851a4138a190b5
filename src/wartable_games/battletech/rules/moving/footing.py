"""The piloting rolls that moving calls for."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.battletech.rules.ground.paths import Peril
from wartable_games.battletech.rules.harm import falls, piloting
from wartable_games.battletech.rules.moving import speeds
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.tape import Hexes
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.units import condition

RULE = "battletech.hazards"

HAZARDS: dict[Peril, str] = {  # the cause of the roll
    "rubble": "entering rubble",
    "water_1": "entering depth 1 water",
    "water_2": "entering depth 2 water",
    "water_3": "entering depth 3 water",
    "pavement": "turning on pavement at speed",
    "sideslip": "turning at flank speed",
}
SIDESLIPPERS = ("hover", "vtol", "wige")


class Hazard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Terrain that called for a roll."""

    terrain: Peril
    after: Hexes | None = None  # the hexes moved so far; by default, all of them


def hazards_for(unit: Unit, how: Moved) -> list[Peril]:
    """Those that can call for a roll from this unit."""
    kind, motion, met = unit.design.kind, unit.design.motion, list[Peril]()
    if kind == "mech" and how != "still":
        met += ("water_1", "water_2", "water_3") if how == "jumped" else ("rubble", "water_1", "water_2", "water_3")
    if how == "ran" and kind in ("mech", "vehicle", "vtol"):
        met.append("sideslip" if motion in SIDESLIPPERS else "pavement")
    return met


def why_no_hazard(unit: Unit, how: Moved, hexes: int, hazards: Iterable[Hazard]) -> Refusal | None:
    for hazard in hazards:
        if hazard.terrain not in hazards_for(unit, how) or not hexes:
            return Refusal(f"{unit.name} needs no roll for {HAZARDS[hazard.terrain]} in that move.", RULE)
        if (hazard.after or 0) > hexes:
            return Refusal(f"{unit.name} moved {counted(hexes, 'hex', 'hexes')}, not {hazard.after}.", RULE)
    return None


def _fall(battle: Battle, table: Table, unit: Unit) -> None:
    """Damage that a unit takes in its own move counts at once."""
    falls.fall(battle, table, unit)
    piloting.settle(battle, table, unit)


def is_sure_footed(unit: Unit) -> bool:
    """It stands up without a roll."""
    design, sheet = unit.design, unit.sheet
    return design.motion == "quad" and not condition.lost_legs(design, sheet) and "gyro" not in sheet.systems


def roll_for(unit: Unit, peril: Peril, hexes: int) -> tuple[str, int]:
    """Its cause and its modifier, after so many hexes."""
    figures = unit.tables.piloting
    if peril == "pavement":
        return HAZARDS[peril], figures.skid_modifiers[bisect_right(figures.skid_hexes, hexes)]
    return HAZARDS[peril], figures.terrain.get(peril, 0)


def roll_to_stand(unit: Unit) -> tuple[str, int]:
    return "standing up", unit.tables.piloting.standing_up


def stand_up(battle: Battle, table: Table, unit: Unit, points: int) -> bool:
    """One attempt. A 'Mech that falls again keeps its go if it can try once more."""
    unit.turn.spent += speeds.STAND_UP_MP
    unit.turn.heat += unit.tables.heat.standing_up
    if points < speeds.STAND_UP_MP:
        unit.turn.moved = "ran"
    if is_sure_footed(unit) or piloting.roll(battle, table, unit, *roll_to_stand(unit)):
        unit.prone = False
        table.say("{unit} stands up.", unit=unit.name)
        return True
    _fall(battle, table, unit)
    unit.phase.acted = not can_try_to_stand(unit, points - unit.turn.spent)
    return False


def can_try_to_stand(unit: Unit, mp_left: int) -> bool:
    """After a fall in its own move."""
    return mp_left >= speeds.STAND_UP_MP and condition.can_act(unit) and not speeds.why_cant_stand(unit)


def cross(battle: Battle, table: Table, unit: Unit, hazards: Sequence[Hazard]) -> bool:
    """Roll for each in turn. The first failure ends the move there."""
    whole_way = unit.turn.hexes
    for hexes, terrain in sorted((whole_way if each.after is None else each.after, each.terrain) for each in hazards):
        if piloting.roll(battle, table, unit, *roll_for(unit, terrain, hexes)):
            continue
        if terrain == "sideslip":
            table.say("{unit} sideslips. Move it, and mark any crash, by hand.", unit=unit.name)
            continue
        unit.turn.hexes = hexes
        if unit.design.kind == "mech":
            _fall(battle, table, unit)
        if terrain == "pavement":
            far = counted(condition.halved(hexes), "hex", "hexes")
            table.say("{unit} skids {far}. Move it, and mark the skid's damage, by hand.", unit=unit.name, far=far)
        return False
    return True


def land(battle: Battle, table: Table, unit: Unit) -> bool:
    """The roll at the end of a run or a jump, for a damaged 'Mech. Is it still on its feet?"""
    cause = strain(unit)
    if cause and not piloting.roll(battle, table, unit, cause):
        _fall(battle, table, unit)
        return False
    return True


def strain(unit: Unit) -> str | None:
    design, how = unit.design, unit.turn.moved
    if how not in ("ran", "jumped") or design.kind != "mech" or unit.prone or (how == "ran" and not unit.turn.hexes):
        return None
    sheet = unit.fighting_sheet
    if "gyro" not in sheet.systems and sheet.systems.keys().isdisjoint(condition.leg_systems(design.legs)):
        return None
    doing = "running" if how == "ran" else "landing"
    if condition.hits(sheet, "gyro") > ("heavy_duty_gyro" in design.built_in_traits):
        return f"{doing} with a damaged gyro"
    actuators = ("hip",) if how == "ran" else ("hip", *condition.LEG_ACTUATORS)
    if any(condition.hits(sheet, f"{leg} {actuator}") for leg in design.legs for actuator in actuators):
        return f"{doing} with a damaged {'hip' if how == 'ran' else 'leg'}"
    return "landing without a leg" if how == "jumped" and condition.lost_legs(design, sheet) else None
