"""The mat and its terrain, for tabletop/scenery.html. The SVG is in inches, but its y runs down."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from wartable.tabletop.shapes import Field, Point
from wartable.web.pages import Context

GRID = 6
SPECKS = {"fine": 0.3, "middling": 0.07, "coarse": 0.015}  # to the square inch
MOST_SPECKS = 1_500


def drawn(field: Field, *points: Point) -> str:
    """Points of the table, as the SVG has them."""
    return " ".join(f"{x:.3f} {field.height - y:.3f}" for x, y in points)


def box_round(field: Field, points: Iterable[Point], margin: float) -> str:
    """A box for board.js to bring into view. It never strays far from the table."""
    xs, ys = zip(*points, strict=True)
    left, right = (min(max(x, -2), field.width + 2) for x in (min(xs) - margin, max(xs) + margin))
    low, high = (min(max(y, -2), field.height + 2) for y in (min(ys) - margin, max(ys) + margin))
    return drawn(field, (left, high), (right, low))


@lru_cache(maxsize=16)
def _specks(width: float, height: float) -> dict[str, str]:
    """Stars, or the flock of a mat: a path of dots for each size, the same on every phone."""
    scatter = Random(0)
    return {
        size: "".join(
            f"M{scatter.uniform(0, width):.1f} {scatter.uniform(0, height):.1f}h0"
            for _ in range(round(min(width * height * density, MOST_SPECKS)))
        )
        for size, density in SPECKS.items()
    }


def scenery(field: Field) -> Context:
    woods_first = sorted(field.pieces, key=lambda piece: piece.kind != "woods")
    return {
        "name": field.name,
        "width": f"{field.width:g}",
        "height": f"{field.height:g}",
        "whole": box_round(field, [(0, 0), (field.width, field.height)], 1),
        "grid": GRID,
        "specks": _specks(field.width, field.height),
        "pieces": [(piece.kind, drawn(field, *piece.points)) for piece in woods_first],
    }
