"""The lists on a record sheet: weapons, bins, gear, critical slots, critical hits and the heat scale."""

from django.utils.text import capfirst
from msgspec import Struct

from wartable.engine.words import spaced
from wartable.web.printouts.printer import boxes, track
from wartable_games.battletech.rules.harm import criticals, heat_scale
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.units import condition, marking
from wartable_games.battletech.rules.units.designs import Design, Slot
from wartable_games.battletech.rules.units.equipment import Weapon
from wartable_games.battletech.rules.units.record_sheet import RecordSheet

SLOT_ORDER = ("LA", "RA", "LT", "RT", "CT", "HD", "LL", "RL")
SLOTS_TO_A_DIE = 6
MOST_SHOT_BOXES = 30
SLOT_STATES = {"hit": "hit", "fresh": "just hit", "dead": "out of action"}


class MountRow(Struct, frozen=True):
    mount: int
    name: str
    location: str
    trouble: str  # why it doesn't work
    figures: tuple[object, ...] = ()  # of a weapon: heat, damage, minimum range and ranges
    shots: int = 0
    shots_left: int = 0

    @property
    def boxes(self) -> str:
        return track(self.shots, self.shots_left) if self.shots <= MOST_SHOT_BOXES else ""


class SystemRow(Struct, frozen=True):
    """Critical hits on a unit that has no slots."""

    system: str
    name: str
    most: int
    hits: int

    @property
    def boxes(self) -> str:
        return boxes(self.most, min(self.hits, self.most))


class SlotRow(Struct, frozen=True):
    number: int
    roll: int
    name: str
    state: str  # "empty", "hit", "fresh" (just hit), "dead" (gone with another slot or its location) or nothing

    @property
    def spoken(self) -> str:
        return SLOT_STATES[self.state]


class SlotTable(Struct, frozen=True):
    location: str
    name: str
    rows: list[SlotRow]


class HeatLevel(Struct, frozen=True):
    level: int
    effect: str


def mount_name(design: Design, mount: int) -> str:
    return criticals.mount_name(design, mount) + " (rear)" * design.mounts[mount].rear


def slot_name(design: Design, slot: Slot) -> str:
    return mount_name(design, slot) if isinstance(slot, int) else spaced(slot or "").capitalize()


def damage_of(weapon: Weapon) -> str:
    if weapon.damage_by_range:
        return "/".join(map(str, weapon.damage_by_range))
    return f"{weapon.damage}×{weapon.rack}" if weapon.rack > 1 else str(weapon.damage)


def _mount_row(unit: Unit, mount: int) -> MountRow:
    design, sheet, fitted = unit.design, unit.sheet, unit.design.mounts[mount]
    troubles = {"destroyed": sheet.broken, "jammed": unit.jammed, "malfunction": sheet.malfunctions}
    figures: tuple[object, ...] = ()
    if weapon := design.weapons.get(mount):
        figures = (weapon.heat, damage_of(weapon), weapon.minimum or "–", "/".join(map(str, weapon.ranges)))
    shots = fitted.shots or int(bool(weapon and "one_shot" in weapon.traits))
    return MountRow(
        mount,
        mount_name(design, mount),
        fitted.location,
        next((trouble for trouble, mounts in troubles.items() if mount in mounts), ""),
        figures,
        shots,
        0 if mount in sheet.broken else shots - sheet.spent.get(mount, 0),
    )


def weapon_rows(unit: Unit) -> list[MountRow]:
    return [_mount_row(unit, mount) for mount in unit.design.weapons]


def bin_rows(unit: Unit) -> list[MountRow]:
    """One-shot launchers too."""
    return [row for mount in range(len(unit.design.mounts)) if (row := _mount_row(unit, mount)).shots]


def gear_rows(unit: Unit) -> list[MountRow]:
    """What no other list shows."""
    design = unit.design
    shown = {*design.weapons, *design.bins, *(slot for slots in design.slots.values() for slot in slots)}
    return [_mount_row(unit, mount) for mount in range(len(design.mounts)) if mount not in shown]


def _slot_state(sheet: RecordSheet, before: RecordSheet, location: str, number: int, slot: Slot) -> str:
    if slot is None:
        return "empty"
    if number in sheet.hit_slots.get(location, ()):
        return "hit" if number in before.hit_slots.get(location, ()) else "fresh"
    return "dead" if sheet.has_lost(location) or slot in sheet.broken else ""


def slot_tables(design: Design, sheet: RecordSheet, before: RecordSheet) -> list[SlotTable]:
    def row(location: str, number: int, slot: Slot) -> SlotRow:
        state = _slot_state(sheet, before, location, number, slot)
        return SlotRow(number, number % SLOTS_TO_A_DIE + 1, slot_name(design, slot), state)

    return [
        SlotTable(location, location_name(design, location), [row(location, *each) for each in enumerate(slots)])
        for location in dict.fromkeys((*SLOT_ORDER, *design.slots))
        if (slots := design.slots.get(location))
    ]


def system_rows(design: Design, sheet: RecordSheet) -> list[SystemRow]:
    names = {each: marking.effect_name(design, each).removesuffix(" critical hits") for each in marking.effects(design)}
    return [
        SystemRow(system, capfirst(names[system]), most, condition.hits(sheet, system))
        for system, most in marking.effects(design).items()
    ]


def heat_levels(tables: Tables) -> list[HeatLevel]:
    """Up to the last at which anything gets worse."""
    scale = tables.heat_scale
    top = max(*scale.movement, *scale.fire, *scale.explosion, scale.certain_shutdown)
    return [HeatLevel(level, _new_at(tables, level)) for level in range(1, top + 1)]


def _new_at(tables: Tables, level: int) -> str:
    before, now = heat_scale.effects(tables, level - 1), heat_scale.effects(tables, level)
    avoided = _avoided_on(now.shutdown or 0)
    effects = {
        f"−{now.movement} MP": now.movement != before.movement,
        f"+{now.fire} to hit": now.fire != before.fire,
        f"Ammo {now.explosion}+": now.explosion != before.explosion,
        f"Shut {avoided}" if avoided else "Shutdown": now.shutdown != before.shutdown,
    }
    return "\n".join(effect for effect, is_new in effects.items() if is_new)


def _avoided_on(roll: int) -> str:
    return "" if roll == heat_scale.UNAVOIDABLE else f"{roll}+"


def heat_in_words(tables: Tables, heat: int) -> str:
    effects = heat_scale.effects(tables, heat)
    avoided = _avoided_on(effects.shutdown or 0)
    phrases = (
        effects.movement and f"−{effects.movement} MP",
        effects.fire and f"+{effects.fire} to hit",
        effects.shutdown and (f"avoids shutdown on {avoided}" if avoided else "shuts down"),
        effects.explosion and f"avoids an ammunition explosion on {effects.explosion}+",
    )
    return ", ".join(phrase for phrase in phrases if phrase) or "no effect"
