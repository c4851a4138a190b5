"""Moving over the table. A moving base is taken as round."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, hypot, inf

from msgspec import Struct

from wartable.tabletop.bases import ahead, direction, overlaps
from wartable.tabletop.plane import (
    HAIR,
    SLACK,
    Outline,
    gap_to_point,
    length_inside,
    near,
    passes_within,
    rounded,
)
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.terrain import Layout, is_clear, layout, on_table
from wartable.tabletop.walls import GLANCING, Stop, Wall, close_to, run_to_corner, run_to_face, stops_round, walls_along
from wartable.tabletop.woods import refracted, turning_places

BENDING_SAVES = 0.25  # allowance for what bending at woods takes off a cost, per unit of surcharge
WALKS_KEPT = 64  # a move is measured when it is chosen, when it is checked and when it is made


class Walk(Struct, frozen=True, gc=False):
    points: tuple[Point, ...]  # of the base's centre, from start to end
    inches: float
    cost: float


def walk(
    field: Field,
    base: Base,
    to: Point,
    woods_surcharge: float = 0,
    obstacles: Sequence[Base] = (),
    limit: float = inf,
) -> Walk | None:
    """The cheapest way to a clear place, round blocking pieces and obstacles and staying on the table.

    Each inch in woods costs the surcharge on top. If no way is within the limit, the answer is a dearer one or None.
    """
    return _walk(layout(field), base, (to[0], to[1]), woods_surcharge, tuple(obstacles), limit)


def measure_walk(
    laid: Layout, base: Base, to: Point, surcharge: float, obstacles: tuple[Base, ...], limit: float
) -> Walk | None:
    """What `walk` gives, for a caller that keeps its own answers."""
    end = Base(to[0], to[1], base.heading, base.size)
    if not on_table(laid.field, end):
        return None
    start, radius = (base.x, base.y), base.size / 2
    others = close_to(obstacles, start, to, radius)
    if not (others or near(laid.blocking + laid.woods if surcharge > 0 else laid.blocking, start, to, radius)):
        inches = rounded(dist(start, to))
        return Walk((start, to), inches, inches)
    if not is_clear(laid.field, end) or any(overlaps(end, other) for other in others):
        return None
    return _Trip(laid.field, base, to, surcharge, obstacles).cheapest(limit)


_walk = lru_cache(maxsize=WALKS_KEPT)(measure_walk)


def slide(field: Field, base: Base, heading: float, inches: float, obstacles: Sequence[Base] = ()) -> Base:
    """Straight on with the same facing, as far as blocking terrain, an obstacle or the table's edge allows."""
    if inches < 0:
        heading, inches = heading + 180, -inches
    start, radius, (dx, dy) = base.centre, base.size / 2, direction(heading)
    inches = _run_to_edge(base.x, dx, inches, radius, field.width - radius)
    inches = _run_to_edge(base.y, dy, inches, radius, field.height - radius)
    for wall in walls_along(field, obstacles, radius, start, ahead(start, heading, inches)):
        inches = min(inches, run_to_corner(wall, start, dx, dy), run_to_face(wall, start, dx, dy))
    return Base(base.x + inches * dx, base.y + inches * dy, base.heading, base.size, base.square)


def _run_to_edge(at: float, speed: float, inches: float, low: float, high: float) -> float:
    """How much of a run keeps one coordinate between its bounds."""
    if abs(speed) < HAIR:
        return inches
    return max(0.0, min(inches, ((high if speed > 0 else low) - at) / speed))


