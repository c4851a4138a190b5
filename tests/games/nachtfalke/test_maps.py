"""The shipped maps, against ruling 1."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest
from shapely import LineString, Point

from wartable.engine.hops import hops_from
from wartable_games.nachtfalke.rules.geography import NodeType, shipped_maps, why_not_a_map


@pytest.fixture(params=["island", "continent", "supercontinent"])
def chart(request):
    return shipped_maps()[request.param]


def spots(chart):
    return {place.name: (place.x, place.y) for place in chart.nodes}


def lines(chart):
    return {route: LineString([spots(chart)[end] for end in route]) for route in chart.routes}


def surroundings(chart, name):
    """How many nodes of each type lie at each distance."""
    steps = hops_from([name], chart.neighbours)
    return Counter((steps[place.name], place.type) for place in chart.nodes)


@pytest.mark.parametrize(
    ("name", "nodes", "bases", "hpgs"),
    [("island", 15, 2, 2), ("continent", 37, 6, 3), ("supercontinent", 61, 10, 5)],
)
def test_each_map_has_its_size(name, nodes, bases, hpgs):
    chart = shipped_maps()[name]

    assert len(chart.nodes) == nodes
    assert chart.bases == bases
    assert sum(place.type is NodeType.HPG for place in chart.nodes) == hpgs


def test_it_passes_the_checks_on_a_groups_own_map(chart):
    assert why_not_a_map(chart) is None


def test_it_has_all_nine_node_types(chart):
    assert {place.type for place in chart.nodes} == set(NodeType)


def test_the_capital_is_nifleheim(chart):
    assert [place.type for place in chart.nodes if place.name == "Nifleheim"] == [NodeType.LARGE_CITY]


def test_every_base_is_an_equally_good_start(chart):
    first, *others = (surroundings(chart, place.name) for place in chart.nodes if place.type is NodeType.MILITARY_BASE)

    assert all(other == first for other in others)
    assert first[2, NodeType.MILITARY_BASE] + first[3, NodeType.MILITARY_BASE] > 0


def test_routes_neither_cross_nor_repeat(chart):
    assert len({frozenset(route) for route in chart.routes}) == len(chart.routes)
    assert not any(one.crosses(other) for one, other in combinations(lines(chart).values(), 2))


def test_routes_keep_clear_of_other_nodes(chart):
    for route, line in lines(chart).items():
        assert all(line.distance(Point(spot)) > 60 for name, spot in spots(chart).items() if name not in route)


def test_there_is_room_for_every_label(chart):
    assert min(dist(one, other) for one, other in combinations(spots(chart).values(), 2)) >= 100
    assert max(len(place.name) for place in chart.nodes) <= 11
