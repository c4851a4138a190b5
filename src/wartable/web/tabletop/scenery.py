"""The mat and its terrain, for tabletop/scenery.html. The SVG is in inches, but its y runs down."""

from collections.abc import Iterable

from wartable.tabletop.shapes import Field, Point
from wartable.web.pages import Context
from wartable.web.scenery_files import scenery_url
from wartable.web.tabletop.painting import look_of, painting

GRID = 6


def drawn(field: Field, *points: Point) -> str:
    """Points of the table, as the SVG has them."""
    return " ".join(f"{x:.3f} {field.height - y:.3f}" for x, y in points)


def box_round(field: Field, points: Iterable[Point], margin: float) -> str:
    """A box for board.js to bring into view. It never strays far from the table."""
    xs, ys = zip(*points, strict=True)
    left, right = (min(max(x, -2), field.width + 2) for x in (min(xs) - margin, max(xs) + margin))
    low, high = (min(max(y, -2), field.height + 2) for y in (min(ys) - margin, max(ys) + margin))
    return drawn(field, (left, high), (right, low))


def scenery(field: Field, space: bool = False) -> Context:
    ground = "space" if space else field.ground
    woods_first = sorted(field.pieces, key=lambda piece: piece.kind != "woods")
    return {
        "name": field.name,
        "width": f"{field.width:g}",
        "height": f"{field.height:g}",
        "whole": box_round(field, [(0, 0), (field.width, field.height)], 1),
        "grid": GRID,
        "ground": ground,
        "painting": scenery_url(painting, (field, ground)),
        "pieces": [(f"{piece.kind} {look_of(piece)}", drawn(field, *piece.points)) for piece in woods_first],
    }
