"""Where a design's locations and pips lie in its drawing, whatever its damage."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import msgspec
from msgspec import Struct

from wartable.engine.reference import shipped_toml
from wartable_games.battletech.rules.units.designs import Design

Point = tuple[float, float]

PITCHES = [half / 2 for half in range(26, 7, -1)]  # from one pip to the next; the widest that fits is taken
LABEL_HEIGHT, MARGIN, GAP = 25, 2, 3  # the gap lies between armor and structure
ABREAST, COLUMN_WIDTH = 3, 114


class _Plate(Struct, frozen=True):
    location: str
    outline: str
    rows: tuple[int, int]
    mirrored: str = ""


class _Drawing(Struct, frozen=True):
    height: int
    plates: list[_Plate]
    trim: str = ""
    glass: str = ""
    running_gear: dict[str, str] = {}


class Plate(Struct, frozen=True):
    location: str
    outline: tuple[Point, ...]
    top: float
    bottom: float

    def span(self, y: float) -> Point:
        """Its left and right edge at that height."""
        edges = pairwise((*self.outline, self.outline[0]))
        xs = [x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in edges if min(y1, y2) <= y < max(y1, y2)]
        return min(xs), max(xs)

    @property
    def label_at(self) -> Point:
        return sum(self.span(self.top + LABEL_HEIGHT - 1)) / 2, self.top


class Trim(Struct, frozen=True):
    """The left half of what is drawn only for its looks."""

    x: int
    y: int
    metal: str
    glass: str


class Figure(Struct):
    height: int = 0
    plates: list[Plate] = []
    trims: list[Trim] = []

    def add(self, drawing: _Drawing, plates: Sequence[_Plate], x: int = 0, y: int = 0, under: str = "") -> None:
        for plate in plates:
            corners = [[int(each) for each in corner.split(",")] for corner in plate.outline.split()]
            for location, sign in ((plate.location, 1), (plate.mirrored, -1)):
                outline = tuple((x + sign * across, y + down) for across, down in corners)
                self.plates += [Plate(location, outline, y + plate.rows[0], y + plate.rows[1])] if location else []
        self.trims.append(Trim(x, y, under + drawing.trim, drawing.glass))
        self.height = max(self.height, y + drawing.height)

    def add_rows(self, drawing: _Drawing, locations: Sequence[str]) -> None:
        """A copy of a drawing for each location, below all the rest."""
        top = self.height
        for number, location in enumerate(locations):
            row, column = divmod(number, ABREAST)
            abreast = min(ABREAST, len(locations) - row * ABREAST)
            x = (2 * column + 1 - abreast) * COLUMN_WIDTH // 2
            self.add(
                drawing, [msgspec.structs.replace(drawing.plates[0], location=location)], x, top + row * drawing.height
            )


@cache
def _drawings() -> dict[str, _Drawing]:
    return msgspec.convert(shipped_toml(__package__, "sheet_figures.toml"), dict[str, _Drawing])


def figure_of(design: Design) -> Figure:
    figure, drawings = Figure(), _drawings()
    locations = [
        each for each in {**design.structure, **design.armor} if design.armor.get(each) or design.structure.get(each)
    ]
    if design.kind == "battle_armor":
        figure.add_rows(drawings["trooper"], locations)
        return figure
    drawing = drawings[design.kind if design.kind != "mech" else "quad" if design.motion == "quad" else "biped"]
    known = {*design.structure, *design.armor} if design.kind == "mech" else locations
    plates = [plate for plate in drawing.plates if plate.location in known]
    figure.add(drawing, plates, under=drawing.running_gear.get(design.motion, ""))
    drawn = {plate.location for plate in figure.plates}
    figure.add_rows(drawings["spare"], [each for each in locations if each not in drawn])
    return figure


def _rows(plate: Plate, pitch: float, top: float, count: int) -> Iterator[list[Point]]:
    """Rows of pips from `top` down, each centred, until there are `count` or the plate is full."""
    while count > 0 and top + pitch <= plate.bottom:
        (left, right), (low_left, low_right) = plate.span(top + 1), plate.span(top + pitch - 1)
        left, right = max(left, low_left), min(right, low_right)
        abreast = min(count, max(int((right - left - 2 * MARGIN) / pitch), 0))
        first = (left + right - (abreast - 1) * pitch) / 2
        yield [(first + place * pitch, top + pitch / 2) for place in range(abreast)]
        count, top = count - abreast, top + pitch


@lru_cache(maxsize=1024)
def pips(plate: Plate, armor: int, structure: int, pitch: float) -> tuple[list[Point], list[Point]] | None:
    """The places of the armor's pips and, below them, of the structure's. None if they don't fit."""
    top = plate.top + LABEL_HEIGHT
    upper = list(_rows(plate, pitch, top, armor))
    lower = list(_rows(plate, pitch, top + len(upper) * pitch + GAP, structure))
    outer, inner = ([pip for row in rows for pip in row] for rows in (upper, lower))
    return (outer, inner) if (len(outer), len(inner)) == (armor, structure) else None


@lru_cache(maxsize=1024)
def widest_pitch(plate: Plate, armor: int, structure: int) -> float | None:
    return next((pitch for pitch in PITCHES if pips.__wrapped__(plate, armor, structure, pitch)), None)


@lru_cache(maxsize=1024)
def centred(plate: Plate, armor: int, structure: int, pitch: float) -> Plate:
    """With its label and pips moved down to the middle, if they fit there."""
    outer, inner = pips(plate, armor, structure, pitch) or ([], [])
    bottom = max((y + pitch / 2 for _, y in (*outer, *inner)), default=plate.top + LABEL_HEIGHT)
    lowered = msgspec.structs.replace(plate, top=plate.top + (plate.bottom - bottom) // 2)
    return lowered if pips(lowered, armor, structure, pitch) else plate
