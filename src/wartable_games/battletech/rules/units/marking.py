"""Marking or clearing any box of one's own sheet by hand. A mark counts at once, and its consequences follow."""

from typing import Annotated, Literal

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal, why_unknown
from wartable.engine.table import Table
from wartable.engine.words import spaced
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.harm import criticals, damage, piloting, vehicles, wounds
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import REAR_ARMOR
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import ARM_ON, RecordSheet, recount

RULE = "battletech.marking"
Box = Literal["armor", "structure", "slot", "equipment", "ammunition", "jam", "effect", "heat", "wounds"]
TICKS = {"slot": "hit", "equipment": "hit", "jam": "jammed"}  # boxes that are so, or not
HIGHEST_HEAT = 99
_VEHICLE_EFFECTS = {
    "vehicle": ("driver", "commander", "minor_motive_damage", "moderate_motive_damage", "heavy_motive_damage"),
    "vtol": ("pilot", "copilot", "flight_stabilizer"),
}


def effects(design: Design) -> dict[str, int]:
    """The boxes that stand in for critical slots, each with the most hits that it takes."""
    if design.kind == "protomech":
        return condition.PROTOMECH_BOXES
    if design.kind not in _VEHICLE_EFFECTS:
        return {}
    turret = ("turret_jam", "turret_lock") if "TU" in design.structure else ()
    stabilizers = (f"{location} stabilizer" for location in design.structure if location != "RO")
    single = (*_VEHICLE_EFFECTS[design.kind], "immobilized", "engine", "crew_killed", *turret, *stabilizers)
    return {"motive": design.walk, "sensors": condition.BLINDING_SENSOR_HITS[design.kind]} | dict.fromkeys(single, 1)


def can_jam(design: Design, mount: int) -> bool:
    """An Ultra or rotary cannon."""
    return mount in design.weapons and design.weapons[mount].shots > 1


def effect_name(design: Design, effect: str) -> str:
    if design.kind == "protomech":
        return f"{location_name(design, effect)} critical hits"
    location, _, system = effect.rpartition(" ")
    return "cruising MP lost" if effect == "motive" else f"{location_name(design, location)} {spaced(system)}".strip()


