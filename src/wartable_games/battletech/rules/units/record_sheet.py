"""What has been marked on a unit's record sheet. In a campaign it stays with the unit."""

from collections.abc import Container, Iterator

from msgspec import Struct

from wartable_games.battletech.rules.terms import REAR_ARMOR, Kind
from wartable_games.battletech.rules.units.designs import Design

ARM_ON = {"RT": "RA", "LT": "LA"}
INWARD: dict[Kind, dict[str, str]] = {
    "mech": {"RA": "RT", "RL": "RT", "LA": "LT", "LL": "LT", "RT": "CT", "LT": "CT"},
    "protomech": {"HD": "T", "RA": "T", "LA": "T", "L": "T", "MG": "T"},
}


class RecordSheet(Struct, omit_defaults=True, forbid_unknown_fields=True):
    armor: dict[str, int]  # what is left; a lost location has 0 of both
    structure: dict[str, int]
    hit_slots: dict[str, list[int]] = {}  # by location, from 0; not those that only went with their location
    broken: list[int] = []  # mounts that are hit or lost
    systems: dict[str, int] = {}  # hits on each: "engine", "RL hip", a vehicle's "motive" or "FR stabilizer"
    spent: dict[int, int] = {}  # shots, by bin or one-shot launcher
    malfunctions: list[int] = []  # a vehicle's weapons, until its crew clears them

    def copy(self) -> "RecordSheet":
        return RecordSheet(
            self.armor.copy(),
            self.structure.copy(),
            {location: slots.copy() for location, slots in self.hit_slots.items()},
            self.broken.copy(),
            self.systems.copy(),
            self.spent.copy(),
            self.malfunctions.copy(),
        )

    def has_lost(self, location: str) -> bool:
        return self.structure.get(location) == 0

    def add_hit(self, system: str, hits: int = 1) -> None:
        self.systems[system] = self.systems.get(system, 0) + hits

    def lose(self, location: str) -> None:
        """A side torso takes its arm with it."""
        self.armor[location] = self.structure[location] = 0
        if location in REAR_ARMOR:
            self.armor[REAR_ARMOR[location]] = 0
        if location in ARM_ON:
            self.lose(ARM_ON[location])


def new_sheet(design: Design) -> RecordSheet:
    return RecordSheet(dict(design.armor), dict(design.structure))


def armor_facing(location: str, rear: bool) -> str:
    return REAR_ARMOR.get(location, location) if rear else location


class Marked(Struct, frozen=True, gc=False):
    """What one hit took from one location."""

    location: str
    armor: int
    structure: int


def mark_damage(
    sheet: RecordSheet,
    kind: Kind,
    location: str | None,
    points: int,
    *,
    rear: bool = False,
    inside: bool = False,
    stops_in: Container[str] = (),
) -> Iterator[Marked]:
    """Marks a hit, one location at a time as it transfers. One from `inside` meets no armor."""
    while points and location:
        if sheet.structure.get(location):
            facing = armor_facing(location, rear)
            armor = 0 if inside else min(points, sheet.armor.get(facing, 0))
            structure = min(points - armor, sheet.structure[location])
            points -= armor + structure
            if armor:
                sheet.armor[facing] -= armor
            sheet.structure[location] -= structure
            if not sheet.structure[location]:
                sheet.lose(location)
            yield Marked(location, armor, structure)
        location = None if location in stops_in else INWARD.get(kind, {}).get(location)


def is_past_damage(kind: Kind, sheet: RecordSheet) -> bool:
    """Whether so little is left of it that hits are no longer marked."""
    match kind:
        case "mech":
            return not (sheet.structure["HD"] and sheet.structure["CT"])
        case "protomech":
            return sheet.has_lost("T")
        case "battle_armor":
            return not any(sheet.structure.values())
    return any(not points and location != "RO" for location, points in sheet.structure.items())


def recount(design: Design, sheet: RecordSheet) -> None:
    """Work out `broken`, and a 'Mech's `systems`, from the slots that are hit and the locations that are lost."""
    lost = [location for location, points in sheet.structure.items() if not points]
    broken = {number for location in lost for number in design.mounts_in.get(location, ())}
    if design.kind != "mech":
        sheet.broken = sorted(broken.union(sheet.broken))
        return
    sheet.systems = {}
    for location, slots in design.slots.items():
        for number in range(len(slots)) if location in lost else sheet.hit_slots.get(location, ()):
            if isinstance(slot := slots[number], int):
                broken.add(slot)
            elif slot:
                sheet.add_hit(system_in(location, slot))
    sheet.broken = sorted(broken)


def system_in(location: str, system: str) -> str:
    """Its key in a 'Mech's `systems`."""
    return f"{location} {system}" if location in ("RA", "LA", "RL", "LL") else system
