"""Where one hex lies, as seen from another."""

from functools import cache
from math import atan2, degrees, sqrt
from typing import Literal

from wartable.hexes.grid import Hex, coordinates, neighbour, numbers, offset_of
from wartable.hexes.memo import Memo

Arc = Literal["front", "left", "right", "rear"]


@cache
def bearing_of(across: int, down: int) -> float:
    """Of an `offset`, in degrees either way from north."""
    return round(degrees(atan2(sqrt(3) * across, -down)), 6)


def bearing(start: Hex, end: Hex, facing: int = 0) -> float:
    """In degrees clockwise from the facing, from 0 up to 360. It is exact along rows of hexes and along hexsides."""
    (x, y), (end_x, end_y) = coordinates(start), coordinates(end)
    return (bearing_of(end_x - x, end_y - y) - 60 * facing) % 360 if start != end else 0


def direction(start: Hex, end: Hex) -> int:
    """The facing that points most nearly at `end`; of two, the one further clockwise."""
    return _directions[numbers[end] - numbers[start]]


@Memo
def _directions(difference: int) -> int:
    return int(bearing_of(*offset_of(difference)) % 360 + 30) // 60 % 6 if difference else 0


def toward(start: Hex, end: Hex) -> list[Hex]:
    """The one or two neighbours of `start` that are a hex nearer to `end`."""
    facing, past = divmod(bearing(start, end), 60)
    first = neighbour(start, int(facing))
    return [first, neighbour(start, int(facing) + 1)] if past else [first]


def arc(start: Hex, facing: int, end: Hex, front: int = 60, sides: int = 120) -> Arc:
    """The front reaches `front` degrees each way, and the sides on to `sides`. A border is in the arc ahead of it."""
    return arc_at(bearing(start, end, facing), front, sides)


def arc_at(angle: float, front: int = 60, sides: int = 120) -> Arc:
    """Of what lies so many degrees clockwise from the facing."""
    angle %= 360
    if angle <= front or angle >= 360 - front:
        return "front"
    if sides < angle < 360 - sides:
        return "rear"
    return "right" if angle < 180 else "left"
