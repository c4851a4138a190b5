"""Whether a design from a file, a setup or an order can be played. It needn't be legal by the construction rules."""

from collections.abc import Iterator

from wartable.engine.refusals import Refusal
from wartable.engine.words import listed, quoted
from wartable_games.battletech.rules.terms import MECH_LOCATIONS, REAR_ARMOR, TROOPERS, Kind, Motion
from wartable_games.battletech.rules.units.designs import Design, once_for_each_design
from wartable_games.battletech.rules.units.equipment import Gear, items

RULE = "battletech.designs"
MOST_SLOTS = 12
SIDES = ("FR", "RS", "LS", "RR")
MOTIONS: dict[Kind, tuple[Motion, ...]] = {
    "mech": ("biped", "quad"),
    "vehicle": ("tracked", "wheeled", "hover", "wige", "naval"),
    "vtol": ("vtol",),
    "battle_armor": ("leg",),
    "protomech": ("biped", "quad"),
}
# The locations that each kind must have, those that it may have, and the one that only holds equipment.
LOCATIONS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...], str | None]] = {
    "mech": (MECH_LOCATIONS, (), None),
    "vehicle": (SIDES, ("TU",), "BD"),
    "vtol": ((*SIDES, "RO"), ("TU",), "BD"),
    "battle_armor": (TROOPERS[:1], TROOPERS[1:], "SQ"),
    "protomech": (("HD", "T", "L"), ("RA", "LA", "MG"), "BD"),
}


@once_for_each_design
def why_unplayable(design: Design) -> Refusal | None:
    fault = next(faults(design), None)
    return Refusal(f"{design.name or 'A design'} can't be played: {fault}", RULE) if fault else None


def faults(design: Design) -> Iterator[str]:
    if not design.chassis.strip():
        yield "its chassis has no name."
    if design.house_tables:
        yield "it has figures of its own for weapons, which belong in a setup's `tables`."
        return
    if design.motion not in MOTIONS[design.kind]:
        yield f"its motion must be {listed(MOTIONS[design.kind], 'or')}."
    yield from _location_faults(design)
    yield from _mount_faults(design)
    yield from _slot_faults(design)


def _location_faults(design: Design) -> Iterator[str]:
    needed, optional, _ = LOCATIONS[design.kind]
    if lacking := [location for location in needed if location not in design.structure]:
        yield f"it has no structure for {listed(lacking)}."
    armored = [*design.structure, *(REAR_ARMOR.values() if design.kind == "mech" else ())]
    if lacking := [location for location in armored if location not in design.armor]:
        yield f"it has no armor figure for {listed(lacking)}."
    for location in (*(design.structure.keys() - {*needed, *optional}), *(design.armor.keys() - armored)):
        yield f"it can't have a location {quoted(location)}."
    if design.kind == "battle_armor" and design.structure != dict.fromkeys(TROOPERS[: len(design.structure)], 1):
        yield "its troopers must be numbered from T1, with a structure of 1 each."


def _mount_faults(design: Design) -> Iterator[str]:
    body = LOCATIONS[design.kind][2]
    for mount in design.mounts:
        name = items()[mount.item].name if mount.item in items() else mount.item
        if mount.location != body and mount.location not in design.structure:
            yield f"{name} is in {quoted(mount.location)}, a location that it lacks."
        if mount.serves is not None and mount.serves not in design.weapons:
            yield f"{name} serves something that is no weapon."
    for name in design.built_with:
        if (item := items().get(name)) and not isinstance(item, Gear):
            yield f"{item.name} needs a mount."


def _slot_faults(design: Design) -> Iterator[str]:
    if design.slots.keys() != set(MECH_LOCATIONS if design.kind == "mech" else ()):
        yield "a 'Mech has critical slots in each of its locations, and other units have none."
    for location, slots in design.slots.items():
        if len(slots) not in (MOST_SLOTS // 2, MOST_SLOTS):
            yield f"{location} must have {MOST_SLOTS // 2} or {MOST_SLOTS} critical slots."
        if any(isinstance(slot, int) and not 0 <= slot < len(design.mounts) for slot in slots):
            yield f"a critical slot of {location} holds a mount that it lacks."
