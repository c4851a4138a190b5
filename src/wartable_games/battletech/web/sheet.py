"""A unit's record sheet, for a phone or for paper.

    {% include "battletech/record_sheet.html" with record=record %}

needs `STYLESHEET` on its page. `record` is `record_of(design, sheet, pilot)`, or in a battle `record_in_battle(unit)`.
`sheet_marks.markable_record` gives one whose boxes can be tapped.
"""

from msgspec import Struct

from wartable.engine.house_tables import Changes
from wartable.engine.table import total
from wartable.engine.words import spaced
from wartable.web.printouts.printer import joined
from wartable_games.battletech.rules.harm import wounds
from wartable_games.battletech.rules.moving import speeds
from wartable_games.battletech.rules.shooting.weapon_effects import PODS
from wartable_games.battletech.rules.state import Pilot, ThisPhase, ThisTurn, Unit
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.by_hand import by_hand
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import items
from wartable_games.battletech.rules.units.record_sheet import RecordSheet, new_sheet
from wartable_games.battletech.web import sheet_rows
from wartable_games.battletech.web.sheet_diagram import Diagram, diagram_of

STYLESHEET = "battletech/sheet.css"
ROOMY_ROWS = 12  # more weapons and bins than this are printed smaller, to keep to one page
TECH_BASES = {"is": "Inner Sphere", "clan": "Clan"}
KINDS = {"mech": "'Mech", "vtol": "VTOL", "protomech": "ProtoMech"}
CREWS = {  # what each is called, and its skill beside Gunnery
    "mech": ("Pilot", "Piloting"),
    "vehicle": ("Crew", "Driving"),
    "vtol": ("Crew", "Driving"),
    "battle_armor": ("Squad", "Anti-'Mech"),
    "protomech": ("Pilot", ""),
}


class Record(Struct, kw_only=True):
    unit: Unit
    has_pilot: bool
    about: str
    states: list[str]
    figures: list[tuple[str, int, int]]  # each a label, its value now, and its value as built
    diagram: Diagram
    crew: str  # what its pilot is called
    skills: str
    abilities: str
    wound_boxes: list[tuple[int, str]]  # each with the roll to stay conscious
    weapons: list[sheet_rows.MountRow]
    bins: list[sheet_rows.MountRow]
    gear: list[sheet_rows.MountRow]
    built_with: list[str]
    by_hand: list[str]
    slots: list[sheet_rows.SlotTable]
    critical_hits: list[sheet_rows.SystemRow]
    heat_levels: list[sheet_rows.HeatLevel]
    heat_effects: str
    marks: str = ""  # with a box's key after it, the address at which that is marked by hand
    marking: object = None  # the box that has been tapped

    @property
    def is_crowded(self) -> bool:
        return len(self.weapons) + len(self.bins) > ROOMY_ROWS


def _at_rest(design: Design, sheet: RecordSheet, pilot: Pilot, heat: int = 0, changes: Changes = ()) -> Unit:
    return Unit(
        name=design.name,
        seat="",
        design=design,
        sheet=sheet,
        pilot=pilot,
        turn=ThisTurn(),
        phase=ThisPhase(),
        heat=heat,
        house_tables=changes,
    )


def about(design: Design) -> str:
    kind = KINDS.get(design.kind, spaced(design.kind))
    motion = design.motion if design.kind == "vehicle" or design.motion == "quad" else ""
    words = (f"{design.tons:g} t", TECH_BASES[design.tech], motion, "Omni" * design.omni, kind)
    return joined(" ".join(filter(None, words)), design.role, design.year)


def _figures(unit: Unit) -> dict[str, int]:
    design = unit.design
    walk, run = ("Cruise", "Flank") if design.kind in ("vehicle", "vtol") else ("Walk", "Run")
    cooling = condition.cooling(design, unit.sheet) if design.kind == "mech" else 0
    return {
        walk: condition.walk_mp(unit),
        run: speeds.run_mp(unit),
        "Jump": condition.jump_mp(unit),
        "Cooling": cooling,
    }


def _states(unit: Unit) -> list[str]:
    pilot = unit.pilot
    states = {
        unit.status: unit.status != "fighting",
        "destroyed": unit.status == "destroyed" or condition.is_destroyed(unit.design, unit.sheet),
        "prone": unit.prone,
        "shut down": unit.shut_down,
        "crew stunned": unit.stunned,
        "unconscious": not pilot.conscious and pilot.fate == "aboard",
        f"pilot {pilot.fate}": pilot.fate != "aboard",
    }
    pods = [f"{PODS[pod.kind]} on {pod.location}" for pod in unit.pods if not unit.sheet.has_lost(pod.location)]
    return [*(state for state, holds in states.items() if holds), *dict.fromkeys(pods)]


def _abilities(pilot: Pilot) -> str:
    chosen = {"weapon_specialist": f" ({', '.join(pilot.specialities)})"} if pilot.specialities else {}
    return ", ".join(spaced(ability).title() + chosen.get(ability, "") for ability in pilot.abilities)


def _wound_boxes(unit: Unit) -> list[tuple[int, str]]:
    rolls = [(count, f"{total(wounds.consciousness_number(unit, count))}+") for count in range(1, wounds.FATAL)]
    return [*rolls, (wounds.FATAL, "Dead")]


def record_in_battle(unit: Unit, before: RecordSheet | None = None) -> Record:
    """The damage since `before` stands out; by default, this phase's."""
    return _record(unit, before or unit.fighting_sheet, has_pilot=True)


def record_of(design: Design, sheet: RecordSheet | None = None, pilot: Pilot | None = None) -> Record:
    """Without a sheet it is undamaged, and without a pilot it shows none."""
    unit = _at_rest(design, sheet or new_sheet(design), pilot or Pilot(name="", gunnery=0, piloting=0))
    return _record(unit, unit.sheet, has_pilot=pilot is not None)


def _record(unit: Unit, before: RecordSheet, has_pilot: bool) -> Record:
    design, sheet, pilot = unit.design, unit.sheet, unit.pilot
    now, built = (
        _figures(_at_rest(design, sheet, pilot, unit.heat, unit.house_tables)),
        _figures(_at_rest(design, new_sheet(design), pilot)),
    )
    crew, skill = CREWS[design.kind]
    return Record(
        unit=unit,
        has_pilot=has_pilot,
        about=joined(design.name != unit.name and design.name, about(design)),
        states=_states(unit),
        figures=[(label, now[label], value) for label, value in built.items() if value],
        diagram=diagram_of(design, sheet, before),
        crew=crew,
        skills=joined(f"Gunnery {pilot.gunnery}", skill and f"{skill} {pilot.piloting}"),
        abilities=_abilities(pilot),
        wound_boxes=_wound_boxes(unit) if design.kind in ("mech", "protomech") else [],
        weapons=sheet_rows.weapon_rows(unit),
        bins=sheet_rows.bin_rows(unit),
        gear=sheet_rows.gear_rows(unit),
        built_with=[items()[each].name if each in items() else each for each in design.built_with],
        by_hand=by_hand(design),
        slots=sheet_rows.slot_tables(design, sheet, before),
        critical_hits=sheet_rows.system_rows(design, sheet),
        heat_levels=sheet_rows.heat_levels(unit.tables) if design.kind == "mech" else [],
        heat_effects=sheet_rows.heat_in_words(unit.tables, unit.heat),
    )
