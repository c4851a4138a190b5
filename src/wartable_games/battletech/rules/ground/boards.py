"""The ground on which a battle is fought: a mapsheet, or several side by side."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.hexes.grid import LONGEST_SIDE, Hex, column_and_row, hex_at, rectangle
from wartable_games.battletech.rules.terms import Edge

Ground = Literal["clear", "light_woods", "heavy_woods", "rough", "rubble", "water", "pavement", "building"]
Landscape = Literal["plains", "forest", "hills", "mountains", "desert", "marsh", "coast"]
Length = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]

SHEET_WIDTH, SHEET_HEIGHT = 16, 17
WOODS_HEIGHT = 2
MOST_LEVELS = 99  # up or down

_LETTERS: dict[Ground, str] = {
    "clear": "",
    "light_woods": "l",
    "heavy_woods": "h",
    "rough": "o",
    "rubble": "u",
    "water": "w",
    "pavement": "p",
    "building": "b",
}
_GROUNDS = {letter: ground for ground, letter in _LETTERS.items()}
_CODE = re.compile(r"(-?\d\d?)(?:([lhoup])|([wb])(\d\d?))?(?:r([1-5]?\d|6[0-3]))?(?:=(-?\d\d?))?(c)?", re.ASCII)


class Terrain(Struct, frozen=True, dict=True, cache_hash=True):
    """What is in one hex."""

    level: int = 0  # of water, its surface
    ground: Ground = "clear"
    depth: int = 0  # of water
    height: int = 0  # of a building
    road: int = 0  # the hexsides by which a road leaves: bit 0 is north, and so on clockwise
    bridge: int | None = None  # the levels from `level` up to its deck; `road` gives its ends
    crops: bool = False  # only for the look of it

    @cached_property
    def floor(self) -> int:
        """The level on which a 'Mech stands: a bridge's deck, the bottom of water, or the ground."""
        return self.level - self.depth if self.bridge is None else self.level + self.bridge

    @cached_property
    def surface(self) -> int:
        """The level on which a hovercraft rests."""
        return self.level + (self.bridge or 0)

    @cached_property
    def top(self) -> int:
        """The level of its treetops or roof, or else its surface."""
        return max(self.surface, self.level + (WOODS_HEIGHT if self.is_wooded else self.height))

    @cached_property
    def is_wooded(self) -> bool:
        return self.ground in ("light_woods", "heavy_woods")

    @cached_property
    def wading(self) -> int:
        """The depth of the water in which a 'Mech stands here."""
        return self.depth if self.bridge is None else 0

    def has_road(self, facing: int) -> bool:
        return bool(self.road >> facing & 1)

    @property
    def code(self) -> str:
        """As a board keeps it: "2h" is heavy woods on level 2, and "0w1r9=0" a bridge over depth 1 water."""
        size = {"water": self.depth, "building": self.height}.get(self.ground, "")
        road = f"r{self.road}" if self.road else ""
        bridge = "" if self.bridge is None else f"={self.bridge}"
        return f"{self.level}{_LETTERS[self.ground]}{size}{road}{bridge}{'c' * self.crops}"


@lru_cache(maxsize=4096)
def _from_code(code: str) -> Terrain:
    if not (parts := _CODE.fullmatch(code)):
        raise ValueError(f"{code[:20]!r} is no terrain")
    level, plain, sized, size, road, bridge, crops = parts.groups()
    depth, height = (int(size) if sized == letter else 0 for letter in "wb")
    ground = _GROUNDS[plain or sized or ""]
    return Terrain(int(level), ground, depth, height, int(road or 0), int(bridge) if bridge else None, bool(crops))


@lru_cache(maxsize=64)
def _unpacked(width: int, height: int, codes: str) -> dict[Hex, Terrain]:
    each = codes.split()
    if len(each) != width * height:
        raise ValueError(f"a board of {width} by {height} has {width * height} hexes, not {len(each)}")
    return dict(zip(rectangle(width, height), map(_from_code, each), strict=True))


class Board(Struct, frozen=True, forbid_unknown_fields=True, dict=True, cache_hash=True):
    """Small to save and quick to compare, so that copies of a battle share all that is worked out from it."""

    width: Length
    height: Length
    codes: str  # each hex's `Terrain.code`, row by row
    landscape: Landscape = "plains"  # only for the look of it

    def __post_init__(self) -> None:
        _unpacked(self.width, self.height, self.codes)

    @classmethod
    def of(cls, width: int, height: int, terrain: Mapping[Hex, Terrain], landscape: Landscape = "plains") -> "Board":
        """A hex that isn't given is clear, on level 0."""
        codes = (terrain[place].code if place in terrain else "0" for place in rectangle(width, height))
        return cls(width, height, " ".join(codes), landscape)

    @cached_property
    def terrain(self) -> Mapping[Hex, Terrain]:
        """Of every hex, row by row."""
        return _unpacked(self.width, self.height, self.codes)

    @cached_property
    def highest(self) -> int:
        """The level of its highest ground, roof or bridge."""
        return max(terrain.surface + terrain.height for terrain in set(self.terrain.values()))

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return rectangle(self.width, self.height)

    def __contains__(self, place: object) -> bool:
        return place in self.terrain

    def __getitem__(self, place: Hex) -> Terrain:
        return self.terrain[place]

    def edge(self, edge: Edge) -> tuple[Hex, ...]:
        """Its hexes, from the west or the north."""
        hexes, width = self.hexes, self.width
        if edge in ("north", "south"):
            return hexes[:width] if edge == "north" else hexes[-width:]
        return hexes[0 if edge == "west" else width - 1 :: width]

    def hexes_from(self, edge: Edge, place: Hex) -> int:
        """0 for a hex on that edge."""
        column, row = column_and_row(place)
        return {"north": row - 1, "south": self.height - row, "west": column - 1, "east": self.width - column}[edge]


def joined(rows: Sequence[Sequence[Board]]) -> Board:
    """Sheets of one size, laid out in rows. Side by side, they need an even width."""
    width, height = rows[0][0].width, rows[0][0].height
    terrain = {}
    for down, sheets in enumerate(rows):
        for across, sheet in enumerate(sheets):
            for place, found in sheet.terrain.items():
                column, row = column_and_row(place)
                terrain[hex_at(column + across * width, row + down * height)] = found
    return Board.of(width * max(map(len, rows)), height * len(rows), terrain, rows[0][0].landscape)
