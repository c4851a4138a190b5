"""Tables to test on, and their shapely twins."""

from math import cos, radians, sin, tau
from typing import Literal

import shapely
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from wartable.tabletop.shapes import Base, Field, Piece, Point

Kind = Literal["blocking", "woods"]
SIDE = 120  # everything stands near the middle, so that it stays on the table when turned
ROUNDNESS = 1e-4  # how far shapely's circles may be from true

examples = settings(
    max_examples=50, derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)


def box(left: float, bottom: float, right: float, top: float, kind: Kind = "blocking") -> Piece:
    return Piece(kind, ((left, bottom), (right, bottom), (right, top), (left, top)))


def table(*pieces: Piece) -> Field:
    return Field("Test", 48, 36, pieces)


def disc(x: float, y: float, heading: float = 0) -> Base:
    return Base(x, y, heading, 2)


def square(x: float, y: float, heading: float = 0) -> Base:
    return Base(x, y, heading, 2, square=True)


def numbers(low: int, high: int) -> st.SearchStrategy[float]:
    """Whole numbers, which line things up exactly, and awkward ones."""
    return st.integers(low, high).map(float) | st.integers(low * 997, high * 997).map(lambda n: n / 997)


points = st.tuples(numbers(52, 68), numbers(52, 68))
headings = st.sampled_from([0.0, 45.0, 90.0, 180.0, 270.0]) | numbers(0, 359)
bases = st.builds(Base, numbers(52, 68), numbers(52, 68), headings, numbers(1, 4), st.booleans())
discs = st.builds(Base, numbers(52, 68), numbers(52, 68), headings, numbers(1, 2))


@st.composite
def pieces(draw: st.DrawFn) -> Piece:
    """A box, or a star that is often concave and runs either way round."""
    kind: Kind = draw(st.sampled_from(["blocking", "woods"]))
    x, y = draw(points)
    if draw(st.booleans()):
        return box(x - 2, y - 2, x + draw(numbers(-1, 4)), y + draw(numbers(-1, 4)), kind)
    spokes = draw(st.lists(numbers(1, 4), min_size=3, max_size=8))
    step = draw(st.sampled_from([tau, -tau])) / len(spokes)
    return Piece(kind, tuple((x + r * cos(0.1 + i * step), y + r * sin(0.1 + i * step)) for i, r in enumerate(spokes)))


fields = st.lists(pieces(), min_size=2, max_size=6).map(lambda drawn: Field("Test", SIDE, SIDE, tuple(drawn)))


class Motion(Struct, frozen=True):
    """Turning everything clockwise about the middle of the table, then shifting it."""

    turn: float
    right: float
    up: float

    def point(self, point: Point) -> Point:
        x, y, s, c = point[0] - SIDE / 2, point[1] - SIDE / 2, sin(radians(self.turn)), cos(radians(self.turn))
        return SIDE / 2 + self.right + x * c + y * s, SIDE / 2 + self.up - x * s + y * c

    def base(self, base: Base) -> Base:
        x, y = self.point(base.centre)
        return replace(base, x=x, y=y, heading=base.heading + self.turn)

    def field(self, field: Field) -> Field:
        return replace(field, pieces=tuple(Piece(p.kind, tuple(map(self.point, p.points))) for p in field.pieces))


motions = st.builds(Motion, numbers(1, 359), numbers(-9, 9), numbers(-9, 9))


def drawn(base: Base) -> BaseGeometry:
    half = base.size / 2
    if not base.square:
        return shapely.Point(base.centre).buffer(half, quad_segs=128)
    return affinity.rotate(shapely.box(base.x - half, base.y - half, base.x + half, base.y + half), -base.heading)


def ground(field: Field, kind: Kind) -> BaseGeometry:
    """All the pieces of one kind, with a speck far away so that there is always something to measure to."""
    polygons = [shapely.Polygon(piece.points) for piece in field.pieces if piece.kind == kind]
    return shapely.union_all([*polygons, shapely.box(-901, -901, -900, -900)])
