"""Paints the land and sea under a campaign map. The colours are in landscape.css."""

from functools import lru_cache
from math import ceil, floor
from random import Random
from zlib import crc32

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from wartable_games.nachtfalke.rules.geography import Place, Terrain
from wartable_games.nachtfalke.web.landscape import glyphs, ground
from wartable_games.nachtfalke.web.landscape.rivers import Watershed
from wartable_games.nachtfalke.web.landscape.shapes import Noise, grown, outline, point, thinned
from wartable_games.nachtfalke.web.landscape.survey import Road, survey

SEA_MARGIN = 12
DEPTHS = (36, 19, 8)  # each contour's distance from the shore
TINT_STEPS = (10, -2, -14)  # translucent layers, which soften a region's edge without a filter
COMPASS_ROOM = 58
STAR = (
    '<path class="land-rose-light" d="M0-36 6-6 36 0 6 6 0 36-6 6-36 0-6-6z"/>'
    '<path class="land-rose-dark" d="M0 0V-36L6-6zM0 0H36L6 6zM0 0V36L-6 6zM0 0H-36L-6-6z"/>'
)


class Landscape(Struct, frozen=True):
    width: int
    height: int
    spots: dict[str, tuple[int, int]]  # by node name
    svg: str  # a fragment for the viewBox "0 0 width height"; holds no text from the map

    def enlarged(self, factor: float) -> "Landscape":
        spots = {name: (round(x * factor), round(y * factor)) for name, (x, y) in self.spots.items()}
        svg = f'<g transform="scale({factor})">{self.svg}</g>'
        return Landscape(ceil(self.width * factor), ceil(self.height * factor), spots, svg)


@lru_cache(maxsize=32)
def paint(places: tuple[Place, ...], routes: tuple[tuple[str, str], ...]) -> Landscape:
    """The same map always gives the same picture. It must have passed `why_not_a_map`."""
    random = Random(len(places))
    noise = Noise(random)
    plan = survey(places, routes, random)
    mainland = ground.mainland(plan, noise, random)
    coast = mainland.union(ground.islets(mainland, noise, random))
    rivers = Watershed(plan, mainland, noise).rivers()
    land = coast.difference(rivers)  # the shallows show through
    regions = ground.regions(plan, noise)
    compass = _compass_spot(coast)
    layers = [
        _shallows(coast),
        _land(land, regions),
        *(_path(ink, data) for ink, data in glyphs.scatter(plan, land, regions, random).items()),
        _roads(plan.roads),
        _compass(compass),
    ]
    left, top, width, height = _frame(coast, compass)
    spots = {name: (int(site.spot.real) - left, int(site.spot.imag) - top) for name, site in plan.sites.items()}
    svg = f'<g class="land-scape" transform="translate({-left} {-top})">{"".join(layers)}</g>'
    return Landscape(width, height, spots, svg)


def _frame(coast: BaseGeometry, compass: complex) -> tuple[int, int, int, int]:
    extent = [coast.envelope.buffer(SEA_MARGIN), point(compass).buffer(COMPASS_ROOM)]
    left, top, right, bottom = shapely.total_bounds(extent)
    return floor(left), floor(top), ceil(right - left), ceil(bottom - top)


def _path(ink: str, data: str) -> str:
    return f'<path class="land-{ink}" d="{data}"/>' if data else ""


def _shallows(coast: BaseGeometry) -> str:
    waters = (thinned(thinned(coast, 3).buffer(depth, quad_segs=5), 0.7) for depth in DEPTHS)
    return "".join(_path("shallows", outline(water, 2)) for water in waters)


def _land(land: BaseGeometry, regions: dict[Terrain, BaseGeometry]) -> str:
    shore = outline(thinned(land, 0.3), 2)
    name = f"land-{crc32(shore.encode()):x}"  # unique, as a page may show several maps
    tints = "".join(
        _path(f"tint land-in-{terrain}", outline(thinned(grown(region, step), 1.5)))
        for terrain, region in regions.items()
        if terrain is not Terrain.PLAINS
        for step in TINT_STEPS
    )
    return (
        f'<defs><path id="{name}" d="{shore}"/>'
        f'<clipPath id="{name}-clip"><use href="#{name}"/></clipPath></defs>'
        f'<use class="land-ground" href="#{name}"/>'
        f'<g clip-path="url(#{name}-clip)">{tints}<use class="land-beach" href="#{name}"/></g>'
        f'<use class="land-shore" href="#{name}"/>'
    )


def _roads(roads: list[Road]) -> str:
    data = "".join(road.path() for road in roads)
    return _path("verge", data) + _path("road", data)


def _compass_spot(coast: BaseGeometry) -> complex:
    """The corner with the most open sea, or just beyond it if the land leaves no room."""
    left, top, right, bottom = coast.bounds
    inset = COMPASS_ROOM - SEA_MARGIN
    corners = [complex(x, y) for x in (left + inset, right - inset) for y in (bottom - inset, top + inset)]
    spot = max(corners, key=lambda corner: coast.distance(point(corner)))
    outward = 8j if spot.imag > (top + bottom) / 2 else -8j
    while coast.distance(point(spot)) < COMPASS_ROOM:
        spot += outward
    return spot


def _compass(centre: complex) -> str:
    return (
        f'<g transform="translate({round(centre.real)} {round(centre.imag) + 8})">'
        '<circle class="land-rose-ring" r="25"/><circle class="land-rose-ring" r="28"/>'
        f'<g transform="rotate(45) scale(.62)">{STAR}</g>{STAR}{_path("north", "M-5-42v-14l10 14v-14")}</g>'
    )
