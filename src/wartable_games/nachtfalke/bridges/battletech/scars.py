"""A record sheet as scars, and back. Scars are all that a campaign keeps, whichever program ran the battle."""

from collections.abc import Iterator, Sequence

from wartable_games.battletech.rules.terms import MECH_LOCATIONS, PROTOMECH_LOCATIONS, REAR_ARMOR, TROOPERS, Kind
from wartable_games.battletech.rules.units.condition import PROTOMECH_BOXES
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet, new_sheet, recount
from wartable_games.nachtfalke.rules.blueprints import Bin, Build, Scar

LOCATIONS: dict[Kind, tuple[str, ...]] = {  # in the order of MegaMek's indexes
    "mech": MECH_LOCATIONS,
    "vehicle": ("BD", "FR", "RS", "LS", "RR", "TU"),
    "vtol": ("BD", "FR", "RS", "LS", "RR", "RO", "TU"),
    "battle_armor": ("SQ", *TROOPERS),
    "protomech": ("BD", *PROTOMECH_LOCATIONS),
}
MOTIVE_PENALTIES = {"heavy_motive_damage": 3, "moderate_motive_damage": 2, "minor_motive_damage": 1}
CREW_HITS = {  # MegaMek's word for each of ours
    "vehicle": {"engine": "engine", "driver": "driver", "commander": "commander"},
    "vtol": {"engine": "engine", "pilot": "driver", "copilot": "commander"},
}
SPENT, BROKEN = "shots of mount ", "broken mount "  # tallies; any other is of hits on a system


def _stabilizer(location: str) -> str:
    return "flight_stabilizer" if location == "RO" else f"{location} stabilizer"


def _mounts_in(design: Design, location: str) -> list[int]:
    return [number for number, mount in enumerate(design.mounts) if mount.location == location]


def _number(text: str | None) -> int:
    """Anything else, such as "Destroyed", is 0."""
    return int(text) if text and text.isascii() and text.isdecimal() else 0


# Writing


def scars_of(design: Design, sheet: RecordSheet, build: Build | None) -> list[Scar]:
    """`build` has MegaMek's names for the ammunition. Without those, shots are tallied."""
    bins, scars = _named_bins(design, build) if sheet.spent else {}, list[Scar]()
    for index, location in enumerate(LOCATIONS[design.kind]):
        if sheet.has_lost(location):
            scars.append(Scar("location", index, {"isDestroyed": "true"}))
        else:
            scars += _points(design, sheet, location, index)
            scars += _slots(design, sheet, location, index, bins)
    systems = {} if design.kind == "mech" else dict(sheet.systems)
    if design.kind in CREW_HITS:
        scars += _vehicle_hits(design, systems)
    tallies = systems | {f"{SPENT}{mount}": shots for mount, shots in sheet.spent.items() if mount not in bins}
    if design.kind in ("battle_armor", "protomech"):
        tallies |= {f"{BROKEN}{mount}": 1 for mount in sheet.broken}
    return scars + [Scar("tally", None, {"name": name, "count": str(n)}) for name, n in tallies.items() if n]


def _named_bins(design: Design, build: Build | None) -> dict[int, Bin]:
    """By mount: all of a 'Mech's or a vehicle's bins, or none."""
    named: dict[int, Bin] = {}
    if not build or design.kind in ("battle_armor", "protomech"):
        return named
    for index, location in enumerate(LOCATIONS[design.kind]):
        ours = [mount for mount in _mounts_in(design, location) if mount in design.bins]
        theirs = [each for each in build.bins if each.location == index]
        if len(ours) != len(theirs):
            return {}
        named |= zip(ours, theirs, strict=True)
    return named


def _points(design: Design, sheet: RecordSheet, location: str, index: int) -> Iterator[Scar]:
    rear = REAR_ARMOR.get(location, "")
    for kind, left, full in (
        ({}, sheet.armor.get(location), design.armor.get(location)),
        ({"type": "Internal"}, sheet.structure.get(location), design.structure.get(location)),
        ({"type": "Rear"}, sheet.armor.get(rear), design.armor.get(rear)),
    ):
        if left != full:
            yield Scar("armor", index, {"points": str(left or "Destroyed"), **kind})


def _slots(design: Design, sheet: RecordSheet, location: str, index: int, bins: dict[int, Bin]) -> Iterator[Scar]:
    if design.kind == "mech":
        slots, hit = design.slots.get(location, ()), sheet.hit_slots.get(location, [])
    elif design.kind in CREW_HITS:
        slots = tuple(_mounts_in(design, location))
        hit = [number for number, mount in enumerate(slots) if mount in sheet.broken]
    else:
        return
    for number, slot in enumerate(slots):
        facts = {"index": str(number + 1), "type": "System"}
        if isinstance(slot, int) and slot in bins:
            shots = design.mounts[slot].shots - sheet.spent.get(slot, 0)
            facts = {"index": str(bins[slot].slot), "type": bins[slot].ammunition, "shots": str(shots)}
        elif isinstance(slot, int):
            facts["type"] = design.equipment[slot].name if slot in design.equipment else design.mounts[slot].item
        if number in hit:
            yield Scar("slot", index, facts | {"isHit": "true", "isDestroyed": "true"})
        elif "shots" in facts:
            yield Scar("slot", index, facts)


