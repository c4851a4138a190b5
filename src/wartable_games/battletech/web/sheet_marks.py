"""Marking a record sheet by hand: a tap on a box opens the buttons that change it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.web.fight_viewer import BaseFightViewer
from wartable.web.tags import signed
from wartable.web.viewer import OrderButton
from wartable_games.battletech.rules.harm import wounds
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.units.marking import HIGHEST_HEAT, CorrectSheet, Mark, can_jam
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.battletech.web.sheet import Record, record_in_battle
from wartable_games.battletech.web.sheet_rows import mount_name, slot_name

STEPS = (-5, -1, 1, 5)


class Box(Struct, frozen=True):
    label: str
    now: int
    most: int | None  # None is a box that is either hit or not
    fields: Mapping[str, Any]  # of its `mark` order


class Counter(Struct, frozen=True):
    label: str
    shown: str
    steps: list[OrderButton | None]  # None keeps the place of a step that can't be taken


class Marking(Struct, frozen=True):
    title: str
    counters: list[Counter]
    why_not: Refusal | None
    done: str


def _location_boxes(unit: Unit, location: str) -> list[Box]:
    design, sheet = unit.design, unit.sheet
    layers = (("armor", design.armor, sheet.armor), ("structure", design.structure, sheet.structure))
    return [
        Box(box.capitalize(), left[location], full[location], {"box": box, "location": location})
        for box, full, left in layers
        if full.get(location)
    ]


def _slot_box(unit: Unit, location: str, number: int) -> Box:
    is_hit = number in unit.sheet.hit_slots.get(location, ())
    label = f"{location_name(unit.design, location).capitalize()}, slot {number + 1}"
    return Box(label, is_hit, None, {"box": "slot", "location": location, "slot": number + 1})


def _mount_boxes(unit: Unit, mount: int) -> list[Box]:
    """On a 'Mech, its slots."""
    if unit.design.kind != "mech":
        return [Box("Critical hit", mount in unit.sheet.broken, None, {"box": "equipment", "mount": mount})]
    slots = ((location, *each) for location, there in unit.design.slots.items() for each in enumerate(there))
    places = [(location, number) for location, number, slot in slots if slot == mount]
    hit = [(location, number) for location, number in places if number in unit.sheet.hit_slots.get(location, ())]
    return [_slot_box(unit, *place) for place in hit or places[:1]]


def _tappable(record: Record) -> Iterator[tuple[str, str, list[Box]]]:
    """Each key that the sheet's templates link to, with a title and its boxes."""
    unit, design = record.unit, record.unit.design
    for place in record.diagram.locations:
        yield f"location.{place.code}", location_name(design, place.code), _location_boxes(unit, place.code)
    for row in (*record.weapons, *record.gear):
        boxes = _mount_boxes(unit, row.mount)
        if can_jam(design, row.mount):
            boxes.append(Box("Jam", row.mount in unit.jammed, None, {"box": "jam", "mount": row.mount}))
        yield f"mount.{row.mount}", mount_name(design, row.mount), boxes
    for row in record.bins:
        left = row.shots - unit.sheet.spent.get(row.mount, 0)
        shots = Box("Shots", left, row.shots, {"box": "ammunition", "mount": row.mount})
        yield f"bin.{row.mount}", row.name, [shots, *_mount_boxes(unit, row.mount)]
    for location, slots in design.slots.items():
        for number, slot in enumerate(slots):
            yield f"slot.{location}.{number}", slot_name(design, slot), [_slot_box(unit, location, number)]
    for each in record.critical_hits:
        yield (
            f"system.{each.system}",
            each.name,
            [Box("Hits", each.hits, each.most, {"box": "effect", "effect": each.system})],
        )
    yield "heat", "Heat", [Box("Heat", unit.heat, HIGHEST_HEAT, {"box": "heat"})]
    yield "wounds", unit.pilot.name, [Box("Wounds", unit.pilot.wounds, wounds.FATAL, {"box": "wounds"})]


def _buttons(view: BaseFightViewer[Battle], unit: Unit, box: Box) -> list[OrderButton | None]:
    def button(value: int, label: str) -> OrderButton:
        destroys = box.fields["box"] == "structure" and not value
        confirm = "That destroys the location, and all that is in it. Mark it?" if destroys else ""
        mark = CorrectSheet if view.viewer.is_organiser else Mark
        return view.button(mark(unit.name, value=value, **box.fields), label, confirm, stay=True)

    if box.fields["box"] == "jam":
        return [button(0, "Clear the jam") if box.now else button(1, "Mark as jammed")]
    if box.most is None:
        return [button(0, "Clear the hit") if box.now else button(1, "Mark as hit")]
    steps = [step for step in STEPS if abs(step) <= box.most]
    labels = {box.now + step: signed(step) for step in steps}
    return [button(value, label) if 0 <= value <= box.most else None for value, label in labels.items()]


def _marking(view: BaseFightViewer[Battle], unit: Unit, title: str, boxes: list[Box], done: str) -> Marking:
    counters, refusals = [], []
    for box in boxes:
        buttons = _buttons(view, unit, box)
        refusals += [each.why_not for each in buttons if each and each.why_not]
        shown = "" if box.most is None else f"{box.now}" if box.most == HIGHEST_HEAT else f"{box.now} of {box.most}"
        counters.append(Counter(box.label, shown, [each if each and not each.why_not else None for each in buttons]))
    return Marking(title, counters, next(iter(refusals), None), done)


def markable_record(view: BaseFightViewer[Battle], unit: Unit, url: str, before: RecordSheet | None = None) -> Record:
    """The record for the page at `url`, which has a query. Only a unit's own player, or the organiser, can tap it."""
    record, viewer = record_in_battle(unit, before), view.viewer
    if viewer.read_only or not (viewer.is_organiser or viewer.seat == unit.seat):
        return record
    record.marks = f"{url}&mark="
    if tapped := viewer.query.get("mark"):
        found = (_marking(view, unit, title, boxes, url) for key, title, boxes in _tappable(record) if key == tapped)
        record.marking = next(found, None)
    return record
