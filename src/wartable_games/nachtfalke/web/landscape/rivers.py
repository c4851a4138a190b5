"""A river through every crossing, from a spring to the sea."""

from cmath import phase, rect
from heapq import heappop, heappush
from itertools import count, pairwise
from math import cos, pi

import shapely
from shapely.geometry.base import BaseGeometry

from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.web.landscape.shapes import Noise, Trail, covers, disc, line, point, smoothed
from wartable_games.nachtfalke.web.landscape.survey import Site, Survey

STEP = 18
MOVES = [STEP * move for move in (1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j)]
CLEARANCE = 14  # over half a diagonal step, so that no step jumps a road
BRIDGE_COST = 40
LONGEST_HEADWATER = 12  # steps


class Watershed:
    def __init__(self, survey: Survey, land: BaseGeometry, noise: Noise) -> None:
        self._survey = survey
        self._land = land
        self._noise = noise
        self._obstacles = shapely.STRtree(survey.courses + survey.footprints)
        self._roads = shapely.STRtree(survey.courses)
        # Rivers keep off the roads, and off every node but the crossings.
        nodes = [disc(site.spot, 36) for site in survey.sites.values() if site.type is not NodeType.RIVER_CROSSING]
        self._built_up = shapely.union_all([*shapely.buffer(survey.courses, CLEARANCE, quad_segs=2), *nodes])
        self._costs: dict[complex, float] = {}
        self._wet: set[complex] = set()
        shapely.prepare([land, self._built_up])

    def rivers(self) -> BaseGeometry:
        return shapely.union_all([self._river(site) for site in self._survey.of_type(NodeType.RIVER_CROSSING)])

    def _river(self, site: Site) -> BaseGeometry:
        lower = self._downstream(site.spot)
        outflow = phase(lower[min(2, len(lower) - 1)] - site.spot)
        # All gaps but the one it leaves by, so that the river does cross the road.
        gaps = sorted(site.gaps(), key=lambda gap: cos(gap - outflow))[:-1] or [outflow + pi]
        upper = max((self._upstream(site, gap) for gap in gaps[:2]), key=len)
        bends = [spot + self._meander(spot, site) for spot in (*reversed(upper), site.spot, *lower)]
        return _banks(smoothed(bends))

    def _meander(self, spot: complex, site: Site) -> complex:
        """None at the crossing itself."""
        return 0 if abs(spot - site.spot) < STEP else 11 * self._noise.at(spot, 20)

    def _downstream(self, start: complex) -> list[complex]:
        """The cheapest way over a grid to the sea or an earlier river (Dijkstra)."""
        spot = origin = STEP * complex(round(start.real / STEP), round(start.imag / STEP))
        came_from = {origin: origin}
        tiebreak = count()
        queue = [(0.0, next(tiebreak), origin, origin)]
        while queue:
            cost, _, spot, before = heappop(queue)
            if spot != origin:
                if spot in came_from:
                    continue
                came_from[spot] = before
                if spot in self._wet or self._at_sea(spot):
                    break
            for move in MOVES:
                if (onward := spot + move) not in came_from:
                    heappush(queue, (cost + abs(move) * self._cost(onward), next(tiebreak), onward, spot))
        trail = [spot]
        while (spot := came_from[spot]) != origin:
            trail.append(spot)
        self._wet.update(trail)
        return trail[::-1]

    def _at_sea(self, spot: complex) -> bool:
        """Far enough out that a meander can't bring the mouth back ashore."""
        return not covers(self._land, spot) and self._land.distance(point(spot)) > CLEARANCE

    def _cost(self, spot: complex) -> float:
        if spot not in self._costs:
            self._costs[spot] = 2 + self._noise.at(spot, 45).real + BRIDGE_COST * covers(self._built_up, spot)
        return self._costs[spot]

    def _upstream(self, site: Site, inland: float) -> list[complex]:
        """Through open country, roughly in the direction `inland`, until something is in the way."""
        heading = inland
        trail = [site.spot + rect(1.5 * STEP, heading)]
        for step in range(LONGEST_HEADWATER):
            obstacles = self._obstacles if step > 1 else self._roads  # at first it may pass under the label
            turns = [heading + turn for turn in (0, -0.5, 0.5) if abs(heading + turn - inland) < 1.4]
            room = _distances(obstacles, [trail[-1] + rect(1.5 * STEP, turn) for turn in turns])
            heading = turns[room.index(max(room))]
            spot = trail[-1] + rect(STEP, heading)
            if max(room) < CLEARANCE or not covers(self._land, spot + rect(2 * STEP, heading)):
                break
            trail.append(spot)
        return trail


def _distances(shapes: shapely.STRtree, spots: list[complex]) -> list[float]:
    """From each spot to the nearest of the shapes."""
    points = shapely.points([(spot.real, spot.imag) for spot in spots])
    _, distances = shapes.query_nearest(points, return_distance=True, all_matches=False)
    return list(distances)


def _banks(course: Trail) -> BaseGeometry:
    """The water along a course, a thread at the spring and wide at the mouth."""
    left, right = [], []
    for index, (spot, onward) in enumerate(pairwise(course)):
        share = index / len(course)
        sideways = rect(0.6 + 4.5 * share**0.7 + 9 * share**8, phase(onward - spot) + pi / 2)
        left.append(spot - sideways)
        right.append(spot + sideways)
    return shapely.Polygon(line(left + right[::-1])).buffer(0.3, quad_segs=1)  # the buffer mends tight bends
