"""Segments and polygons, in plain arithmetic."""

from collections.abc import Iterator, Sequence
from math import floor, hypot

from msgspec import Struct

from wartable.tabletop.shapes import Point

PLACES = 6  # measurements are rounded to this many, so that 6.0 inches equals 6.0
PARTS = 10.0**PLACES
SLACK = 1e-6  # an overlap no deeper than this is only a touch
HAIR = 1e-9  # floating-point noise

Edge = tuple[float, float, float, float]  # from x, y to x, y


class Outline(Struct, frozen=True):
    """A polygon that runs anticlockwise, and the box round it."""

    points: tuple[Point, ...]
    edges: tuple[Edge, ...]
    left: float
    bottom: float
    right: float
    top: float


def rounded(amount: float) -> float:
    """To `PLACES`, and much quicker than `round`."""
    return floor(amount * PARTS + 0.5) / PARTS


def outline(points: Sequence[Point]) -> Outline:
    """The outline through points that may run either way round, and may repeat."""
    ring = [point for i, point in enumerate(points) if point != points[i - 1]] or [points[0]]
    if signed_area(ring) < 0:
        ring.reverse()
    edges = tuple((*a, *b) for a, b in sides(ring) if a != b)
    xs, ys = zip(*ring, strict=True)
    return Outline(tuple(ring), edges, min(xs), min(ys), max(xs), max(ys))


def sides(ring: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def signed_area(ring: Sequence[Point]) -> float:
    """Positive when the ring runs anticlockwise."""
    return sum(ax * by - ay * bx for (ax, ay), (bx, by) in sides(ring)) / 2


def near(shapes: Sequence[Outline], start: Point, end: Point, margin: float) -> list[Outline]:
    """The shapes whose boxes come within the margin of the segment's box."""
    (x, y), (to_x, to_y), found = start, end, []
    left, right = (x - margin, to_x + margin) if x < to_x else (to_x - margin, x + margin)
    bottom, top = (y - margin, to_y + margin) if y < to_y else (to_y - margin, y + margin)
    for shape in shapes:
        if shape.left <= right and shape.right >= left and shape.bottom <= top and shape.top >= bottom:
            found.append(shape)
    return found


def contains(shape: Outline, x: float, y: float) -> bool:
    """Whether the point is inside. One on the boundary may go either way."""
    inside = False
    for ax, ay, bx, by in shape.edges:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def nearest_on_segment(start: Point, end: Point, to: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((to[0] - start[0]) * dx + (to[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(max(share, 0), 1)
    return start[0] + share * dx, start[1] + share * dy


def gap_to_edge(edge: Edge, x: float, y: float) -> float:
    ax, ay, bx, by = edge
    dx, dy, x, y = bx - ax, by - ay, x - ax, y - ay
    along = x * dx + y * dy
    if along <= 0:
        return hypot(x, y)
    if along >= dx * dx + dy * dy:
        return hypot(x - dx, y - dy)
    return abs(x * dy - y * dx) / hypot(dx, dy)


def gap_to_point(shape: Outline, x: float, y: float) -> float:
    """How far the point is from the shape: 0 inside it."""
    if not shape.edges:
        return hypot(x - shape.left, y - shape.top)
    return 0.0 if contains(shape, x, y) else min([gap_to_edge(edge, x, y) for edge in shape.edges])


def crossing(edge: Edge, other: Edge) -> Point | None:
    """Where two edges meet, unless they are parallel."""
    ax, ay, bx, by = edge
    cx, cy, dx, dy = other
    ux, uy, vx, vy = bx - ax, by - ay, dx - cx, dy - cy
    turn = ux * vy - uy * vx
    if abs(turn) < HAIR * HAIR:
        return None
    along = ((cx - ax) * vy - (cy - ay) * vx) / turn
    if 0 <= along <= 1 and 0 <= ((cx - ax) * uy - (cy - ay) * ux) / turn <= 1:
        return ax + along * ux, ay + along * uy
    return None


def passes_within(shape: Outline, start: Point, end: Point, margin: float) -> bool:
    """Whether the segment comes closer than the margin to the shape's boundary."""
    (x, y), (to_x, to_y) = start, end
    segment = x, y, to_x, to_y
    if not shape.edges:
        return gap_to_edge(segment, shape.left, shape.top) < margin
    dx, dy = to_x - x, to_y - y
    band = margin * hypot(dx, dy)
    for edge in shape.edges:
        ax, ay, bx, by = edge
        a, b = (ay - y) * dx - (ax - x) * dy, (by - y) * dx - (bx - x) * dy
        if (a > band and b > band) or (a < -band and b < -band):
            continue  # well to one side of the line
        if (
            (abs(a - b) > HAIR and crossing(segment, edge))
            or gap_to_edge(segment, ax, ay) < margin
            or gap_to_edge(edge, x, y) < margin
            or gap_to_edge(edge, to_x, to_y) < margin
        ):
            return True
    return False


def length_inside(shapes: Sequence[Outline], start: Point, end: Point) -> float:
    """How much of the segment is inside the shapes, taken as one. Running along the outside doesn't count."""
    (x, y), (to_x, to_y) = start, end
    length = hypot(to_x - x, to_y - y)
    if length < HAIR or not (shapes := near(shapes, start, end, SLACK)):
        return 0.0
    dx, dy = (to_x - x) / length, (to_y - y) / length
    rings = [[((px - x) * dx + (py - y) * dy, (py - y) * dx - (px - x) * dy) for px, py in s.points] for s in shapes]
    left, right = _spans(rings, HAIR), _spans(rings, -HAIR)
    if not left or not right:
        return 0.0
    # A stretch counts when it is inside on both hands.
    return _covered(left, length) + _covered(right, length) - _covered(left + right, length)


def _spans(rings: list[list[Point]], level: float) -> list[tuple[float, float]]:
    """The stretches of the line y = level that are inside each ring."""
    spans: list[tuple[float, float]] = []
    for ring in rings:
        cuts = []
        ax, ay = ring[-1]
        for bx, by in ring:
            if (ay > level) != (by > level):
                cuts.append(ax + (bx - ax) * (level - ay) / (by - ay))
            ax, ay = bx, by
        if cuts:
            cuts.sort()
            spans += zip(cuts[::2], cuts[1::2], strict=True)
    return spans


def _covered(spans: list[tuple[float, float]], length: float) -> float:
    """How much of 0 to `length` the spans cover."""
    total = reached = 0.0
    for low, high in sorted(spans):
        low, high = (low if low > reached else reached), (high if high < length else length)
        if high > low:
            total, reached = total + high - low, high
    return total
