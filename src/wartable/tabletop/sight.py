"""Line of sight past blocking terrain.

A point is hidden when the line to it from the eye passes through a blocking piece. The view is cut into slices in
which one edge is the nearest, so that what the eye sees of each slice is a triangle, and areas are exact.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import atan2, cos, dist, pi, remainder, sin, sqrt, tau

from wartable.tabletop.bases import corners, reach, spread
from wartable.tabletop.plane import (
    HAIR,
    PLACES,
    SLACK,
    Edge,
    Outline,
    contains,
    crossing,
    gap_to_point,
    near,
    passes_within,
    sides,
    signed_area,
)
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.terrain import layout

GLIMPSE = 1e-6  # a smaller share of a base than this can't be seen
PEEPHOLE = 1e-3  # a line with this much room on both sides shows more than a glimpse


def hidden_share(field: Field, eye: Point, target: Base) -> float:
    """The share of the target's area that blocking pieces hide from the eye, from 0 to 1."""
    shapes = _in_the_way(field, eye, target)
    if not shapes:
        return 0.0
    if any(_screens(shape, eye, target) for shape in shapes):
        return 1.0
    seen = sum(_shares_seen(shapes, eye, target))
    return 1.0 if seen < GLIMPSE else max(0.0, round(1 - seen, PLACES))


def can_see(field: Field, eye: Point, target: Base) -> bool:
    """Whether some part of the target is visible from the eye."""
    centre = target.x, target.y
    for shape in near(layout(field).blocking, eye, centre, PEEPHOLE):
        if passes_within(shape, eye, centre, PEEPHOLE) or contains(shape, *eye):
            return not _screens(shape, eye, target) and hidden_share(field, eye, target) < 1
    return True


def _screens(shape: Outline, eye: Point, target: Base) -> bool:
    """A cheap proof that nothing shows: an unbroken run of edges crosses the whole view, short of the target."""
    x, y = eye
    away, radius = dist(eye, target.centre), reach(target)
    if away <= radius + SLACK:
        return False
    dx, dy = (target.x - x) / away, (target.y - y) / away
    slope = radius / sqrt(away * away - radius * radius)
    entered = 0  # the side on which the run was last outside the view
    for px, py in shape.points * 2:
        forward, across = (px - x) * dx + (py - y) * dy, (px - x) * dy - (py - y) * dx
        if not 0 < forward < away - radius:
            entered = 0
        elif abs(across) > forward * slope:
            side = 1 if across > 0 else -1
            if side == -entered:
                return True
            entered = side
    return False


def _in_the_way(field: Field, eye: Point, target: Base) -> list[Outline]:
    """The pieces that may hide some of the target."""
    centre, margin = (target.x, target.y), reach(target)
    shapes = near(layout(field).blocking, eye, centre, margin)
    return shapes and [shape for shape in shapes if passes_within(shape, eye, centre, margin) or contains(shape, *eye)]


def _shares_seen(shapes: list[Outline], eye: Point, target: Base) -> Iterator[float]:
    """The share of the target that shows in each slice of the view. Angles are headings, in radians."""
    x, y = eye
    edges = [edge for shape in shapes for edge in shape.edges if _depth(edge, eye) > HAIR * HAIR]
    underfoot = [shape for shape in near(shapes, eye, eye, HAIR) if gap_to_point(shape, x, y) < HAIR]
    corners_in_view = [point for shape in shapes for point in shape.points]
    if len(shapes) > 1:
        corners_in_view += filter(None, (crossing(a, b) for a, b in combinations(edges, 2)))
    away, radius = dist(eye, target.centre), reach(target)
    for left, right in pairwise(_cuts(eye, target, corners_in_view)):
        middle = (left + right) / 2
        if right - left < HAIR or any(contains(s, x + SLACK * sin(middle), y + SLACK * cos(middle)) for s in underfoot):
            continue
        edge = _first_edge(edges, eye, middle)
        if edge:
            ends = _on_edge(edge, eye, left), _on_edge(edge, eye, right)
        else:
            far = 2 * (away + radius)
            ends = (x + far * sin(left), y + far * cos(left)), (x + far * sin(right), y + far * cos(right))
        if max(dist(eye, ends[0]), dist(eye, ends[1])) > away - radius:
            yield _share_within([eye, *ends], target)


