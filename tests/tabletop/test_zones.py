"""Zones, and going towards things. shapely gives a second opinion."""

from math import dist

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.tabletop.tables import ROUNDNESS, box, disc, discs, drawn, examples, fields, ground, numbers, points, table
from wartable import Refused
from wartable.tabletop.approach import in_contact, part_way, way_to_near_edge
from wartable.tabletop.companion import why_no_call, why_not_placed
from wartable.tabletop.fields import chosen_field, shipped_fields
from wartable.tabletop.shapes import Base
from wartable.tabletop.terrain import why_not_a_field
from wartable.tabletop.zones import Circle, Zone

YARD = Zone(10, 10, 16, 14)

zones = st.builds(Zone, numbers(52, 58), numbers(52, 58), numbers(60, 68), numbers(60, 68))
ways = st.lists(points, min_size=2, max_size=4)


def area(zone):
    return shapely.box(zone.left, zone.bottom, zone.right, zone.top)


def test_a_base_on_the_line_is_held_from_inside_and_hasnt_entered_from_outside():
    assert YARD.holds(disc(11, 13))
    assert not YARD.holds(disc(10.99, 13))
    assert not YARD.is_entered([(0, 9), (30, 9)], 2)
    assert YARD.is_entered([(0, 9.01), (30, 9.01)], 2)


@examples
@given(zones, discs)
def test_holding_agrees_with_shapely(zone, base):
    assert zone.holds(base) == area(zone).buffer(ROUNDNESS).contains(drawn(base))


@examples
@given(zones, ways, numbers(1, 4))
def test_entering_agrees_with_shapely(zone, way, size):
    gap = area(zone).distance(shapely.LineString(way)) - size / 2
    assume(abs(gap) > ROUNDNESS)

    assert zone.is_entered(way, size) == (gap < 0)


@examples
@given(zones, fields)
def test_being_blocked_agrees_with_shapely(zone, field):
    assert zone.is_blocked(field) == area(zone).buffer(-ROUNDNESS).intersects(ground(field, "blocking"))


@pytest.mark.parametrize(
    ("piece", "blocked"),
    [(box(0, 0, 30, 30), True), (box(11, 11, 12, 12), True), (box(11, 0, 12, 30), True), (box(0, 0, 10, 30), False)],
)
def test_a_piece_blocks_from_around_within_or_across_but_not_from_alongside(piece, blocked):
    assert YARD.is_blocked(table(piece)) == blocked


@examples
@given(zones, points, numbers(1, 2))
def test_spots_are_inside_and_apart_and_start_nearest(zone, facing, size):
    spots = list(zone.spots(size, facing, size))
    room = area(zone.inset(size / 2))

    assert all(zone.holds(Base(*spot, 0, size)) for spot in spots)
    assert all(dist(spots[0], spot) > size - ROUNDNESS for spot in spots[1:])
    assert dist(spots[0], facing) <= room.distance(shapely.Point(facing)) + ROUNDNESS


def test_spots_fill_a_rank_from_either_end_and_a_base_too_large_has_none():
    assert [x for x, y in YARD.spots(2, (0, 0), 2) if y == 11] == [11, 13, 15]
    assert not list(YARD.spots(4.1, (0, 0), 2))


def test_a_circle_holds_up_to_its_rim_and_isnt_overlapped_by_a_touch():
    circle = Circle((20, 20), 6)

    assert [circle.holds(disc(x, 20)) for x in (25, 25.01)] == [True, False]
    assert [circle.overlaps(disc(x, 20)) for x in (20, 26.99, 27)] == [True, True, False]


@examples
@given(ways, numbers(0, 40))
def test_part_of_a_way_agrees_with_shapely(way, inches):
    assert part_way(way, inches) == pytest.approx(shapely.LineString(way).interpolate(inches).coords[0])


def test_places_in_contact_go_all_round_from_the_heading():
    places = [base.centre for base in in_contact(disc(10, 10), 4, 90)]

    assert (places[0], places[-1], len({*places})) == ((13, 10), (7, 10), 12)
    assert [dist(place, (10, 10)) for place in places] == pytest.approx([3] * 12)


def test_the_way_to_the_edge_is_straight_or_round_the_nearer_open_end_or_none():
    assert way_to_near_edge(table(), disc(20, 21)).inches == 20
    assert way_to_near_edge(table(box(10, 9, 24, 10)), disc(20, 21)).points[-1] == pytest.approx((25, 1), abs=1e-3)
    assert way_to_near_edge(table(box(10, 9, 47, 10)), disc(40, 21)).points[-1] == pytest.approx((9, 1), abs=1e-3)
    assert way_to_near_edge(table(box(0, 9, 48, 10)), disc(20, 21)) is None


def test_places_are_for_the_screen_and_calls_for_miniatures():
    assert not why_not_placed(True, "", 0, 0)
    assert not why_not_placed(False, "", None, None)
    assert why_not_placed(True, "", 0, None)
    assert why_not_placed(False, "", 0, None)
    assert [bool(why_no_call(on_screen, "", False, ["Bob"])) for on_screen in (True, False)] == [True, False]


def test_a_table_is_a_sound_one_of_ours_or_of_the_players():
    assert not any(why_not_a_field(chosen_field(name, "")) for name in shipped_fields())
    with pytest.raises(Refused, match="off the"):
        chosen_field(table(box(40, 0, 50, 5)), "")
    with pytest.raises(Refused, match="Atlantis"):
        chosen_field("Atlantis", "")
