"""Marked areas of the table: where a force deploys, or an objective."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from msgspec import Struct

from wartable.tabletop.bases import reach_along
from wartable.tabletop.plane import SLACK, Outline, contains, gap_to_point, near, outline, passes_within, sides
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.terrain import layout


class Zone(Struct, frozen=True, cache_hash=True):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def outline(self) -> Outline:
        return _outline(self)

    def inset(self, inches: float) -> "Zone":
        return Zone(self.left + inches, self.bottom + inches, self.right - inches, self.top - inches)

    def nearest(self, point: Point) -> Point:
        return _clamped(point[0], self.left, self.right), _clamped(point[1], self.bottom, self.top)

    def holds(self, base: Base) -> bool:
        """Wholly."""
        margin = reach_along(base, 0) - SLACK
        return (
            self.left + margin <= base.x <= self.right - margin and self.bottom + margin <= base.y <= self.top - margin
        )

    def is_entered(self, way: Sequence[Point], size: float) -> bool:
        """Whether any part of a round base is over the line at any point of its way."""
        shape, radius = _outline(self), size / 2 - SLACK
        if len(way) == 2 and not near((shape,), way[0], way[1], radius):  # the usual case, and quickly told
            return False
        return gap_to_point(shape, *way[-1]) < radius or any(
            passes_within(shape, *leg, radius) for leg in pairwise(way)
        )

    def is_blocked(self, field: Field) -> bool:
        """Whether any blocking piece reaches into it."""
        if not (pieces := near(layout(field).blocking, (self.left, self.bottom), (self.right, self.top), 0)):
            return False
        shape = self.inset(10 * SLACK).outline
        return any(
            contains(piece, *self.centre)
            or contains(shape, *piece.points[0])
            or any(passes_within(piece, *side, SLACK) for side in sides(shape.points))
            for piece in pieces
        )

    def spots(self, size: float, facing: Point, spacing: float) -> Iterator[Point]:
        """Places for a base, in ranks along the longer side, starting from the one nearest to `facing`."""
        room = self.inset(size / 2)
        x, y = room.nearest(facing)
        if self.right - self.left >= self.top - self.bottom:
            for rank in _outward(y, room.bottom, room.top, size + 0.25):
                yield from ((file, rank) for file in _outward(x, room.left, room.right, spacing))
        else:
            for rank in _outward(x, room.left, room.right, size + 0.25):
                yield from ((rank, file) for file in _outward(y, room.bottom, room.top, spacing))


def _clamped(at: float, low: float, high: float) -> float:
    at = low if at < low else at
    return high if at > high else at


@lru_cache
def _outline(zone: Zone) -> Outline:
    return outline([(zone.left, zone.bottom), (zone.right, zone.bottom), (zone.right, zone.top), (zone.left, zone.top)])


def _outward(start: float, low: float, high: float, step: float) -> Iterator[float]:
    for number in range(2 * int((high - low) / step) + 1):
        at = start + step * ((number + 1) // 2) * (-1) ** number
        if low - SLACK <= at <= high + SLACK:
            yield at


class Circle(Struct, frozen=True):
    centre: Point
    radius: float

    def holds(self, base: Base) -> bool:
        """A round base, wholly."""
        return dist(self.centre, base.centre) + base.size / 2 <= self.radius + SLACK

    def overlaps(self, base: Base) -> bool:
        return dist(self.centre, base.centre) - base.size / 2 < self.radius - SLACK