def _cuts(eye: Point, target: Base, points: list[Point]) -> list[float]:
    """Angles that slice the view of the target at each point, and into right angles at the widest."""
    x, y = eye
    centre = atan2(target.x - x, target.y - y)
    left, right = spread(eye, target)
    angles = [remainder(atan2(px - x, py - y) - centre, tau) for px, py in points]
    if right - left > pi / 2:
        angles += [-pi / 2, 0, pi / 2]
    return [centre + angle for angle in (left, *sorted(a for a in angles if left < a < right), right)]


def _depth(edge: Edge, eye: Point) -> float:
    """The eye's distance outside the edge's line, times the edge's length. Zero if it is on the line."""
    ax, ay, bx, by = edge
    depth = (eye[0] - ax) * (by - ay) - (eye[1] - ay) * (bx - ax)
    return depth if abs(depth) > HAIR * (abs(bx - ax) + abs(by - ay)) / 2 else 0.0


def _first_edge(edges: list[Edge], eye: Point, angle: float) -> Edge | None:
    """The first that a ray from the eye meets, of edges that face the eye."""
    (x, y), dx, dy = eye, sin(angle), cos(angle)
    met = [
        (_range(edge, eye, dx, dy), edge)
        for edge in edges
        if (edge[0] - x) * dy - (edge[1] - y) * dx < 0 <= (edge[2] - x) * dy - (edge[3] - y) * dx
    ]
    return min(met)[1] if met else None


def _range(edge: Edge, eye: Point, dx: float, dy: float) -> float:
    """How far a ray from the eye runs before it meets the edge's line."""
    ax, ay, bx, by = edge
    return _depth(edge, eye) / max(dy * (bx - ax) - dx * (by - ay), HAIR * HAIR)


def _on_edge(edge: Edge, eye: Point, angle: float) -> Point:
    dx, dy = sin(angle), cos(angle)
    inches = _range(edge, eye, dx, dy)
    return eye[0] + inches * dx, eye[1] + inches * dy


def _share_within(triangle: list[Point], target: Base) -> float:
    if target.square:
        for a, b in sides(corners(target)):
            triangle = _right_of(triangle, a, b)
        return abs(signed_area(triangle)) / target.size**2
    radius = target.size / 2
    ring = [((x - target.x) / radius, (y - target.y) / radius) for x, y in triangle]
    return abs(sum(_fan_in_circle(a, b) for a, b in sides(ring))) / pi


def _right_of(ring: list[Point], start: Point, end: Point) -> list[Point]:
    """The part of a convex ring that is to the right of a line."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    kept = []
    for (ax, ay), (bx, by) in sides(ring):
        a, b = (ax - x) * dy - (ay - y) * dx, (bx - x) * dy - (by - y) * dx
        if a > 0:
            kept.append((ax, ay))
        if (a > 0) != (b > 0):
            kept.append((ax + (bx - ax) * a / (a - b), ay + (by - ay) * a / (a - b)))
    return kept


def _fan_in_circle(start: Point, end: Point) -> float:
    """The signed area that the unit circle shares with the triangle from its centre to a segment."""
    length = dist(start, end)
    if length < HAIR:
        return 0.0
    (x, y), dx, dy = start, (end[0] - start[0]) / length, (end[1] - start[1]) / length
    height, first = x * dy - y * dx, x * dx + y * dy
    last = first + length
    half_chord = sqrt(max(0.0, 1 - height * height))
    enters, leaves = min(max(-half_chord, first), last), min(max(half_chord, first), last)
    h = abs(height)
    area = (atan2(enters, h) - atan2(first, h) + h * (leaves - enters) + atan2(last, h) - atan2(leaves, h)) / 2
    return area if height > 0 else -area
