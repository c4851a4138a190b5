"""What a unit list holds."""

from enum import StrEnum

from msgspec import Struct

from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.rules.blueprints import CrewType, Scar
from wartable_games.nachtfalke.rules.terms import Damage

DEAD = 6  # hits
WORST_SKILL = 8
PILOTS_ON_FOOT = ("mechwarrior", "mekwarrior", "pilot", "vehicle crew")
MECH_LOCATIONS = {  # each with its index in a unit list
    "head": 0,
    "center torso": 1,
    "right torso": 2,
    "left torso": 3,
    "right arm": 4,
    "left arm": 5,
    "right leg": 6,
    "left leg": 7,
    "center leg": 8,
    "front right leg": 4,
    "front left leg": 5,
    "rear right leg": 6,
    "rear left leg": 7,
}


class Section(StrEnum):
    """Of the record that one player saves after a battle."""

    SURVIVORS = "survivors"
    ALLIES = "allies"
    SALVAGE = "salvage"  # every side's wrecks, and enemies who still stand
    RETREATED = "retreated"
    DEVASTATED = "devastated"


class Assessment(Struct, frozen=True):
    damage: Damage
    doubt: str = ""  # if there is one, `damage` is only the likeliest
    headless: bool = False


class Crew(Struct, frozen=True):
    name: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    hits: int = 0
    ejected: bool = False
    id: str = ""
    size: int | None = 1  # None leaves it to MegaMek
    type: CrewType | None = None
    skill: int | None = None  # Alpha Strike's one figure
    advantages: tuple[str, ...] = ()  # pilot options, which are written but never read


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
    design: Design | None = None  # a row of MekBay's describes its unit,
    condition: Assessment | None = None  # and sums up its damage

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def is_on_foot(self) -> bool:
        return self.chassis.lower() in PILOTS_ON_FOOT

    @property
    def pilot(self) -> str:
        return (self.crew.name if self.crew else "") or (self.model if self.is_on_foot else "")


class Kill(Struct, frozen=True):
    shown_as: str  # "Locust LCT-1V #2 (Red)"
    killer: str  # an id; without one, it may be an enemy that stands but can't walk off


class UnitList(Struct, frozen=True):
    units: list[Entity]
    on_foot: list[Entity] = []
    kills: list[Kill] = []
    version: tuple[int, ...] = ()
    skipped: list[str] = []  # for each row of a table that couldn't be read, the cause

    def walkers_from(self, unit: Entity) -> tuple[list[Entity], bool]:
        """Who may have ejected from a unit, by the pilot's id or else by name, and whether that is certain."""
        ids = {each.crew.id for each in self.units if each.crew and each.crew.id}
        claimed = [each for each in self.on_foot if each.crew and each.crew.id in ids]
        if by_id := [each for each in claimed if each.crew and unit.crew and each.crew.id == unit.crew.id]:
            return by_id, len(by_id) == 1
        name = unit.pilot.casefold()
        namesakes = [each for each in self.units if each.pilot.casefold() == name]
        suspects = [each for each in namesakes if each.crew and each.crew.ejected] or namesakes
        unclaimed = (each for each in self.on_foot if not (each.crew and each.crew.id in ids))
        walkers = [each for each in unclaimed if name in (each.pilot.casefold(), each.model.casefold())]
        return (walkers, len(walkers) == len(suspects) == 1) if any(each is unit for each in suspects) else ([], False)
