from itertools import pairwise
from math import acos, dist, hypot, pi, sqrt

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from shapely.geometry.base import BaseGeometry

from tests.tabletop.tables import (
    ROUNDNESS,
    Motion,
    bases,
    box,
    disc,
    discs,
    drawn,
    examples,
    fields,
    ground,
    headings,
    motions,
    points,
    square,
    table,
)
from wartable.tabletop.bases import ahead
from wartable.tabletop.paths import Walk, slide, walk
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.terrain import woods_between

HOUSE = table(box(10, 10, 14, 14))
crowds = st.lists(bases, max_size=4)


def cost(field: Field, base: Base, to: Point, *obstacles: Base) -> float:
    way = walk(field, base, to, 0.5, obstacles)
    assert way
    return way.cost


def test_open_ground_is_crossed_in_a_straight_line() -> None:
    assert walk(HOUSE, disc(2, 2), (5, 6)) == Walk(((2, 2), (5, 6)), 5, 5)
    assert cost(HOUSE, disc(2, 2), (2, 2)) == 0


def test_three_inches_through_woods_cost_four_and_a_half() -> None:
    assert walk(table(box(0, 0, 48, 36, "woods")), disc(9, 9), (12, 9), 0.5) == Walk(((9, 9), (12, 9)), 3, 4.5)


def test_a_small_wood_is_cheaper_to_go_round() -> None:
    assert cost(table(box(10, 9, 16, 13, "woods")), disc(6, 12), (20, 12)) == approx(6 + 2 * sqrt(17))


def test_a_belt_of_woods_is_crossed_more_squarely_than_the_straight_line() -> None:
    least = min(hypot(4, 8 - up / 100) + 1.5 * hypot(4, up / 100) for up in range(800))
    assert cost(table(box(10, 0, 14, 36, "woods")), disc(8, 8), (16, 16)) == approx(least, abs=1e-3)


def test_it_pays_to_step_out_of_a_wood_and_back_in() -> None:
    assert cost(table(box(0, 0, 48, 10, "woods")), disc(9, 9), (19, 9)) == approx(10 + 2 * sqrt(1.25))


def test_a_walk_goes_round_a_house_from_contact_to_contact() -> None:
    assert 8 + pi <= cost(HOUSE, disc(9, 12), (15, 12)) < 8 + pi + 0.08


def test_a_walk_goes_round_another_base() -> None:
    least = 2 * sqrt(12) + 2 * (pi - 2 * acos(0.5))
    assert least <= cost(table(), disc(6, 10), (14, 10), disc(10, 10)) < least + 0.08


def test_a_gap_must_be_as_wide_as_the_base() -> None:
    assert walk(table(box(10, 0, 12, 10), box(10, 12, 12, 36)), disc(5, 5), (20, 20))
    assert not walk(table(box(10, 0, 12, 10), box(10, 11.99, 12, 36)), disc(5, 5), (20, 20))
    assert not walk(table(box(10, 1.99, 12, 36)), disc(5, 5), (20, 5))


@pytest.mark.parametrize("to", [(12, 12), (9.5, 12), (0.5, 5), (6, 5)])
def test_a_walk_must_end_in_a_clear_place(to: Point) -> None:
    assert walk(HOUSE, disc(2, 2), to, obstacles=[disc(5, 5)]) is None


def test_a_straight_walk_over_the_limit_is_still_measured() -> None:
    assert walk(HOUSE, disc(2, 2), (11.4, 2), limit=8) == Walk(((2, 2), (11.4, 2)), 9.4, 9.4)


def test_a_base_that_starts_overlapping_can_leave_but_not_push_through() -> None:
    assert cost(HOUSE, disc(9.1, 12), (5.1, 12)) == 4
    assert cost(HOUSE, disc(9.1, 12), (15, 12)) > 11


@pytest.mark.parametrize(
    ("start", "heading", "end"),
    [
        ((5, 12), 90, (9, 12)),  # the house
        ((9, 12), 90, (9, 12)),
        ((9, 12), 0, (9, 20)),  # along its wall
        ((5, 14.6), 90, (9.2, 14.6)),  # its corner
        ((5, 12), 270, (1, 12)),  # the table's edge
        ((1, 12), 0, (1, 20)),
        ((25, 5), 90, (28, 5)),  # a round base
        ((25, 20), 90, (29 - sqrt(2), 20)),  # the corner of a square one
    ],
)
def test_a_slide_stops_in_contact(start: Point, heading: float, end: Point) -> None:
    moved = slide(HOUSE, disc(*start, 33), heading, 8, [disc(30, 5), square(30, 20, 45)])
    assert (*moved.centre, moved.heading) == approx((*end, 33))


def in_the_way(field: Field, others: list[Base]) -> BaseGeometry:
    return shapely.union_all([ground(field, "blocking"), *map(drawn, others)])


@examples
@given(fields, discs, points, crowds)
def test_every_leg_of_a_walk_is_legal_and_paid_for(field: Field, base: Base, to: Point, others: list[Base]) -> None:
    walls = in_the_way(field, others)
    assume(walls.distance(shapely.Point(base.centre)) >= base.size / 2)
    way = walk(field, base, to, 0.5, others)
    if way is None:
        room = shapely.box(0, 0, field.width, field.height).difference(walls.buffer(base.size / 2 + 0.15))
        assert not any(part.covers(shapely.MultiPoint([base.centre, to])) for part in shapely.get_parts(room))
        return
    line = shapely.LineString(way.points)
    assert (way.points[0], way.points[-1]) == (base.centre, to)
    assert walls.distance(line) > base.size / 2 - ROUNDNESS
    assert way.inches == approx(line.length, abs=1e-6) and way.inches >= dist(base.centre, to) - 1e-6
    assert way.cost == approx(
        way.inches + sum(woods_between(field, *leg) for leg in pairwise(way.points)) / 2, abs=1e-5
    )


@examples
@given(fields, discs, points, crowds, motions)
def test_moving_the_table_changes_no_walk(
    field: Field, base: Base, to: Point, others: list[Base], motion: Motion
) -> None:
    assume(in_the_way(field, others).distance(shapely.Point(base.centre)) >= base.size / 2)
    way = walk(field, base, to, 0, others)
    moved = walk(motion.field(field), motion.base(base), motion.point(to), 0, [*map(motion.base, others)])
    assert (moved and moved.cost) == (way and approx(way.cost, abs=1e-5))


@examples
@given(fields, discs, points, crowds)
def test_a_limit_of_the_quoted_cost_is_enough(field: Field, base: Base, to: Point, others: list[Base]) -> None:
    if way := walk(field, base, to, 0.5, others):
        limited = walk(field, base, to, 0.5, others, limit=way.cost)
        assert limited and limited.cost <= way.cost


@examples
@given(fields, discs, headings, crowds)
def test_a_slide_goes_as_far_as_it_can(field: Field, base: Base, heading: float, others: list[Base]) -> None:
    walls = in_the_way(field, others)
    assume(walls.distance(shapely.Point(base.centre)) >= base.size / 2)
    end = slide(field, base, heading, 8, others).centre
    assert walls.distance(shapely.LineString([base.centre, end])) > base.size / 2 - ROUNDNESS
    if end != approx(ahead(base.centre, heading, 8)):
        assert walls.distance(shapely.Point(end)) == approx(base.size / 2, abs=ROUNDNESS)
