"""Round and square bases: distance, contact, arcs and backing up."""

import math
from collections.abc import Callable, Iterable, Sequence
from math import asin, atan2, cos, hypot, radians, remainder, sin

from wartable.tabletop.plane import HAIR, SLACK, rounded
from wartable.tabletop.shapes import Base, Point

MM = 1 / 25.4
CONTACT = 0.05  # things this close are touching
HALF_DIAGONAL = math.sqrt(0.5)
PAST_A_CORNER = 0.71  # times its size: no part of any base is so far from its centre
BACK_UP_STEPS = 128
BACK_UP_HALVINGS = 24
AXES = ((0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0))


def ahead(point: Point, heading: float, inches: float) -> Point:
    dx, dy = direction(heading)
    return point[0] + inches * dx, point[1] + inches * dy


def direction(heading: float) -> Point:
    """One inch along the heading: exact along the table's axes."""
    if heading % 90 == 0:
        return AXES[int(heading // 90) % 4]
    angle = radians(heading)
    return sin(angle), cos(angle)


def heading_to(start: Point, end: Point) -> float:
    """From 0 to under 360."""
    heading = math.degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360
    return heading if heading < 360 else 0.0


def degrees_off(base: Base, point: Point) -> float:
    """From 0 for a point dead ahead to 180 for one right behind."""
    return abs((heading_to(base.centre, point) - base.heading + 180) % 360 - 180)


def corners(base: Base) -> tuple[Point, ...]:
    """Clockwise from the front left. For a round base, those of the square round it."""
    dx, dy = ahead((0, 0), base.heading, base.size / 2)
    x, y = base.x, base.y
    return (
        (x + dx - dy, y + dy + dx),
        (x + dx + dy, y + dy - dx),
        (x - dx + dy, y - dy - dx),
        (x - dx - dy, y - dy + dx),
    )


def reach(base: Base) -> float:
    """From the centre to the furthest point."""
    return base.size * (HALF_DIAGONAL if base.square else 0.5)


def reach_along(base: Base, heading: float) -> float:
    """How far the base extends from its centre along the heading."""
    if not base.square:
        return base.size / 2
    angle = radians(heading - base.heading)
    return base.size / 2 * (abs(sin(angle)) + abs(cos(angle)))


def distance(a: Base, b: Base) -> float:
    """Between the nearest points: 0 when the bases touch or overlap."""
    gap = _gap(a, b) if a.square or b.square else hypot(a.x - b.x, a.y - b.y) - (a.size + b.size) / 2
    return rounded(gap) if gap > 0 else 0.0


def overlaps(a: Base, b: Base) -> bool:
    """More than touching."""
    return _within(a, b, -SLACK)


def touches(a: Base, b: Base) -> bool:
    """In base contact, or overlapping."""
    return _within(a, b, CONTACT + SLACK)


def touched(base: Base, others: Iterable[Base]) -> list[Base]:
    """Those that it touches."""
    x, y, far, found = base.x, base.y, base.size * PAST_A_CORNER + CONTACT, []
    for other in others:
        if hypot(other.x - x, other.y - y) < far + other.size * PAST_A_CORNER and _within(base, other, CONTACT + SLACK):
            found.append(other)
    return found


def in_arc(base: Base, target: Base, degrees: float) -> bool:
    """Whether any part of the target is in the wedge, `degrees` wide in all, about the base's heading."""
    dx, dy = target.x - base.x, target.y - base.y
    off = remainder(atan2(dx, dy) - radians(base.heading), math.tau)
    half = radians(degrees) / 2 + HAIR
    if abs(off) <= half:
        return True
    if hypot(dx, dy) > reach(target) + SLACK and abs(off) - asin(reach(target) / hypot(dx, dy)) > half:
        return False
    left, right = spread(base.centre, target)
    return abs(remainder(off + (left + right) / 2, math.tau)) <= half + (right - left) / 2


def in_front(base: Base, target: Base) -> bool:
    """Whether any part of the target is in the half-plane ahead of the base's back edge."""
    angle = radians(base.heading)
    forward = (target.x - base.x) * sin(angle) + (target.y - base.y) * cos(angle)
    return forward + reach_along(target, base.heading) >= -base.size / 2 - HAIR


def spread(eye: Point, target: Base) -> tuple[float, float]:
    """The target's left and right limits from the eye, in radians clockwise from its centre."""
    x, y = eye
    dx, dy = target.x - x, target.y - y
    if _gap_to_points(target, [eye]) <= HAIR:
        return -math.pi, math.pi
    if not target.square:
        half = asin(target.size / 2 / hypot(dx, dy))
        return -half, half
    angles = [atan2((px - x) * dy - (py - y) * dx, (px - x) * dx + (py - y) * dy) for px, py in corners(target)]
    return min(angles), max(angles)


def back_up(path: Callable[[float], Base], others: Sequence[Base]) -> Base | None:
    """The furthest place from path(0) to path(1) that overlaps none of the others."""
    for step in range(BACK_UP_STEPS, -1, -1):
        place = path(step / BACK_UP_STEPS)
        blocker = next((other for other in others if overlaps(place, other)), None)
        if blocker is None:
            if step == BACK_UP_STEPS:
                return place
            return _close_up(path, others, step / BACK_UP_STEPS, (step + 1) / BACK_UP_STEPS)
        if blocker is not others[0]:  # it will probably block the next step too
            others = [blocker, *(other for other in others if other is not blocker)]
    return None


def _close_up(path: Callable[[float], Base], others: Sequence[Base], clear: float, blocked: float) -> Base:
    """The place of contact between a clear place on the path and a blocked one."""
    first, last = path(clear), path(blocked)
    step = math.dist(first.centre, last.centre) + first.size
    others = [other for other in others if _within(first, other, step)]
    for _ in range(BACK_UP_HALVINGS):
        middle = (clear + blocked) / 2
        place = path(middle)
        if any(_within(place, other, -HAIR) for other in others):
            blocked = middle
        else:
            clear = middle
    return path(clear)


def _within(a: Base, b: Base, gap: float) -> bool:
    apart = hypot(a.x - b.x, a.y - b.y) - gap
    if apart > (a.size + b.size) * PAST_A_CORNER:
        return False
    return apart < (a.size + b.size) / 2 or _gap(a, b) < gap


def _gap(a: Base, b: Base) -> float:
    """The distance between the bases, or minus the depth of their overlap."""
    if a.square and b.square:
        return _gap_between_squares(a, b)
    if a.square:
        return _gap_to_points(a, [b.centre]) - b.size / 2
    if b.square:
        return _gap_to_points(b, [a.centre]) - a.size / 2
    return hypot(a.x - b.x, a.y - b.y) - (a.size + b.size) / 2


def _gap_between_squares(a: Base, b: Base) -> float:
    apart = max(_gap_along_sides(a, b), _gap_along_sides(b, a))
    return apart if apart <= 0 else min(_gap_to_points(a, corners(b)), _gap_to_points(b, corners(a)))


def _gap_along_sides(square: Base, other: Base) -> float:
    """How far the other lies beyond the line of one of the square's sides."""
    angle = radians(square.heading)
    dx, dy, s, c = other.x - square.x, other.y - square.y, sin(angle), cos(angle)
    return max(abs(dx * s + dy * c), abs(dx * c - dy * s)) - square.size / 2 - reach_along(other, square.heading)


def _gap_to_points(base: Base, points: Sequence[Point]) -> float:
    """From the base to the nearest of the points: 0 if one is on it."""
    x, y, half = base.x, base.y, base.size / 2
    if not base.square:
        return max(0.0, min([hypot(px - x, py - y) for px, py in points]) - half)
    angle = radians(base.heading)
    s, c = sin(angle), cos(angle)
    nearest = math.inf
    for px, py in points:
        forward, across = abs((px - x) * s + (py - y) * c) - half, abs((px - x) * c - (py - y) * s) - half
        gap = hypot(forward if forward > 0 else 0, across if across > 0 else 0)
        if gap < nearest:
            nearest = gap
    return nearest
