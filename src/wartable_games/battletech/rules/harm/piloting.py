"""Piloting rolls, and the end of a phase, when its damage takes effect."""

from collections.abc import Iterable
from operator import attrgetter

from wartable.engine.table import Modifier, Table
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.harm import falls, wounds
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Battle, PilotingRoll, Place, Unit
from wartable_games.battletech.rules.terms import MISHAP
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.condition import hits

DEAD_ENGINE_LANDING = 4


def roll(battle: Battle, table: Table, unit: Unit, cause: str, modifier: int = 0) -> bool:
    """Whether it passes. What follows from failing, such as `falls.fall`, is the caller's."""
    return falls.passes(table, unit, cause, falls.piloting_number(unit, Modifier(cause, modifier)))


def end_of_phase(battle: Battle, table: Table) -> None:
    units: Iterable[Unit] = battle.units.values()
    if any(map(attrgetter("swarming"), units)):
        units = sorted(units, key=lambda unit: bool(unit.swarming))  # a host's fall can hurt its swarm
    for unit in units:
        phase = unit.phase
        if (phase.sheet_before or phase.piloting_rolls or phase.wounds) and unit.status == "fighting":
            settle(battle, table, unit)


def settle(battle: Battle, table: Table, unit: Unit) -> None:
    """Make the rolls that are due, and let the damage count."""
    if not why_destroyed(unit):
        wounds.stay_conscious(table, unit)
        if unit.design.kind == "mech":
            _stay_standing(battle, table, unit)
        elif unit.design.kind == "vtol":
            _stay_flying(battle, table, unit)
    unit.phase.sheet_before, unit.phase.piloting_rolls, unit.phase.damage, unit.phase.wounds = None, [], 0, 0
    if cause := why_destroyed(unit):
        unit.status = "destroyed"
        table.record(MISHAP, "{unit} is destroyed: {cause}.", unit=unit.name, cause=cause)
        if crew_is_dead(unit):
            unit.pilot.fate = "killed"


def _stay_standing(battle: Battle, table: Table, unit: Unit) -> None:
    due, figures = unit.phase.piloting_rolls, unit.tables.piloting
    if unit.phase.damage >= figures.heavy_damage:
        due.append(PilotingRoll(f"{figures.heavy_damage}+ damage", figures.heavily_damaged))
    if unit.prone:
        return
    if certain := next((each for each in due if each.fails), None):
        table.say("{unit} can't stay on its feet: {cause}.", unit=unit.name, cause=certain.cause)
    if certain or not all(roll(battle, table, unit, each.cause, 0 if each.shared else each.modifier) for each in due):
        falls.fall(battle, table, unit)


def _stay_flying(battle: Battle, table: Table, unit: Unit) -> None:
    if hits(unit.sheet, "immobilized") or not condition.is_stopped(unit.sheet):
        return
    elevation = tape.elevation(battle, unit)
    unit.sheet.add_hit("immobilized")
    if unit.place:
        unit.place = Place(unit.place.hex, unit.place.facing)
    if unit.sheet.has_lost("RO") or not roll(battle, table, unit, "landing with no engine", DEAD_ENGINE_LANDING):
        falls.crash(battle, table, unit, elevation)


def why_destroyed(unit: Unit) -> str | None:
    design, sheet = unit.design, unit.sheet
    if not condition.is_destroyed(design, sheet):
        return "its pilot is dead" if unit.pilot.wounds >= wounds.FATAL else None
    if design.kind == "battle_armor":
        return "no trooper is left"
    vital = {"mech": ("CT", "HD"), "protomech": ("T",)}.get(design.kind, ("FR", "RS", "LS", "RR", "TU"))
    if lost := next(filter(sheet.has_lost, vital), None):
        return f"it has lost its {location_name(design, lost)}"
    if hits(sheet, "cockpit") or hits(sheet, "crew_killed"):
        return "its cockpit is hit" if design.kind == "mech" else "its crew is dead"
    return "its engine is destroyed"


def crew_is_dead(unit: Unit) -> bool:
    sheet = unit.sheet
    if unit.design.kind == "battle_armor":
        return not condition.troopers(sheet)
    beheaded = unit.design.kind == "mech" and sheet.has_lost("HD")
    return beheaded or unit.pilot.wounds >= wounds.FATAL or bool(hits(sheet, "cockpit") or hits(sheet, "crew_killed"))
