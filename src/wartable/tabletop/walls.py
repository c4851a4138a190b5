"""What a moving base has to keep clear of, how far it gets before it meets one, and where it can turn to go round."""

from collections.abc import Iterator, Sequence
from math import atan2, ceil, cos, hypot, inf, pi, remainder, sin, sqrt, tau

from msgspec import Struct

from wartable.tabletop.bases import corners, reach
from wartable.tabletop.plane import (
    HAIR,
    SLACK,
    Outline,
    gap_to_edge,
    gap_to_point,
    near,
    outline,
)
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.terrain import layout

BEND = pi / 6  # a way round a corner is made of straight legs that turn by this much at most
GLANCING = sin(BEND / 2) + SLACK


class Wall(Struct, frozen=True, gc=False):
    """A shape, and how far the moving base's centre must keep from it. A round base's shape is a point."""

    shape: Outline
    clearance: float


class Stop(Struct, frozen=True, gc=False):
    """A place where a walk may turn.

    A taut way only glances off a wall, so legs that meet a stop beside one steeply aren't tried, except short steps
    from or to a place in contact with the wall.
    """

    point: Point
    out: Point = (0.0, 0.0)  # away from the wall
    short_step: float = 0.0


def run_to_corner(wall: Wall, start: Point, dx: float, dy: float) -> float:
    (x, y), run = start, inf
    for px, py in wall.shape.points:
        forward, across = (px - x) * dx + (py - y) * dy, abs((px - x) * dy - (py - y) * dx)
        if forward > HAIR and across < wall.clearance - HAIR:
            run = min(run, max(0.0, forward - sqrt(wall.clearance**2 - across**2)))
    return run


def run_to_face(wall: Wall, start: Point, dx: float, dy: float) -> float:
    (x, y), run = start, inf
    for ax, ay, bx, by in wall.shape.edges:
        length = hypot(bx - ax, by - ay)
        ux, uy = (bx - ax) / length, (by - ay) / length
        outside, closing = (x - ax) * uy - (y - ay) * ux, dy * ux - dx * uy
        if outside >= 0 and closing > HAIR:
            inches = max(0.0, (outside - wall.clearance) / closing)
            if 0 <= (x + inches * dx - ax) * ux + (y + inches * dy - ay) * uy <= length:
                run = min(run, inches)
    return run


def close_to(bases: Sequence[Base], start: Point, end: Point, margin: float) -> list[Base]:
    """The bases that come closer than the margin to the segment. A square one counts as the circle round it."""
    (x, y), (to_x, to_y), found = start, end, []
    left, right = (x - margin, to_x + margin) if x < to_x else (to_x - margin, x + margin)
    bottom, top = (y - margin, to_y + margin) if y < to_y else (to_y - margin, y + margin)
    for base in bases:
        size = base.size
        if (
            bottom - size < base.y < top + size
            and left - size < base.x < right + size
            and gap_to_edge((x, y, to_x, to_y), base.x, base.y) < margin + reach(base) - HAIR
        ):
            found.append(base)
    return found


def walls_along(field: Field, obstacles: Sequence[Base], radius: float, start: Point, end: Point) -> Iterator[Wall]:
    """Whatever may be in the way of a straight move."""
    for shape in near(layout(field).blocking, start, end, radius):
        yield Wall(shape, radius)
    for other in close_to(obstacles, start, end, radius):
        if other.square:
            yield Wall(outline(corners(other)), radius)
        else:
            x, y = other.centre
            yield Wall(Outline(((x, y),), (), x, y, x, y), radius + other.size / 2)


def stops_round(wall: Wall, start: Point) -> Iterator[Stop]:
    """The corners of a polygon that just holds the wall and its clearance."""
    edges = wall.shape.edges
    wedged = gap_to_point(wall.shape, *start) < wall.clearance - SLACK
    short_step = inf if wedged else wall.clearance * BEND
    if not edges:
        x, y = wall.shape.points[0]
        yield from _stops_on_arc((x, y), wall.clearance, atan2(start[1] - y, start[0] - x), tau, short_step)
    outwards = [atan2(ax - bx, by - ay) for ax, ay, bx, by in edges]
    for i, edge in enumerate(edges):
        turn = remainder(outwards[i] - outwards[i - 1], tau)
        if turn > SLACK:
            yield from _stops_on_arc(edge[:2], wall.clearance, outwards[i - 1], turn, short_step)


def _stops_on_arc(centre: Point, radius: float, first: float, turn: float, short_step: float) -> Iterator[Stop]:
    count = ceil(turn / BEND - HAIR)
    step = turn / count
    radius /= cos(step / 2)
    for i in range(count):
        angle = first + (i + 0.5) * step
        dx, dy = cos(angle), sin(angle)
        yield Stop((centre[0] + radius * dx, centre[1] + radius * dy), (dx, dy), short_step)
