"""A campaign unit's record sheets: its scars, brought into line with its class of damage and its spent tons."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartable_games.battletech.rules.units.condition import hits, is_destroyed
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet, is_past_damage, new_sheet, recount
from wartable_games.nachtfalke.bridges.battletech import loads
from wartable_games.nachtfalke.bridges.battletech.scars import scars_of, sheet_from
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.blueprints import MAX_SCARS, Scars
from wartable_games.nachtfalke.rules.costs import POINT
from wartable_games.nachtfalke.rules.terms import Damage, Kind, worst
from wartable_games.nachtfalke.rules.units import Unit

ARMOR_DIVISORS = {Damage.DAMAGED: 2, Damage.CRIPPLED: 4}  # of a stand-in sheet; a destroyed one has no armor


def is_harmed(design: Design, sheet: RecordSheet) -> bool:
    return replace(sheet, spent={}, malfunctions=[]) != new_sheet(design)


def damage_of(design: Design, sheets: list[RecordSheet]) -> Damage:
    """By the campaign's own words. A point of ProtoMechs is destroyed with its last one."""
    harmed = any(is_harmed(design, sheet) for sheet in sheets)
    if design.kind != "mech":
        if all(is_scrap(design, sheet) for sheet in sheets):
            return Damage.DESTROYED
        return Damage.DAMAGED if harmed else Damage.NONE
    (sheet,) = sheets
    return costs.damage_class(
        armor=harmed,
        head=sheet.has_lost("HD"),
        center_torso=sheet.has_lost("CT"),
        limbs=sum(map(sheet.has_lost, ("RA", "LA", "RL", "LL"))),
        side_torsos=sum(map(sheet.has_lost, ("RT", "LT"))),
        engine=hits(sheet, "engine"),
        gyro=hits(sheet, "gyro"),
    )


def is_scrap(design: Design, sheet: RecordSheet) -> bool:
    """Of anything but a 'Mech. A vehicle that has only lost its crew can take another."""
    return is_destroyed(design, sheet) if design.kind == "protomech" else is_past_damage(design.kind, sheet)


def marked_sheets(unit: Unit, design: Design) -> list[RecordSheet]:
    """As the scars have them: one, or one for each ProtoMech of a point."""
    members = range(POINT if unit.kind is Kind.PROTOMECH else 1)
    return [sheet_from(design, [scar for scar in unit.scars if scar.member == member]) for member in members]


def sheets_of(unit: Unit, design: Design) -> list[RecordSheet]:
    """The campaign's figures count above the scars."""
    sheets = marked_sheets(unit, design)
    marked = damage_of(design, sheets)
    if worst(marked, unit.damage) is not unit.damage or (_is_headless(design, sheets[0]) and not unit.headless):
        sheets, marked = [_repaired(design, sheet) for sheet in sheets], Damage.NONE
    lacking: loads.Tons = {"ballistic": unit.ballistic, "missile": unit.missile}
    for sheet in sheets:
        lacking = {kind: lacking[kind] - tons for kind, tons in loads.tons_missing(design, sheet).items()}
    unmarked = unit.damage if marked is not unit.damage else min(unit.unmarked, unit.damage, key=list(Damage).index)
    for sheet in sheets:
        lacking = loads.load(design, sheet, lacking)
        _mark_stand_in(design, sheet, unmarked, marked, unit.headless)
    return sheets


def _is_headless(design: Design, sheet: RecordSheet) -> bool:
    return design.kind == "mech" and sheet.has_lost("HD")


def _mark_stand_in(design: Design, sheet: RecordSheet, damage: Damage, marked: Damage, headless: bool) -> None:
    """For `damage` that has no sheet, on a sheet that shows the class `marked` so far."""
    if damage is not Damage.NONE:
        divisor = ARMOR_DIVISORS.get(damage)
        for place, points in design.armor.items():
            sheet.armor[place] = min(sheet.armor[place], points // divisor if divisor else 0)
    if design.kind != "mech":
        return
    if headless:
        sheet.lose("HD")
    if damage is Damage.DESTROYED and marked is not damage:
        sheet.lose("CT")
    elif damage is Damage.CRIPPLED and marked is not damage and not headless and "engine" in design.slots["CT"]:
        sheet.hit_slots.setdefault("CT", []).append(design.slots["CT"].index("engine"))
    recount(design, sheet)


def ready_to_fight(design: Design, sheet: RecordSheet) -> RecordSheet:
    """A new crew finds a place to sit, and clears what has only jammed."""
    sheet = sheet.copy()
    for location, hit in sheet.hit_slots.items():
        hit[:] = [slot for slot in hit if design.slots[location][slot] != "cockpit"]
    sheet.systems = {system: n for system, n in sheet.systems.items() if system not in ("crew_killed", "turret_jam")}
    recount(design, sheet)
    return sheet


def as_scars(unit: Unit, design: Design, sheets: Iterable[RecordSheet]) -> Scars:
    build = unit.blueprint.build if unit.blueprint and unit.design_key else None
    scars = [replace(scar, member=n) for n, sheet in enumerate(sheets) for scar in scars_of(design, sheet, build)]
    return tuple(scars[:MAX_SCARS])


def _repaired(design: Design, sheet: RecordSheet) -> RecordSheet:
    return replace(new_sheet(design), spent=loads.empty_lost_bins(design, sheet))


def scars_after_repair(unit: Unit, design: Design) -> Scars:
    """Which bins are short. Scars from MegaMek can't say that of a stand-in's."""
    if not (unit.design_key or any(scar.element == "tally" for scar in unit.scars)):
        return ()
    return as_scars(unit, design, (_repaired(design, sheet) for sheet in sheets_of(unit, design)))
