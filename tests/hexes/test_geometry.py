"""Hex geometry, against a mapsheet and against shapely."""

import pytest
from shapely import LineString, Polygon, dwithin

from wartable.hexes.arcs import arc, bearing, direction
from wartable.hexes.grid import CORNERS, FACINGS, centre, distance, neighbour, neighbours, rectangle
from wartable.hexes.lines import lines

HAIR = 1e-6


def outline(place):
    x, y = centre(place)
    return Polygon([(x + across, y + down) for across, down in CORNERS])


def test_even_columns_lie_half_a_hex_lower():
    assert neighbours("0305") == ("0304", "0404", "0405", "0306", "0205", "0204")
    assert neighbours("0405") == ("0404", "0505", "0506", "0406", "0306", "0305")


def test_distance_is_the_fewest_steps():
    seen, ring = set(), {"1010"}
    for steps in range(8):
        assert {distance("1010", place) for place in ring} == {steps}
        seen |= ring
        ring = {other for place in ring for other in neighbours(place)} - seen


@pytest.mark.parametrize("start", ["0202", "1107"])
def test_a_line_crosses_every_hex_that_it_touches(start):
    outlines = {place: outline(place) for place in rectangle(18, 18)}
    ends = [place for place in rectangle(17, 17) if "01" not in (place[:2], place[2:]) and place != start]

    for end in ends:
        line = LineString([centre(start), centre(end)])
        touched = dict(zip(outlines, dwithin(line, list(outlines.values()), HAIR), strict=True))
        ways = lines(start, end)

        assert {start, end}.union(*ways) == {place for place in touched if touched[place]}, end
        assert len(ways) == (2 if bearing(start, end) % 60 == 30 else 1)


def test_a_line_along_hexsides_has_a_left_and_a_right():
    assert lines("0305", "0705") == [["0404", "0505", "0604"], ["0405", "0505", "0605"]]


def test_each_neighbour_lies_in_its_direction():
    assert [direction("0405", neighbour("0405", facing)) for facing in FACINGS] == list(FACINGS)


def test_the_rows_that_border_the_front_arc_belong_to_it():
    around = [arc("0505", 2, place) for place in neighbours("0505")]

    assert around == ["left", "front", "front", "front", "right", "rear"]
