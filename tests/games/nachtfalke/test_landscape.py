"""The landscape under a map: the shipped ones, and whatever a club may draw."""

import re
from importlib.resources import files
from itertools import accumulate, combinations, cycle, pairwise
from math import dist
from statistics import median
from xml.etree import ElementTree

import pytest
import shapely
from msgspec.structs import replace

from wartable_games.nachtfalke.rules.geography import Map, NodeType, Place, Terrain, shipped_maps, why_not_a_map
from wartable_games.nachtfalke.web.landscape import paint


def chain(spots, types=NodeType):
    """One road through all the spots, with every type and terrain in turn."""
    details = zip(spots, cycle(types), cycle(Terrain), strict=False)
    nodes = tuple(Place(f"<Node {n}>", kind, x, y, terrain) for n, ((x, y), kind, terrain) in enumerate(details))
    return Map(nodes, tuple(pairwise(place.name for place in nodes)))


def grid(side):
    return [(x if y % 2 else side - 1 - x, y) for y in range(side) for x in range(side)]


def with_every_route(chart):
    return replace(chart, routes=tuple(combinations((place.name for place in chart.nodes), 2)))


MAPS = {
    **shipped_maps(),
    "two nodes": chain([(0, 0), (1, 0)]),
    "two crossings": chain([(0, 0), (0, 1)], [NodeType.RIVER_CROSSING]),
    "two passes": chain([(0, 0), (1, 1)], [NodeType.MOUNTAIN_PASS]),
    "a straight line": chain([(n, n) for n in range(12)]),
    "huge": chain([(-1e6, -1e6), (1e6, -1e6), (0, 1e6)]),
    "tiny": chain([(0, 0), (5e-324, 0), (0, 1e-323)]),
    "tiny and far off": chain([(9e5 + x / 1e6, -9e5 + y / 1e6) for x, y in grid(3)]),
    "twins": chain([(0, 0), (1e-9, 0), (100, 0), (200, 50), (100, 150)]),
    "a huddle and an outpost": chain([*((x / 1e6, y / 1e6) for x, y in grid(4)), (1e6, 1e6)]),
    "tangled routes": with_every_route(chain(grid(4))),
    "nothing but crossings": chain(grid(5), [NodeType.RIVER_CROSSING]),
    "400 nodes": chain(grid(20)),
}


@pytest.fixture(params=MAPS)
def chart(request):
    assert why_not_a_map(MAPS[request.param]) is None
    return MAPS[request.param]


def painted(chart):
    return paint(chart.nodes, chart.routes)


def dry_land(landscape):
    """The shore as drawn, read back from the picture."""
    picture = ElementTree.fromstring(landscape.svg)
    shift = complex(*map(float, re.findall(r"-?\d+", picture.get("transform"))))
    land = shapely.Polygon()
    for ring in picture.find("defs/path").get("d").split("z")[:-1]:
        values = [float(value) for value in re.findall(r"-?[\d.]+", ring)]
        corners = [shift + spot for spot in accumulate(map(complex, values[::2], values[1::2]))]
        land ^= shapely.Polygon([(spot.real, spot.imag) for spot in corners]).buffer(0)
    return land


def test_the_picture_is_well_formed_and_fit_for_a_strict_csp(chart):
    for element in ElementTree.fromstring(painted(chart).svg).iter():
        assert element.tag in {"g", "defs", "clipPath", "path", "use", "circle"}
        assert "style" not in element.attrib
        assert re.fullmatch(r"[MmlqtahvzHVL\d .-]*", element.get("d", ""))


def test_the_picture_holds_no_text_from_the_map(chart):
    assert not any(place.name in painted(chart).svg for place in chart.nodes)


def test_every_node_has_room_inside_the_view_box(chart):
    landscape = painted(chart)

    assert list(landscape.spots) == [place.name for place in chart.nodes]
    assert all(30 < x < landscape.width - 30 for x, _ in landscape.spots.values())
    assert all(30 < y < landscape.height - 45 for _, y in landscape.spots.values())
    assert min(dist(one, other) for one, other in combinations(landscape.spots.values(), 2)) > 40


@pytest.mark.parametrize("name", shipped_maps())
def test_crossings_are_on_the_water_and_other_nodes_on_land(name):
    landscape = painted(MAPS[name])
    land = dry_land(landscape)

    for place in MAPS[name].nodes:
        marker = shapely.Point(landscape.spots[place.name]).buffer(12)
        assert land.contains(marker) is (place.type is not NodeType.RIVER_CROSSING), place.name


@pytest.mark.parametrize("name", ["continent", "huge", "tiny", "tiny and far off", "a straight line"])
def test_neighbours_are_about_110_units_apart_at_any_scale(name):
    spots = painted(MAPS[name]).spots.values()

    nearest = [min(dist(spot, other) for other in spots if other != spot) for spot in spots]

    assert median(nearest) == pytest.approx(110, abs=2)


def test_a_map_is_always_painted_the_same():
    island = MAPS["island"]

    assert paint.__wrapped__(island.nodes, island.routes) == painted(island)


def test_the_continent_is_light_enough_for_a_phone():
    svg = painted(MAPS["continent"]).svg

    assert len(svg) < 46_000
    assert svg.count("<") < 80


def test_the_style_sheet_knows_every_class():
    css = files("wartable_games.nachtfalke.web").joinpath("static/nachtfalke/landscape.css").read_text(encoding="utf-8")
    picture = ElementTree.fromstring(painted(MAPS["400 nodes"]).svg)

    used = {name for element in picture.iter() for name in element.get("class", "").split()}

    assert used == set(re.findall(r"\.(land-[\w-]+)", css))
