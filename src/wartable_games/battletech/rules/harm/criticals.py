"""Critical hits on 'Mechs and ProtoMechs."""

from collections.abc import Iterator

from msgspec import Struct

from wartable.engine.dice import D6, TWO_D6
from wartable.engine.table import Table
from wartable.engine.words import counted, spaced
from wartable_games.battletech.rules.harm import wounds
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.shooting.clusters import HIGHEST_ROLL
from wartable_games.battletech.rules.state import PilotingRoll, Unit
from wartable_games.battletech.rules.tables import reached
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import Gear, Weapon
from wartable_games.battletech.rules.units.record_sheet import INWARD, RecordSheet, recount

TORSOS = ("CT", "RT", "LT", "T")
CASE_II_SAVES = 8
COMBUSTION_ENGINE_EXPLODES = {1: 10, 2: 7}  # on 2d6, by its hits
PROTOMECH_WOUNDING_BOXES = {"HD": (2,), "T": (1, 2, 3), "RA": (2,), "LA": (2,), "L": (3,)}


class Explosion(Struct, frozen=True):
    what: str
    location: str
    points: int


def roll(
    table: Table, unit: Unit, location: str, seat: str, modifier: int = 0, *, vented: bool = False
) -> Iterator[Explosion]:
    """Roll for critical hits and mark them. The caller applies each explosion before the next hit is rolled."""
    design, name = unit.design, location_name(unit.design, location)
    wrecked = unit.sheet.has_lost(location)
    if wrecked and not _holds_explosives(unit, location):
        return
    rolled = table.roll(TWO_D6, seat, f"critical hits on {unit.name}'s {name}", follow_up=True)
    result, figures = min(rolled + modifier, HIGHEST_ROLL), unit.tables.rolls
    blown_off = result >= figures.blows_off and location not in TORSOS
    count = reached(figures.critical_hits, result)
    if table.keeps_log:
        table.say(
            "Critical roll for {unit}'s {location}: {rolled}{modifier}, {result}.",
            unit=unit.name,
            location=name,
            rolled=rolled,
            modifier=f" {modifier:+}" if modifier else "",
            result="blown off" if blown_off else counted(count, "critical hit") if count else "no effect",
        )
    if blown_off:
        unit.sheet.lose(location)
        after_loss(table, unit, location)
        return
    for _ in range(count):
        if design.kind == "protomech":
            hit_protomech(table, unit, location, seat)
        elif (
            vented
            and (saved := table.roll(TWO_D6, unit.seat, f"{unit.name}'s CASE II", follow_up=True)) >= CASE_II_SAVES
        ):
            table.say("CASE II stops a critical hit, on a roll of {rolled}.", rolled=saved)
        else:
            yield from hit_any_slot(table, unit, location, seat)


def hit_any_slot(table: Table, unit: Unit, location: str, seat: str) -> Iterator[Explosion]:
    if slots := _open_slots(unit.design, unit.sheet, struck := _transferred(unit, location)):
        yield from hit_slot(table, unit, struck, _roll_slot(table, unit, struck, slots, seat))
    else:
        table.say("Nothing is left to hit in the {location}.", location=location_name(unit.design, struck))


def _open_slots(design: Design, sheet: RecordSheet, location: str) -> list[int]:
    hit = sheet.hit_slots.get(location, ())
    return [
        number for number, slot in enumerate(design.slots.get(location, ())) if slot is not None and number not in hit
    ]


def _transferred(unit: Unit, location: str) -> str:
    """Critical hits pass inwards from a location that had nothing to hit when the phase began."""
    while not _open_slots(unit.design, unit.fighting_sheet, location) and location in INWARD["mech"]:
        location = INWARD["mech"][location]
    return location


def _roll_slot(table: Table, unit: Unit, location: str, slots: list[int], seat: str) -> int:
    """One die for the upper or lower six and one for the slot, again until they show one that can be hit."""
    where = f"{unit.name}'s {location_name(unit.design, location)}"
    while len(slots) > 1:
        lower = slots[0] >= 6
        if slots[0] < 6 <= slots[-1]:
            lower = table.roll(D6, seat, f"the upper (1-3) or lower (4-6) slots of {where}", follow_up=True) > 3
        slot = 6 * lower + table.roll(D6, seat, f"the slot in {where}", follow_up=True) - 1
        if slot in slots:
            return slot
    return slots[0]


def slot_name(design: Design, location: str, number: int) -> str:
    slot = design.slots[location][number]
    return mount_name(design, slot) if isinstance(slot, int) else spaced(slot or "nothing")


def mount_name(design: Design, mount: int) -> str:
    return design.equipment[mount].name if mount in design.equipment else design.mounts[mount].item


