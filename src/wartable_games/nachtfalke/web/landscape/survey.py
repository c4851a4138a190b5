"""Where the nodes and roads lie on the picture."""

from cmath import phase, rect
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, pairwise
from math import sqrt, tau
from random import Random
from statistics import median

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from wartable_games.nachtfalke.rules.geography import NodeType, Place, Terrain
from wartable_games.nachtfalke.web.landscape.shapes import Crowd, line, numbers

SPACING = 110  # from a typical node to its nearest neighbour
LONGEST_SIDE = 8000
ROAD_BUDGET = 180_000  # total length; enough for 400 evenly spread nodes whose routes don't cross
ELBOW_ROOM = 32  # a marker's radius, and enough beyond it to show a road
MARKER_AND_UNITS = (-12 + 24j, -24 + 9j, -24 - 9j, -10 - 24j, 16 - 32j, 34 - 28j, 34 - 8j, 24 + 9j, 12 + 24j)
GOLDEN_ANGLE = 2.39996


class Site(Struct, frozen=True):
    type: NodeType
    terrain: Terrain
    spot: complex
    letters: int  # in its label
    exits: tuple[float, ...]  # the angles at which roads leave, ascending

    def gaps(self) -> list[float]:
        """The directions halfway between its roads, widest gap first."""
        exits = self.exits or (0.0,)
        gaps = sorted(pairwise((*exits, exits[0] + tau)), key=lambda gap: gap[0] - gap[1])
        return [(start + end) / 2 for start, end in gaps]

    def footprint(self) -> BaseGeometry:
        """What the page draws here: a marker, a label below it and units at its upper right."""
        half = min(max(4 * self.letters + 2, 16), 60)
        label = (half + 24j, half + 43j, -half + 43j, -half + 24j)
        return shapely.Polygon(line([self.spot + corner for corner in (*MARKER_AND_UNITS, *label)]))


class Road(Struct, frozen=True):
    """A quadratic curve."""

    start: complex
    bend: complex
    end: complex

    def course(self) -> shapely.LineString:
        shares = (0, 0.25, 0.5, 0.75, 1)
        return line([(1 - t) ** 2 * self.start + 2 * t * (1 - t) * self.bend + t**2 * self.end for t in shares])

    def path(self) -> str:
        return f"M{numbers([self.start])}q{numbers([self.bend - self.start, self.end - self.start])}"


class Survey(Struct, frozen=True):
    sites: dict[str, Site]
    roads: list[Road]
    courses: list[BaseGeometry]
    footprints: list[BaseGeometry]

    def of_type(self, node_type: NodeType) -> list[Site]:
        return [site for site in self.sites.values() if site.type is node_type]


def survey(places: Sequence[Place], routes: Sequence[tuple[str, str]], random: Random) -> Survey:
    spots = dict(zip((place.name for place in places), _spread(_rescaled(places)), strict=True))
    pairs = sorted({(min(route), max(route)) for route in routes})
    roads = [_road(spots[start], spots[end], random) for start, end in pairs]
    sites = {place.name: _site(place, spots[place.name], roads) for place in places}
    return Survey(sites, roads, _courses(roads), [site.footprint() for site in sites.values()])


def _rescaled(places: Sequence[Place]) -> list[complex]:
    corner = complex(min(place.x for place in places), min(place.y for place in places))
    spots = [complex(place.x, place.y) - corner for place in places]
    side = max(max(spot.real, spot.imag) for spot in spots)
    spots = [spot / side for spot in spots]
    typical = median(sorted(abs(spot - other) for other in spots)[1] for spot in spots)
    scale = SPACING / max(typical, SPACING / LONGEST_SIDE)
    return [spot * scale for spot in spots]


def _spread(spots: list[complex]) -> list[complex]:
    """Whole-number spots, nudged aside where one marker would hide another."""
    crowd = Crowd(ELBOW_ROOM)
    return [next(near for near in _spiral(spot) if crowd.add(near, ELBOW_ROOM)) for spot in spots]


def _spiral(centre: complex) -> Iterator[complex]:
    for turn in count():
        spot = centre + rect(ELBOW_ROOM * sqrt(turn), GOLDEN_ANGLE * turn)
        yield complex(round(spot.real), round(spot.imag))


def _road(start: complex, end: complex, random: Random) -> Road:
    sideways = rect(min(abs(end - start), 160), phase(end - start) + tau / 4)
    return Road(start, (start + end) / 2 + sideways * random.choice((-1, 1)) * random.uniform(0.06, 0.15), end)


def _courses(roads: list[Road]) -> list[BaseGeometry]:
    """The roads that shape the scenery. Of a vast tangle, which would take minutes, only the shortest."""
    courses = sorted((road.course() for road in roads), key=lambda course: course.length)
    totals = accumulate(course.length for course in courses)
    return [course for course, total in zip(courses, totals, strict=True) if total <= ROAD_BUDGET]


def _site(place: Place, spot: complex, roads: list[Road]) -> Site:
    exits = sorted(phase(road.bend - spot) for road in roads if spot in (road.start, road.end))
    return Site(place.type, place.terrain, spot, len(place.name), tuple(exits))
