"""Small drawings of mountains, trees and the like, scattered over open country."""

import re
from cmath import rect
from collections import defaultdict
from math import pi, sqrt, tau
from random import Random

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from wartable_games.nachtfalke.rules.geography import NodeType, Terrain
from wartable_games.nachtfalke.web.landscape.shapes import Crowd, grown, numbers, within
from wartable_games.nachtfalke.web.landscape.survey import Site, Survey


class Glyph(Struct, frozen=True):
    radius: float  # of the room that it needs
    strokes: dict[str, str]  # CSS class: path data relative to its centre

    def scaled(self, factor: float) -> "Glyph":
        """Only for glyphs without arcs, whose flags aren't lengths."""
        return Glyph(self.radius * factor, {ink: _scaled(data, factor) for ink, data in self.strokes.items()})


def _scaled(data: str, factor: float) -> str:
    return re.sub(r"\d+", lambda length: str(round(int(length[0]) * factor)), data)


PEAK = Glyph(14.5, {"peak": "m-17 9 7-11 3 1 7-14 6 11 3 0 8 13", "shade": "m0-15 6 11 3 0 8 13-13 2-4-9 2-6z"})
TWIN_PEAK = Glyph(
    14.5, {"peak": "m-17 9 12-22 7 11 5-6 10 17", "shade": "m-5-13 7 11 5-6 10 17-8 1-3-10-2 4 1 7-7 0-4-11z"}
)
PEAKS = (PEAK.scaled(1.3), TWIN_PEAK.scaled(1.1), PEAK, TWIN_PEAK.scaled(0.8), PEAK.scaled(0.65))
FIR = Glyph(6, {"tree": "m0-8 5 12h-4v3h-2v-3h-4z"})
OAK = Glyph(6, {"tree": "m-1 7v-3a5 5 0 1 1 2 0v3z"})
HILL = Glyph(13, {"hill": "m-13 4q11-17 25 0m-8-5-2 4m5-2-1 3"})
DUNE = Glyph(14, {"dune": "m-13 2q6 0 10-4t9-1 7 3m-16 4q5-3 11 0"})
SAND = Glyph(8, {"dune": "m-4 0h1m5-3h1m0 6h1"})
REEDS = Glyph(10, {"marsh": "m-8 3h16m-12 3h8m-4-3v-8m-3 8-2-6m8 6 2-6"})
GRASS = Glyph(11, {"grass": "m-2 2-2-4m4 4v-5m2 5 2-4"})
FIELDS = (
    Glyph(12, {"field": "m-9-8 21 2-3 14-21-2z", "furrow": "m-8-4 17 1m-18 2 17 2m-17 1 16 2"}),
    Glyph(12, {"field": "m-11-7 19-3 3 17-19 3z", "furrow": "m-7-6 2 14m2-15 2 14m2-14 2 14m2-15 2 14"}),
)
# Per terrain: its glyphs, each with how many spots to try around a node.
COVER: dict[Terrain, list[tuple[Glyph, int]]] = {
    Terrain.MOUNTAINS: list(zip(PEAKS, (12, 25, 40, 60, 90), strict=True)),
    Terrain.FOREST: [(OAK, 60), (FIR, 240)],
    Terrain.HILLS: [(HILL, 45), (HILL.scaled(0.75), 60)],
    Terrain.DESERT: [(DUNE, 45), (SAND, 40)],
    Terrain.MARSH: [(REEDS, 90)],
    Terrain.PLAINS: [(GRASS, 26), (OAK, 7)],
    Terrain.COAST: [(SAND, 16), (GRASS, 12)],
}
INKS = ("grass", "dune", "marsh", "field", "furrow", "hill", "tree", "peak", "shade")  # bottom to top


class Canvas:
    """Collects glyphs, keeping them on open ground and off each other."""

    def __init__(self, ground: BaseGeometry) -> None:
        self._ground = ground
        self._room: dict[int, BaseGeometry] = {}
        self._crowd = Crowd(PEAKS[0].radius)
        self.paths: defaultdict[str, str] = defaultdict(str)

    def draw(self, glyph: Glyph, spots: list[complex]) -> None:
        """Draw the glyph at each of the spots where it fits."""
        for spot in within(self._room_for(glyph), spots):
            if self._crowd.add(spot, glyph.radius):
                for ink, data in glyph.strokes.items():
                    self.paths[ink] += f"M{numbers([spot])}{data}"

    def _room_for(self, glyph: Glyph) -> BaseGeometry:
        margin = 6 if glyph.radius < 10 else 13  # only two, since each costs a buffer
        if margin not in self._room:
            self._room[margin] = grown(self._ground, -margin)
        return self._room[margin]


def scatter(survey: Survey, land: BaseGeometry, regions: dict[Terrain, BaseGeometry], random: Random) -> dict[str, str]:
    """Path data by CSS class."""
    taken = shapely.union_all([*survey.footprints, *(road.buffer(4, quad_segs=1) for road in survey.courses)])
    canvas = Canvas(grown(land, -3).difference(taken))
    for site in survey.of_type(NodeType.MOUNTAIN_PASS):
        _raise_ridges(canvas, site)
    for site in survey.of_type(NodeType.PRODUCE_FIELD):
        for field in FIELDS:
            canvas.draw(field, _around(site, 70, 34, random))
    for site in survey.sites.values():
        for glyph, tries in COVER[site.terrain]:
            canvas.draw(glyph, within(regions[site.terrain], _around(site, 115, tries, random)))
    return {ink: canvas.paths[ink] for ink in INKS}


def _raise_ridges(canvas: Canvas, site: Site) -> None:
    """Chains of peaks that lead away from a pass, between its roads."""
    sides = site.gaps()[:3] if len(site.exits) > 1 else [site.gaps()[0] + turn for turn in (-pi / 2, pi / 2)]
    chain = [complex(along, across) for across in (0, -12, 12, -24, 24) for along in range(36, 104, 8)]
    spots = [site.spot + link * rect(1, side) for side in sides for link in chain]
    for peak in PEAKS[1:]:
        canvas.draw(peak, spots)


def _around(site: Site, reach: float, count: int, random: Random) -> list[complex]:
    """Random spots, spread evenly over a disc."""
    return [site.spot + rect(reach * sqrt(random.random()), tau * random.random()) for _ in range(count)]
