"""Going towards something: part of a way, places round a base, and the way to an edge."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, hypot, inf

from wartable.tabletop.bases import ahead
from wartable.tabletop.paths import Walk, walk
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.terrain import layout


def part_way(way: Sequence[Point], inches: float) -> Point:
    """Where one is after so many inches of a way, or its end if it is shorter."""
    for start, end in pairwise(way):
        length = dist(start, end)
        if inches < length:
            share = inches / length
            return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        inches -= length
    return way[-1]


def in_contact(base: Base, size: float, heading: float, step: int = 30) -> Iterator[Base]:
    """Places for a round base that touch another: the one at `heading` from it, then ever further round."""
    for turn in (0, *(side * angle for angle in range(step, 180, step) for side in (1, -1)), 180):
        yield Base(*ahead(base.centre, heading + turn, (base.size + size) / 2), 0, size)


def way_to_near_edge(field: Field, base: Base) -> Walk | None:
    """The shortest way to the edge at y = 0. Its last leg runs straight down, from the start or past a corner."""
    radius, best = base.size / 2, None
    corners = {
        x + side * (radius + SLACK) for piece in layout(field).blocking for x, _ in piece.points for side in (1, -1)
    }
    for x in sorted({base.x, *corners}, key=lambda x: (abs(x - base.x), x)):
        limit = best.inches if best else inf
        if hypot(x - base.x, base.y - radius) >= limit:
            break
        way = walk(field, base, (x, radius), limit=limit)
        if way and way.inches < limit:
            best = way
    return best
