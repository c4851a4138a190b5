"""What a unit brings from the players' own files. It travels in the unit's order, so a game needs no catalogue.

No rule of the campaign looks inside these: they are for the games in which its battles are fought.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, Note

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Slots = Annotated[tuple[Count, ...], Meta(max_length=12)]
Strength = Count | Literal["0*"]
Ammunition = Literal["ballistic", "missile"]
CrewType = Literal["tripod", "superheavy_tripod", "quadvee", "dual", "command_console"]  # cockpits that seat several
Design = Name | dict[str, Any]  # a shipped design's name, or a whole record sheet from a catalogue


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Layout(Part, frozen=True):
    """Where a 'Mech's gyro and engine are. Slots count from 1."""

    gyro: Slots
    centre_engine: Slots
    right_engine: Slots = ()
    left_engine: Slots = ()
    torso_cockpit: bool = False


class Bin(Part, frozen=True):
    location: Count
    slot: Count
    ammunition: Note


class Build(Part, frozen=True):
    """From a design's unit file."""

    motion: Note = ""
    troopers: Count = 0
    layout: Layout | None = None
    bins: Annotated[tuple[Bin, ...], Meta(max_length=200)] = ()
    crew_type: CrewType | None = None


class Values(Part, frozen=True):
    """From an Alpha Strike list. Moves are in hexes."""

    armor: Count
    structure: Count
    damage: tuple[Strength, Strength, Strength] | None = None  # a large craft has a set for each arc instead
    extreme: Strength = 0
    size: Count = 0
    walk: Count | None = None
    jump: Count = 0
    specials: Annotated[tuple[Note, ...], Meta(max_length=20)] = ()
    ammunition: Annotated[tuple[Ammunition, ...], Meta(max_length=2)] = ()


class Blueprint(Part, frozen=True):
    chassis: Note
    model: Note = ""
    build: Build | None = None
    values: Values | None = None
    in_catalogue: bool | None = None  # are these values the club's for such a unit? Only a server can tell

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()


Element = Literal[
    "location",
    "armor",
    "slot",
    "breached",
    "blownOff",
    "stabilizer",
    "motive",
    "turretlock",
    "tcriticals",
    "acriticals",
    "structural",
    "tally",  # our own, for what MegaMek has no line for: a `name` and a `count`
]
Attribute = Annotated[str, Meta(pattern=r"\A[A-Za-z]{1,30}\Z")]


class Scar(Part, frozen=True):
    """One line of a record sheet, as MegaMek writes it: how a unit differs from its intact design."""

    element: Element
    location: Count | None = None
    facts: Annotated[dict[Attribute, Note], Meta(max_length=20)] = {}
    member: Count = 0  # which of a ProtoMech point


MAX_SCARS = 500
Scars = Annotated[tuple[Scar, ...], Meta(max_length=MAX_SCARS)]
