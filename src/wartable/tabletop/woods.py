"""Cheap ways through woods. Like light in glass, they bend at the edge."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, hypot, sqrt

from wartable.tabletop.plane import HAIR, SLACK, Edge, Outline, contains, crossing, near
from wartable.tabletop.shapes import Point

ROUNDS = 12
SETTLED = 0.01  # inches; the cost is flat near its least, so it is far closer than this


def turning_places(wood: Outline, ends: Sequence[Point], surcharge: float) -> Iterator[Point]:
    """The wood's corners, and where a walk with an end inside it would best join each edge to skirt along it."""
    yield from wood.points
    slant = 1 / sqrt(surcharge * (2 + surcharge))
    for x, y in ends:
        if not contains(wood, x, y):
            continue
        for ax, ay, bx, by in wood.edges:
            dx, dy = bx - ax, by - ay
            foot, depth = (x - ax) * dx + (y - ay) * dy, (y - ay) * dx - (x - ax) * dy
            for along in (foot - depth * slant, foot + depth * slant):
                share = along / (dx * dx + dy * dy)
                if depth > 0 and 0 < share < 1:
                    yield ax + share * dx, ay + share * dy


def refracted(woods: Sequence[Outline], way: Sequence[Point], surcharge: float) -> list[Point]:
    """The way, with each crossing of a wood's edge slid along that edge to where it costs least."""
    points, edges = [way[0]], {}
    for start, end in pairwise(way):
        for point, edge in _crossings(woods, start, end):
            edges[len(points)] = edge
            points.append(point)
        points.append(end)
    rates = [1 + surcharge * _is_wooded(woods, a, b) for a, b in pairwise(points)]
    for _ in range(ROUNDS):
        before = points.copy()
        for i, edge in edges.items():
            points[i] = _slid(points[i], edge, (points[i - 1], rates[i - 1]), (points[i + 1], rates[i]))
        if max(map(dist, before, points)) < SETTLED:
            break
    return points


def _crossings(woods: Sequence[Outline], start: Point, end: Point) -> list[tuple[Point, Edge]]:
    """Where the leg crosses into or out of the woods, in order."""
    leg, nearby = (*start, *end), near(woods, start, end, 0)
    found = [
        (point, edge)
        for wood in nearby
        for edge in wood.edges
        if (point := crossing(leg, edge))
        and min(dist(start, point), dist(point, end)) > SLACK
        and not any(contains(other, *point) for other in nearby if other is not wood)
    ]
    return sorted(found, key=lambda each: dist(start, each[0]))


def _is_wooded(woods: Sequence[Outline], start: Point, end: Point) -> bool:
    x, y = middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return any(contains(wood, x, y) for wood in near(woods, middle, middle, 0))


def _slid(point: Point, edge: Edge, *legs: tuple[Point, float]) -> Point:
    """One step of Weiszfeld's method along the edge. Each leg is its far end and its cost per inch."""
    ax, ay, bx, by = edge
    dx, dy = bx - ax, by - ay
    along = pull = 0.0
    for (x, y), rate in legs:
        weight = rate / (hypot(x - point[0], y - point[1]) + HAIR)
        along += weight * ((x - ax) * dx + (y - ay) * dy)
        pull += weight
    share = min(1.0, max(0.0, along / pull / (dx * dx + dy * dy)))
    return ax + share * dx, ay + share * dy
