"""Where a base stands among the terrain."""

from functools import lru_cache
from itertools import combinations
from typing import Literal

from msgspec import Struct

from wartable.tabletop.bases import CONTACT, corners, reach, reach_along
from wartable.tabletop.plane import (
    HAIR,
    SLACK,
    Outline,
    contains,
    crossing,
    gap_to_edge,
    gap_to_point,
    length_inside,
    near,
    outline,
    passes_within,
    rounded,
    sides,
    signed_area,
)
from wartable.tabletop.shapes import Base, Field, Piece, Point

FIELDS_KEPT = 64
PLACES_KEPT = 256  # a unit that stands still is asked about again and again


class Layout(Struct, frozen=True, eq=False):
    """A field, ready for measuring. It equals only itself, so that it is a cheap key for what has been measured."""

    field: Field
    blocking: tuple[Outline, ...]
    woods: tuple[Outline, ...]


# Each entry holds its field, so that no other object can take the id.
_by_identity: dict[int, tuple[Field, Layout]] = {}


def layout(field: Field) -> Layout:
    try:
        return _by_identity[id(field)][1]
    except KeyError:
        if len(_by_identity) >= FIELDS_KEPT:
            _by_identity.clear()
        known = _by_identity[id(field)] = field, _lay_out(field)
        return known[1]


@lru_cache(maxsize=FIELDS_KEPT)
def _lay_out(field: Field) -> Layout:
    return Layout(
        field,
        blocking=tuple(outline(piece.points) for piece in field.pieces if piece.kind == "blocking"),
        woods=tuple(outline(piece.points) for piece in field.pieces if piece.kind == "woods"),
    )


def why_not_a_field(field: Field) -> str | None:
    """What is wrong with the first piece that can't be played on."""
    for number, piece in enumerate(field.pieces, start=1):
        if fault := _fault(field, piece):
            return f"Piece {number} ({piece.kind}) {fault}."
    return None


def _fault(field: Field, piece: Piece) -> str | None:
    for x, y in piece.points:
        if not (0 <= x <= field.width and 0 <= y <= field.height):
            return f"has a corner off the {field.width:g} by {field.height:g} inch table, at ({x:g}, {y:g})"
    shape = outline(piece.points)
    if not _is_flat(shape) and _crosses_itself(shape):
        return "crosses itself"
    if abs(signed_area(shape.points)) < SLACK:
        return "has no area"
    return None


def _is_flat(shape: Outline) -> bool:
    """Whether all its corners are in a line."""
    return all(abs(signed_area([shape.points[0], a, b])) < HAIR for a, b in sides(shape.points))


def _crosses_itself(shape: Outline) -> bool:
    """Whether two edges that aren't neighbours cross or touch."""
    return any(
        crossing(a, b) or gap_to_edge(a, b[0], b[1]) < HAIR or gap_to_edge(b, a[0], a[1]) < HAIR
        for (i, a), (j, b) in combinations(enumerate(shape.edges), 2)
        if 1 < j - i < len(shape.edges) - 1
    )


def on_table(field: Field, base: Base) -> bool:
    """Wholly on it."""
    margin = (reach_along(base, 0) if base.square else base.size / 2) - SLACK
    return margin <= base.x <= field.width - margin and margin <= base.y <= field.height - margin


def is_clear(field: Field, base: Base) -> bool:
    """Whether the base overlaps no blocking piece. It may touch one."""
    x, y, size = base.x, base.y, base.size
    for shape in layout(field).blocking:
        is_near = shape.left - size < x < shape.right + size and shape.bottom - size < y < shape.top + size
        if is_near and _meets((shape,), Base(x, y, base.heading, size - 2 * SLACK, base.square), HAIR):
            return False
    return True


def touching(field: Field, base: Base, kind: Literal["blocking", "woods"]) -> bool:
    """Whether any part of the base is on a piece of that kind, or in contact with one."""
    return _touching(layout(field), base, kind)


@lru_cache(maxsize=PLACES_KEPT)
def _touching(pieces: Layout, base: Base, kind: str) -> bool:
    return _meets(pieces.woods if kind == "woods" else pieces.blocking, base, CONTACT + SLACK)


def woods_between(field: Field, start: Point, end: Point) -> float:
    """Inches of the segment in woods. Overlapping woods count once, and skirting an edge doesn't count."""
    inches = length_inside(layout(field).woods, start, end)
    return rounded(inches) if inches > 0 else 0.0


def _meets(shapes: tuple[Outline, ...], base: Base, margin: float) -> bool:
    """Whether the base is closer than the margin to any of the shapes."""
    x, y = centre = base.x, base.y
    for shape in near(shapes, centre, centre, reach(base) + margin):
        if gap_to_point(shape, x, y) < base.size / 2 + margin:
            return True
        if base.square and _meets_square(shape, outline(corners(base)), margin):
            return True
    return False


def _meets_square(shape: Outline, square: Outline, margin: float) -> bool:
    return contains(square, *shape.points[0]) or any(
        passes_within(shape, a, b, margin) for a, b in sides(square.points)
    )