def _vehicle_hits(design: Design, systems: dict[str, int]) -> Iterator[Scar]:
    """Takes from `systems` those that MegaMek has a line for."""
    lost = design.walk if "immobilized" in systems else min(systems.pop("motive", 0), design.walk)
    penalty = sum(value for system, value in MOTIVE_PENALTIES.items() if system in systems)
    if lost or penalty:
        yield Scar("motive", None, {"damage": str(lost), "penalty": str(penalty)})
    if systems.pop("turret_lock", 0):
        yield Scar("turretlock", None, {"direction": "0"})
    facts = {theirs: "hit" for ours, theirs in CREW_HITS[design.kind].items() if systems.pop(ours, 0)}
    if sensors := systems.pop("sensors", 0):
        facts["sensors"] = str(sensors)
    if facts:
        yield Scar("tcriticals", None, facts)
    for index, location in enumerate(LOCATIONS[design.kind]):
        if systems.pop(_stabilizer(location), 0):
            yield Scar("stabilizer", index, {"isHit": "true"})


# Reading


def sheet_from(design: Design, scars: Sequence[Scar]) -> RecordSheet:
    """Scars may come from an order, or from another design than this. What doesn't fit it is passed over."""
    sheet, lost = new_sheet(design), []
    for index, location in enumerate(LOCATIONS[design.kind]):
        there = [scar for scar in scars if scar.location == index]
        _read_slots(design, sheet, location, [scar.facts for scar in there if scar.element == "slot"])
        for scar in there:
            if scar.element == "armor":
                _read_points(sheet, location, scar.facts)
            elif scar.element == "stabilizer" and design.kind in CREW_HITS and scar.facts.get("isHit") != "false":
                sheet.systems[_stabilizer(location)] = 1
            elif scar.element == "blownOff" or (scar.element == "location" and "true" in scar.facts.values()):
                lost.append(location)
    for location in design.structure:
        if location in lost or sheet.has_lost(location):
            sheet.lose(location)
    for scar in scars:
        if scar.element == "tally":
            _read_tally(design, sheet, scar.facts.get("name", ""), _number(scar.facts.get("count")))
    if design.kind in CREW_HITS:
        _read_vehicle_hits(design, sheet, scars)
    recount(design, sheet)
    return sheet


def _read_points(sheet: RecordSheet, location: str, facts: dict[str, str]) -> None:
    left = sheet.structure if facts.get("type") == "Internal" else sheet.armor
    place = REAR_ARMOR.get(location, "") if facts.get("type") == "Rear" else location
    if place in left and facts.get("points") != "N/A":
        left[place] = min(left[place], _number(facts.get("points")))


def _read_slots(design: Design, sheet: RecordSheet, location: str, listed: list[dict[str, str]]) -> None:
    slots = design.slots.get(location, ()) if design.kind == "mech" else _mounts_in(design, location)
    bins = (mount for mount in _mounts_in(design, location) if mount in design.bins)
    for facts in (facts for facts in listed if _number(facts.get("index"))):
        number = _number(facts["index"]) - 1
        slot = slots[number] if number < len(slots) else None
        if "shots" in facts and design.kind != "mech":  # its place may differ from MegaMek's, but not its order
            slot = next(bins, None)
        if "shots" in facts and isinstance(slot, int) and slot in design.bins:
            _spend(design, sheet, slot, design.mounts[slot].shots - _number(facts["shots"]))
        if slot is None or "true" not in (facts.get("isHit"), facts.get("isDestroyed")):
            continue
        if design.kind == "mech":
            sheet.hit_slots[location] = sorted({*sheet.hit_slots.get(location, ()), number})
        elif isinstance(slot, int):
            sheet.broken.append(slot)


def _spend(design: Design, sheet: RecordSheet, mount: int, shots: int) -> None:
    if (shots := min(shots, design.mounts[mount].shots or 1)) > 0:
        sheet.spent[mount] = shots


def _read_tally(design: Design, sheet: RecordSheet, name: str, count: int) -> None:
    mount = _number(name.rpartition(" ")[2])
    if not name.startswith((SPENT, BROKEN)):
        if count:
            sheet.systems[name] = min(count, PROTOMECH_BOXES.get(name, count))
    elif mount < len(design.mounts):
        if name.startswith(SPENT):
            _spend(design, sheet, mount, count)
        elif design.kind != "mech":
            sheet.broken.append(mount)


def _read_vehicle_hits(design: Design, sheet: RecordSheet, scars: Sequence[Scar]) -> None:
    hits: dict[str, int] = {}
    for scar in scars:
        if scar.element == "motive":
            if "immobilized" not in sheet.systems:  # else that is tallied too
                hits["motive"] = min(_number(scar.facts.get("damage")), design.walk)
            penalty = 0 if MOTIVE_PENALTIES.keys() & sheet.systems.keys() else _number(scar.facts.get("penalty"))
            for system, value in MOTIVE_PENALTIES.items():
                hits[system] = int(penalty >= value)
                penalty -= value * hits[system]
        elif scar.element == "turretlock":
            hits["turret_lock"] = 1
        elif scar.element == "tcriticals":
            hits |= {ours: int(scar.facts.get(theirs) == "hit") for ours, theirs in CREW_HITS[design.kind].items()}
            hits["sensors"] = _number(scar.facts.get("sensors"))
    sheet.systems |= {system: count for system, count in hits.items() if count}
