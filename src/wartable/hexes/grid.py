"""Names, neighbours and distance. The grid goes on past a map's edges: a map says which hexes it has."""

from functools import cache
from math import sqrt
from typing import Annotated

from msgspec import Meta

from wartable.hexes.memo import Memo

Hex = Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")]
Facing = Annotated[int, Meta(ge=0, le=5)]

FACINGS = range(6)
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
LONGEST_SIDE = 98  # of a map, so that the hexes round it have names too
HALF_HEIGHT = sqrt(3) / 2  # of a hex whose sides are 1 long
CORNERS = (  # from its centre; the side of each facing runs from that corner to the next
    (-0.5, -HALF_HEIGHT),
    (0.5, -HALF_HEIGHT),
    (1.0, 0.0),
    (0.5, HALF_HEIGHT),
    (-0.5, HALF_HEIGHT),
    (-1.0, 0.0),
)
COLUMN = 1000  # what a step across adds to a hex's number
_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def hex_at(column: int, row: int) -> Hex:
    return f"{column:02}{row:02}"


@cache
def column_and_row(place: Hex) -> tuple[int, int]:
    return int(place[:2]), int(place[2:])


@cache
def coordinates(place: Hex) -> tuple[int, int]:
    """Columns across, and half hexes down. Unlike rows, these can be added and subtracted."""
    column, row = column_and_row(place)
    return column, 2 * row + 1 - column % 2


@cache
def from_coordinates(across: int, down: int) -> Hex:
    return hex_at(across, down // 2)


@cache
def rectangle(width: int, height: int) -> tuple[Hex, ...]:
    """The hexes of a map, row by row."""
    return tuple(hex_at(column, row) for row in range(1, height + 1) for column in range(1, width + 1))


@cache
def neighbours(place: Hex) -> tuple[Hex, ...]:
    """By facing."""
    x, y = coordinates(place)
    return tuple(from_coordinates(x + across, y + down) for across, down in _STEPS)


def neighbour(place: Hex, facing: int) -> Hex:
    return neighbours(place)[facing % 6]


def turned(facing: int, hexsides: int) -> int:
    """Clockwise, or the other way if `hexsides` is negative."""
    return (facing + hexsides) % 6


def opposite(facing: int) -> int:
    return turned(facing, 3)


def offset(start: Hex, end: Hex) -> tuple[int, int]:
    (x, y), (end_x, end_y) = coordinates(start), coordinates(end)
    return end_x - x, end_y - y


@Memo
def numbers(place: Hex) -> int:
    """One hex's number less another's stands for the `offset` between them."""
    across, down = coordinates(place)
    return across * COLUMN + down


def offset_of(difference: int) -> tuple[int, int]:
    across = round(difference / COLUMN)
    return across, difference - across * COLUMN


@Memo
def spans(difference: int) -> int:
    across, down = map(abs, offset_of(difference))
    return max(across, (across + down) // 2)


def distance(start: Hex, end: Hex) -> int:
    return spans[numbers[end] - numbers[start]]


def centre(place: Hex) -> tuple[float, float]:
    """For drawing: sides are 1 long, y runs down, and a map's top left corner is (0, 0)."""
    across, down = coordinates(place)
    return 1.5 * across - 0.5, HALF_HEIGHT * (down - 1)
