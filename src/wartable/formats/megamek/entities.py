"""What a unit list holds."""

from enum import StrEnum

from msgspec import Struct

from wartable.rulesets.nachtfalke.blueprints import Scar

DEAD = 6  # hits
PILOTS_ON_FOOT = ("mechwarrior", "mekwarrior", "pilot", "vehicle crew")


class Section(StrEnum):
    """Of the record that one player saves after a battle."""

    SURVIVORS = "survivors"
    ALLIES = "allies"
    SALVAGE = "salvage"  # every side's wrecks, and enemies who still stand
    RETREATED = "retreated"
    DEVASTATED = "devastated"


class Crew(Struct, frozen=True):
    name: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    hits: int = 0
    ejected: bool = False
    id: str = ""
    size: int = 1


class Entity(Struct, frozen=True):
    """A unit, or a pilot who has left one."""

    chassis: str
    model: str = ""
    motion: str = ""
    id: str = ""
    crew: Crew | None = None
    scars: tuple[Scar, ...] = ()
    section: Section | None = None
    picked_up_by: str = ""
    places: dict[int, str] = {}  # the name that the file gives each location, in lower case

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def is_on_foot(self) -> bool:
        return self.chassis.lower() in PILOTS_ON_FOOT

    @property
    def pilot(self) -> str:
        return (self.crew.name if self.crew else "") or (self.model if self.is_on_foot else "")


class UnitList(Struct, frozen=True):
    units: list[Entity]
    on_foot: list[Entity]
    kills: list[str]  # as MegaMek shows them: "Locust LCT-1V #2 (Red)"
    version: tuple[int, ...]
    is_record: bool

    def walkers_from(self, unit: Entity) -> list[Entity]:
        """Who may have ejected from a unit: by the pilot's id, else by name."""
        pilot_id = unit.crew.id if unit.crew else ""
        if by_id := [each for each in self.on_foot if pilot_id and each.crew and each.crew.id == pilot_id]:
            return by_id
        return [
            each
            for each in self.on_foot
            if not (pilot_id and each.crew and each.crew.id in self._pilot_ids())
            and unit.pilot.casefold() in (each.pilot.casefold(), each.model.casefold())
        ]

    def _pilot_ids(self) -> set[str]:
        return {unit.crew.id for unit in self.units if unit.crew and unit.crew.id}
