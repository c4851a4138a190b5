import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.tabletop.tables import (
    ROUNDNESS,
    Motion,
    bases,
    box,
    disc,
    drawn,
    examples,
    fields,
    ground,
    motions,
    points,
    square,
    table,
)
from wartable.tabletop.shapes import Base, Field, Piece, Point
from wartable.tabletop.terrain import is_clear, layout, on_table, touching, why_not_a_field, woods_between


@pytest.mark.parametrize(
    ("corners", "fault"),
    [
        (((0, 0), (4, 4), (4, 0), (0, 4)), "crosses itself"),
        (((0, 0), (1, 1), (3, 3), (2, 2)), "has no area"),
        (((1, 1), (1, 1), (1, 1)), "has no area"),
        (((0, 0), (49, 1), (0, 4)), "has a corner off the 48 by 36 inch table, at (49, 1)"),
    ],
)
def test_a_bad_piece_is_named(corners: tuple[Point, ...], fault: str) -> None:
    assert why_not_a_field(table(box(0, 0, 48, 36), Piece("woods", corners))) == f"Piece 2 (woods) {fault}."


@examples
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=6))
def test_a_piece_is_good_when_shapely_says_so(corners: list[Point]) -> None:
    assert (why_not_a_field(table(Piece("woods", tuple(corners)))) is None) == shapely.Polygon(corners).is_valid


def test_a_base_must_be_wholly_on_the_table() -> None:
    assert on_table(table(), disc(1, 35)) and on_table(table(), square(47, 1))
    assert not on_table(table(), disc(0.99, 5))
    assert not on_table(table(), square(1.4, 5, 45))


@pytest.mark.parametrize(
    ("x", "clear", "contact"),
    [(12, False, True), (9.01, False, True), (9, True, True), (8.95, True, True), (8.9, True, False)],
)
def test_a_base_may_touch_a_building(x: float, clear: bool, contact: bool) -> None:
    field = table(box(10, 10, 14, 14))
    for base in disc(x, 12), square(x, 12):
        assert (is_clear(field, base), touching(field, base, "blocking")) == (clear, contact)
        assert not touching(field, base, "woods")


def test_a_post_under_the_corner_of_a_square_base() -> None:
    assert not is_clear(table(box(5.8, 5.8, 5.9, 5.9)), square(5, 5))


def test_overlapping_woods_count_once() -> None:
    field = table(box(2, 0, 6, 9, "woods"), box(4, 0, 8, 9, "woods"), box(10, 0, 14, 9, "woods"), box(8, 0, 9, 9))
    assert woods_between(field, (0, 5), (11, 5)) == 7
    assert woods_between(field, (3, 5), (3, 5)) == 0


def test_the_edge_of_a_wood_is_open_but_a_seam_between_two_is_not() -> None:
    field = table(box(2, 2, 6, 6, "woods"), box(6, 3, 9, 5, "woods"))
    assert woods_between(field, (2, 0), (2, 9)) == 0
    assert woods_between(field, (6, 0), (6, 9)) == 2


def test_equal_fields_share_a_layout_and_others_never_do() -> None:
    assert layout(table(box(1, 1, 2, 2))) is layout(table(box(1, 1, 2, 2)))
    for depth in range(1, 200):
        assert woods_between(table(box(0, 0, depth / 8, 9, "woods")), (0, 1), (48, 1)) == depth / 8


@examples
@given(fields, bases)
def test_contact_agrees_with_shapely(field: Field, base: Base) -> None:
    assert is_clear(field, base) == (ground(field, "blocking").intersection(drawn(base)).area < 1e-10)
    gap = ground(field, "woods").distance(drawn(base))
    assert gap < 0.05 + ROUNDNESS if touching(field, base, "woods") else gap > 0.05


@examples
@given(fields, points, points, motions)
def test_woods_agree_with_shapely_either_way_and_on_a_moved_table(
    field: Field, start: Point, end: Point, motion: Motion
) -> None:
    inside = ground(field, "woods").buffer(-1e-8)
    inches = approx(inside.intersection(shapely.LineString([start, end])).length, abs=1e-4)
    assert woods_between(field, start, end) == inches
    assert woods_between(field, end, start) == inches
    assert woods_between(motion.field(field), motion.point(start), motion.point(end)) == inches