def hit_slot(table: Table, unit: Unit, location: str, number: int) -> Iterator[Explosion]:
    design, sheet = unit.design, unit.sheet
    slot, name = design.slots[location][number], slot_name(design, location, number)
    points = explosive_force(design, sheet, slot) if isinstance(slot, int) else 0
    sheet.hit_slots.setdefault(location, []).append(number)
    recount(design, sheet)
    table.say(
        "Critical hit on {unit}'s {location}, slot {slot}: {name}.",
        unit=unit.name,
        location=location_name(design, location),
        slot=number + 1,
        name=name,
    )
    if slot == "gyro":
        destroyed = condition.gyro_is_destroyed(design, sheet)
        cause = "gyro destroyed" if destroyed else "gyro hit"
        unit.phase.piloting_rolls.append(PilotingRoll(cause, fails=destroyed, location=location, slot=number))
    elif slot in ("hip", *condition.LEG_ACTUATORS) and not sheet.has_lost(location):
        unit.phase.piloting_rolls.append(PilotingRoll(f"{name} hit", location=location, slot=number))
    elif slot == "engine" and condition.has(unit, "combustion_engine"):
        _risk_engine(table, unit)
    if points:
        yield Explosion(name, location, points)


def _risk_engine(table: Table, unit: Unit) -> None:
    design, sheet = unit.design, unit.sheet
    if needed := COMBUSTION_ENGINE_EXPLODES.get(condition.hits(sheet, "engine")):
        rolled = table.roll(TWO_D6, unit.seat, f"{unit.name}'s engine, which explodes on {needed}", follow_up=True)
        result = "explodes" if rolled >= needed else "holds"
        table.say("The engine {result}: {rolled} against {needed}.", result=result, rolled=rolled, needed=needed)
        if rolled >= needed:
            sheet.hit_slots["CT"] = sheet.hit_slots.get("CT", []) + [
                number for number in _open_slots(design, sheet, "CT") if design.slots["CT"][number] == "engine"
            ]
            recount(design, sheet)


def explosive_force(design: Design, sheet: RecordSheet, mount: int) -> int:
    """The damage that a 'Mech's bin or Gauss weapon would do if it were hit now."""
    if mount in design.bins:
        force = design.bins[mount].explosion * (design.mounts[mount].shots - sheet.spent.get(mount, 0))
    else:
        item = design.equipment.get(mount)
        force = item.explosion if isinstance(item, Weapon | Gear) and mount not in sheet.spent else 0
    hit_before = any(design.slots[place][number] == mount for place, hit in sheet.hit_slots.items() for number in hit)
    return 0 if hit_before else force


def _holds_explosives(unit: Unit, location: str) -> bool:
    slots = unit.design.slots.get(location, ())
    return any(isinstance(slot, int) and explosive_force(unit.design, unit.sheet, slot) for slot in slots)


def after_loss(table: Table, unit: Unit, location: str) -> None:
    """All that was in a lost location goes with it."""
    design = unit.design
    recount(design, unit.sheet)
    if design.kind == "mech" and location in design.legs:
        unit.phase.piloting_rolls.append(
            PilotingRoll(f"{location_name(design, location)} lost", fails=True, location=location)
        )
    elif design.kind == "protomech":
        while condition.hits(unit.sheet, location) < condition.PROTOMECH_BOXES.get(location, 0):
            _mark_box(table, unit, location)


def hit_protomech(table: Table, unit: Unit, location: str, seat: str) -> None:
    design, sheet = unit.design, unit.sheet
    boxes = condition.PROTOMECH_BOXES.get(location, 0)
    if condition.hits(sheet, location) >= boxes:
        return
    table.say(
        "Critical hit {box} of {boxes} on {unit}'s {location}.",
        box=condition.hits(sheet, location) + 1,
        boxes=boxes,
        unit=unit.name,
        location=location_name(design, location),
    )
    _mark_box(table, unit, location)
    weapons = [mount for mount in design.weapons if design.mounts[mount].location == location]
    if location == "T" and weapons:
        rolled = table.roll(D6, seat, f"{unit.name}'s torso weapons (1-2 the first, 3-4 the second)", follow_up=True)
        weapons = weapons[(rolled - 1) // 2 :][:1]
    elif condition.hits(sheet, location) < boxes:
        return
    for mount in weapons:
        destroy(table, unit, mount)


def _mark_box(table: Table, unit: Unit, location: str) -> None:
    unit.sheet.add_hit(location)
    if condition.hits(unit.sheet, location) in PROTOMECH_WOUNDING_BOXES[location]:
        wounds.wound(table, unit, 1, f"damage to the {location_name(unit.design, location)}")


def destroy(table: Table, unit: Unit, mount: int) -> None:
    """A mount of anything but a 'Mech."""
    if mount not in unit.sheet.broken:
        unit.sheet.broken.append(mount)
        table.say("{unit}'s {item} is destroyed.", unit=unit.name, item=mount_name(unit.design, mount))
