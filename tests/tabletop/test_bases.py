from math import sqrt

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.tabletop.tables import ROUNDNESS, Motion, bases, disc, drawn, examples, motions, numbers, square
from wartable.tabletop.bases import (
    MM,
    ahead,
    back_up,
    corners,
    distance,
    heading_to,
    in_arc,
    in_front,
    overlaps,
    touches,
)
from wartable.tabletop.shapes import Base


def test_headings_run_clockwise_from_up_the_table() -> None:
    assert [ahead((0, 0), heading, 2) for heading in (0, 90, 180, -90)] == [(0, 2), (2, 0), (0, -2), (-2, 0)]
    assert [heading_to((1, 1), end) for end in [(1, 2), (2, 2), (1, 0), (0, 1)]] == [0, 45, 180, 270]
    assert heading_to((0, 0), (-1e-20, 1)) == 0


def test_corners_start_at_the_front_left() -> None:
    assert corners(square(5, 5, 90)) == ((6, 6), (6, 4), (4, 4), (4, 6))


@pytest.mark.parametrize(
    ("a", "b", "inches"),
    [
        (disc(0, 0), disc(3, 4), 3),
        (square(0, 0), disc(4, 5), 4),
        (square(0, 0), square(5, 6), 5),
        (square(0, 0), square(5, 0, 45), 4 - sqrt(2)),
        (square(0, 0), square(0, 0, 45), 0),
    ],
)
def test_distance_is_between_the_nearest_points(a: Base, b: Base, inches: float) -> None:
    assert distance(a, b) == round(inches, 6)


@pytest.mark.parametrize("is_square", [False, True])
def test_six_inches_is_exactly_six_at_any_heading(is_square: bool) -> None:
    for heading in range(0, 360, 7):
        a = Base(10.1, 7.3, heading, 40 * MM, is_square)
        assert distance(a, Base(*ahead(a.centre, heading, 6 + a.size), heading, a.size, is_square)) == 6


@pytest.mark.parametrize(
    ("x", "overlapping", "touching"), [(1.99, True, True), (2, False, True), (2.05, False, True), (2.06, False, False)]
)
def test_contact(x: float, overlapping: bool, touching: bool) -> None:
    for a, b in [(disc(0, 0), disc(x, 0)), (square(0, 0), disc(x, 0)), (square(0, 0), square(x, 1))]:
        assert (overlaps(a, b), touches(a, b)) == (overlapping, touching)


def test_an_arc_needs_only_a_part_of_the_target() -> None:
    assert in_arc(disc(0, 0), square(7, 5), 90)  # a corner on the line
    assert not in_arc(disc(0, 0), square(7.01, 5), 90)
    assert in_arc(disc(0, 0), square(0.5, 9), 1)  # no corner in the arc
    assert in_arc(disc(0, 0), disc(0, -9), 360)
    assert not in_arc(disc(0, 0), disc(0, -9), 270)


def test_the_front_starts_at_the_back_edge() -> None:
    assert in_front(disc(0, 0), disc(9, -2))
    assert not in_front(disc(0, 0), disc(9, -2.01))
    assert in_front(disc(0, 0), square(9, -2.4, 45))


@pytest.mark.parametrize(("others", "y"), [([], 8), ([4], 8), ([9], 7), ([9, 6], 4), ([9, 4.5], 7), ([9, 6, 2], 4)])
def test_a_ship_backs_up_until_it_is_clear(others: list[float], y: float) -> None:
    place = back_up(lambda t: square(0, 8 * t), [square(0, other) for other in others])
    assert place and place.y == approx(y)


def test_a_ship_may_have_no_clear_place() -> None:
    assert back_up(lambda t: square(0, t), [square(0, 0.5)]) is None


@examples
@given(bases, st.lists(bases, min_size=3, max_size=8))
def test_backing_up_ends_clear_and_in_contact(ship: Base, others: list[Base]) -> None:
    def path(t: float) -> Base:
        return Base(ship.x - 30 * (1 - t), ship.y, ship.heading + 45 * t, ship.size, ship.square)

    place = back_up(path, others)
    assert place and not any(overlaps(place, other) for other in others)
    assert place == path(1) or any(distance(place, other) == 0 for other in others)


@examples
@given(bases, bases)
def test_distance_and_overlap_are_symmetric_and_agree_with_shapely(a: Base, b: Base) -> None:
    assert distance(a, b) == distance(b, a) == approx(drawn(a).distance(drawn(b)), abs=ROUNDNESS)
    assert overlaps(a, b) == overlaps(b, a) == (drawn(a).intersection(drawn(b)).area > 1e-10)
    assert touches(a, b) == (distance(a, b) <= 0.05)


@examples
@given(bases, bases, numbers(1, 359))
def test_arcs_agree_with_shapely(base: Base, target: Base, degrees: float) -> None:
    rim = [ahead(base.centre, base.heading + degrees * (i / 8 - 0.5), 99) for i in range(9)]
    gap = shapely.Polygon([base.centre, *rim]).distance(drawn(target))
    assert gap < ROUNDNESS if in_arc(base, target, degrees) else gap > 0

    front = Base(*ahead(base.centre, base.heading, 50 - base.size / 2), base.heading, 100, square=True)
    gap = drawn(front).distance(drawn(target))
    assert gap < ROUNDNESS if in_front(base, target) else gap > 0


@examples
@given(bases, bases, motions)
def test_moving_the_table_changes_nothing(a: Base, b: Base, motion: Motion) -> None:
    def facts(a: Base, b: Base) -> list[float]:
        return [distance(a, b), overlaps(a, b), touches(a, b), in_arc(a, b, 90), in_front(a, b)]

    assert facts(motion.base(a), motion.base(b)) == approx(facts(a, b), abs=2e-6)


def test_a_target_that_reaches_the_centre_is_in_arc_however_the_table_is_turned() -> None:
    for turn in range(360):
        motion = Motion(turn, 0, 0)
        assert in_arc(motion.base(disc(56, 68, 90)), motion.base(disc(55, 68)), 90)