class Mark(Order[Battle]):
    unit: str
    box: Box
    value: Annotated[int, Meta(ge=0, le=999)]  # points or shots left; hits, heat or wounds; 1 for a slot that is hit
    location: Note = ""  # of armor, structure or a slot
    slot: int | None = None  # from 1
    mount: int | None = None  # of ammunition, equipment or a jam
    effect: Note = ""

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if state.board:
            return Refusal("On screen the referee keeps the sheets, and only the organiser marks one by hand.", RULE)
        return turn.why_not_theirs(state, seat, self.unit) or self._why_not_on(state.units[self.unit])

    def _why_not_on(self, unit: Unit) -> Refusal | None:
        if unit.status in ("withdrawn", "abandoned"):
            return Refusal(f"{unit.name} is {unit.status}.", RULE)
        if isinstance(most := self._most(unit.design), Refusal):
            return most
        if self.value > most:
            return Refusal(f"{unit.name}'s {self._name(unit.design)} can be from 0 to {most}.", RULE)
        if self.value == self._shown(unit):
            return Refusal(f"{unit.name}'s sheet shows that already.", RULE)
        if self.value and (lost := self._lost_with(unit.sheet)):
            return Refusal(
                f"{unit.name} has lost its {location_name(unit.design, lost)}: give that structure first.", RULE
            )
        return None

    def _most(self, design: Design) -> int | Refusal:
        mount = None if self.mount is None else dict(enumerate(design.mounts)).get(self.mount)
        match self.box:
            case "armor" | "structure":
                points = design.armor if self.box == "armor" else design.structure
                return why_unknown(self.location, points, "location", RULE) or points[self.location]
            case "slot":
                slots = dict(enumerate(design.slots.get(self.location, ()), 1))
                found = slots.get(self.slot or 0) is not None
                return 1 if found else Refusal("Name a `location` and a `slot` that holds something to hit.", RULE)
            case "equipment":
                found = mount is not None and design.kind != "mech"
                return 1 if found else Refusal("Name a `mount`; or on a 'Mech, mark its slot.", RULE)
            case "ammunition":
                item = design.equipment.get(self.mount) if self.mount is not None else None
                shots = mount.shots or int(bool(item and "one_shot" in item.traits)) if mount else 0
                return shots or Refusal("Name a `mount` that holds ammunition.", RULE)
            case "jam":
                found = self.mount is not None and can_jam(design, self.mount)
                return 1 if found else Refusal("Name the `mount` of an Ultra or rotary cannon.", RULE)
            case "effect":
                return why_unknown(self.effect, effects(design), "effect", RULE) or effects(design)[self.effect]
            case "heat":
                return HIGHEST_HEAT if design.kind == "mech" else Refusal("Only a 'Mech has a heat scale.", RULE)
        return wounds.FATAL

    def _lost_with(self, sheet: RecordSheet) -> str | None:
        """The lost location without which this box can't be marked."""
        if self.box in ("armor", "slot"):
            holder = next((torso for torso, rear in REAR_ARMOR.items() if rear == self.location), self.location)
        else:
            holder = next(
                (torso for torso, arm in ARM_ON.items() if (self.box, arm) == ("structure", self.location)), ""
            )
        return holder if sheet.has_lost(holder) else None

    def _name(self, design: Design) -> str:
        where = location_name(design, self.location)
        match self.box:
            case "armor" | "structure":
                return f"{where} {self.box}"
            case "slot":
                return f"{where} slot {self.slot} ({criticals.slot_name(design, self.location, self._slot)})"
            case "equipment" | "ammunition" | "jam":
                return criticals.mount_name(design, self.mount or 0)
            case "effect":
                return effect_name(design, self.effect)
        return self.box

    @property
    def _slot(self) -> int:
        return (self.slot or 0) - 1

    def _shown(self, unit: Unit) -> int:
        sheet, mount = unit.sheet, self.mount or 0
        match self.box:
            case "armor" | "structure":
                return (sheet.armor if self.box == "armor" else sheet.structure)[self.location]
            case "slot":
                return int(self._slot in sheet.hit_slots.get(self.location, ()))
            case "equipment":
                return int(mount in sheet.broken)
            case "ammunition":
                return (unit.design.mounts[mount].shots or 1) - sheet.spent.get(mount, 0)
            case "jam":
                return int(mount in unit.jammed)
            case "effect":
                return condition.hits(sheet, self.effect)
        return unit.heat if self.box == "heat" else unit.pilot.wounds

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        was = self._shown(unit)
        tick = TICKS.get(self.box)
        table.say(
            "By hand, {seat} marks {unit}'s {box}: {change}.",
            seat="the organiser" if self.by_organiser else seat,
            unit=unit.name,
            box=self._name(unit.design),
            change=(tick if self.value else f"not {tick}") if tick else f"{was} becomes {self.value}",
        )
        if self.box == "heat":
            unit.heat = self.value
        elif self.box == "jam":
            unit.jammed = _ticked(unit.jammed, self.mount or 0, self.value)
        elif self.box == "wounds":
            _set_wounds(table, unit, self.value)
        else:
            self._mark_sheet(state, table, unit, was)
        _follow(state, table, unit)

    def _mark_sheet(self, battle: Battle, table: Table, unit: Unit, was: int) -> None:
        points = self.box in ("armor", "structure")
        harm = self.box != "ammunition" and (was > self.value if points else was < self.value)
        if harm:
            damage.before_damage(battle, unit, None)
        if unit.phase.sheet_before:
            self._write(unit.design, unit.phase.sheet_before)
        if points:
            unit.phase.damage = max(0, unit.phase.damage + was - self.value)
        if harm and self.box == "slot":
            damage.explode(table, unit, criticals.hit_slot(table, unit, self.location, self._slot), unit.seat)
        elif harm and self.box == "effect":
            for _ in range(self.value - was):
                if unit.design.kind == "protomech":
                    criticals.hit_protomech(table, unit, self.effect, unit.seat)
                else:
                    vehicles.mark_effect(unit, self.effect)
        else:
            self._write(unit.design, unit.sheet)
        if self.box == "structure" and not self.value:
            criticals.after_loss(table, unit, self.location)
        elif not harm and self.box in ("slot", "structure"):
            cleared = self.location, self._slot if self.box == "slot" else None
            due = unit.phase.piloting_rolls
            unit.phase.piloting_rolls = [roll for roll in due if (roll.location, roll.slot) != cleared]

    def _write(self, design: Design, sheet: RecordSheet) -> None:
        mount = self.mount or 0
        match self.box:
            case "armor":
                sheet.armor[self.location] = self.value
            case "structure" if not self.value:
                sheet.lose(self.location)
            case "structure":
                if sheet.has_lost(self.location):
                    sheet.broken = [each for each in sheet.broken if design.mounts[each].location != self.location]
                sheet.structure[self.location] = self.value
            case "slot":
                sheet.hit_slots[self.location] = _ticked(sheet.hit_slots.get(self.location, []), self._slot, self.value)
            case "equipment":
                sheet.broken = _ticked(sheet.broken, mount, self.value)
            case "ammunition":
                sheet.spent[mount] = (design.mounts[mount].shots or 1) - self.value
            case "effect":
                sheet.systems[self.effect] = self.value
        sheet.hit_slots = {location: slots for location, slots in sheet.hit_slots.items() if slots}
        sheet.spent = {each: shots for each, shots in sheet.spent.items() if shots}
        sheet.systems = {system: hits for system, hits in sheet.systems.items() if hits}
        recount(design, sheet)

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: mark {self.box} by hand"


def _ticked(ticks: list[int], box: int, value: int) -> list[int]:
    return [each for each in ticks if each != box] + [box] * value


def _set_wounds(table: Table, unit: Unit, total: int) -> None:
    pilot = unit.pilot
    if total > pilot.wounds:
        wounds.wound(table, unit, total - pilot.wounds, "the mark")
        return
    unit.phase.wounds = max(0, unit.phase.wounds - (pilot.wounds - total))
    pilot.conscious = pilot.conscious or not total or pilot.wounds >= wounds.FATAL
    pilot.wounds = total


def _follow(battle: Battle, table: Table, unit: Unit) -> None:
    """Rolls wait for the phase's end, so that a slip can be cleared first. Marks before the battle call for none."""
    if battle.phase == "setup":
        unit.phase.piloting_rolls, unit.phase.damage, unit.phase.wounds = [], 0, 0
        if unit.status == "fighting":
            piloting.settle(battle, table, unit)
    if unit.status == "destroyed" and not piloting.why_destroyed(unit):
        unit.status, unit.phase.acted = "fighting", True
        unit.pilot.fate = "aboard" if unit.pilot.fate == "killed" else unit.pilot.fate
        table.say("{unit} is back in the fight.", unit=unit.name)


class CorrectSheet(Mark):
    """The organiser's mark, on any unit's sheet."""

    by_organiser = True

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return turn.why_no_unit(state, self.unit) or self._why_not_on(state.units[self.unit])


ORDERS = (Mark, CorrectSheet)