class _Trip:
    """An A* search over straight legs between stops.

    A wall or a wood gets its stops only once a leg runs into it, and a leg is measured only when it is the most
    promising, so the work depends on what is in the way and not on the size of the table.
    """

    def __init__(self, field: Field, base: Base, end: Point, surcharge: float, obstacles: Sequence[Base]) -> None:
        self.field, self.obstacles, self.radius = field, obstacles, base.size / 2
        self.start, self.end, self.surcharge = base.centre, end, surcharge
        self.woods = layout(field).woods if surcharge > 0 else ()
        self.met: set[tuple[Point, ...]] = set()
        self.stops = [Stop(self.start), Stop(end)]
        self.reached: dict[int, tuple[float, int]] = {0: (0.0, 0)}  # by stop: the cost, and the stop before
        self.queue: list[tuple[float, int, int, float | None]] = []  # estimate, to, from, cost once measured
        self.bound = inf

    def cheapest(self, limit: float) -> Walk | None:
        best = None
        if self._wall_across(self.start, self.end) is None:
            best = self._measure([self.start, self.end])
            if best.cost <= best.inches or best.inches > limit:
                return best
            best = self._improved(best)
        elif dist(self.start, self.end) >= limit - HAIR:
            return None  # any way round is longer
        if near(self.woods, self.start, self.end, limit / 2):
            limit *= 1 + self.surcharge * BENDING_SAVES  # the search finds ways before they are bent
        self.bound = min(best.cost - SLACK if best else inf, limit + SLACK)
        points = self._search()
        return self._improved(self._measure(points)) if points else best

    def _improved(self, way: Walk) -> Walk:
        """The way bent at the edges of woods, if that is legal and cheaper."""
        if way.cost <= way.inches:
            return way
        points = refracted(self.woods, way.points, self.surcharge)
        bent = self._measure(points)
        if bent.cost >= way.cost or not all(map(self._is_on_table, points[1:])):
            return way
        return way if any(self._wall_across(*leg) for leg in pairwise(points)) else bent

    def _search(self) -> list[Point] | None:
        self._offer(0, 1)
        while self.queue:
            _, there, here, cost = heappop(self.queue)
            if there in self.reached:
                continue
            if cost is None:
                self._try(here, there)
                continue
            self.reached[there] = cost, here
            if there == 1:
                return self._way_to(there)
            self._offer(there, 1)
        return None

    def _offer(self, here: int, first: int) -> None:
        """Queue the legs from a reached stop to the stops from `first` on, at the least that they could cost."""
        spent, stop = self.reached[here][0], self.stops[here]
        (x, y), (out_x, out_y) = stop.point, stop.out
        for there, other in enumerate(self.stops[first:], first):
            point = other.point
            dx, dy = point[0] - x, point[1] - y
            inches = hypot(dx, dy)
            if inches > stop.short_step and abs(dx * out_x + dy * out_y) > GLANCING * inches:
                continue
            if inches > other.short_step and abs(dx * other.out[0] + dy * other.out[1]) > GLANCING * inches:
                continue
            estimate = spent + inches + dist(point, self.end)
            if estimate <= self.bound and there not in self.reached:
                heappush(self.queue, (estimate, there, here, None))

    def _try(self, here: int, there: int) -> None:
        """Queue a leg at its true cost if it is legal, and look for ways round whatever it runs into."""
        start, end = self.stops[here].point, self.stops[there].point
        if wall := self._wall_across(start, end):
            self._meet(wall.shape, stops_round(wall, self.start))
            return
        cost = self.reached[here][0] + dist(start, end)
        if self.woods and (in_woods := length_inside(self.woods, start, end)) > SLACK:
            cost += self.surcharge * in_woods
            for wood in near(self.woods, start, end, 0):
                self._meet(wood, map(Stop, turning_places(wood, (self.start, self.end), self.surcharge)))
        estimate = cost + dist(end, self.end)
        if estimate <= self.bound:
            heappush(self.queue, (estimate, there, here, cost))

    def _meet(self, shape: Outline, stops: Iterator[Stop]) -> None:
        if shape.points in self.met:
            return
        self.met.add(shape.points)
        first = len(self.stops)
        self.stops += [stop for stop in stops if self._is_worth_a_visit(stop.point)]
        for here in self.reached:
            self._offer(here, first)

    def _is_worth_a_visit(self, point: Point) -> bool:
        return dist(self.start, point) + dist(point, self.end) <= self.bound and self._is_on_table(point)

    def _is_on_table(self, point: Point) -> bool:
        margin = self.radius - SLACK
        return margin <= point[0] <= self.field.width - margin and margin <= point[1] <= self.field.height - margin

    def _wall_across(self, start: Point, end: Point) -> Wall | None:
        """A wall that bars the leg. A base that set off overlapping one may go no deeper into it."""
        for wall in walls_along(self.field, self.obstacles, self.radius, start, end):
            if passes_within(wall.shape, start, end, wall.clearance - SLACK):
                gap = gap_to_point(wall.shape, *self.start)
                if gap >= wall.clearance or (gap > SLACK and passes_within(wall.shape, start, end, gap - SLACK)):
                    return wall
        return None

    def _way_to(self, stop: int) -> list[Point]:
        way = [stop]
        while way[-1]:
            way.append(self.reached[way[-1]][1])
        return [self.stops[stop].point for stop in reversed(way)]

    def _measure(self, points: Sequence[Point]) -> Walk:
        inches = in_woods = 0.0
        for start, end in pairwise(points):
            inches += dist(start, end)
            in_woods += length_inside(self.woods, start, end) if self.woods else 0
        return Walk(tuple(points), rounded(inches), rounded(inches + self.surcharge * in_woods))
