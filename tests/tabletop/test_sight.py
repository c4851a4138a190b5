import pytest
import shapely
from hypothesis import given
from pytest import approx

from tests.tabletop.tables import Motion, bases, box, disc, drawn, examples, fields, motions, points, square, table
from wartable.tabletop.bases import ahead, heading_to
from wartable.tabletop.shapes import Base, Field, Piece, Point
from wartable.tabletop.sight import can_see, hidden_share

HOUSE = table(box(10, 10, 14, 14))


@pytest.mark.parametrize(
    ("eye", "at", "share"),
    [
        ((5, 12), (20, 12), 1),
        ((5, 14), (20, 14), 0.5),
        ((5, 14), (20, 15), 0),
        ((5, 12), (9, 12), 0),  # in front of the house
        ((10, 12), (5, 12), 0),  # looking out from its wall
        ((10, 12), (20, 12), 1),
        ((12, 12), (20, 12), 1),  # from inside
        ((9.5, 12), (10, 12), 0.5),  # from over the target, which is half inside
    ],
)
def test_cover_from_a_house(eye: Point, at: Point, share: float) -> None:
    for target in disc(*at), square(*at):
        assert hidden_share(HOUSE, eye, target) == share
        assert can_see(HOUSE, eye, target) == (share < 1)


def test_woods_hide_nothing() -> None:
    assert hidden_share(table(box(10, 10, 14, 14, "woods")), (5, 12), disc(20, 12)) == 0


def test_a_courtyard_is_open_on_one_side() -> None:
    yard = table(Piece("blocking", ((10, 10), (20, 10), (20, 20), (10, 20), (10, 18), (18, 18), (18, 12), (10, 12))))
    assert hidden_share(yard, (2, 15), disc(16, 15)) == 0
    assert hidden_share(yard, (16, 2), disc(16, 15)) == 1


def test_a_slit_can_be_seen_through_but_a_seam_cannot() -> None:
    assert can_see(table(box(10, 5, 11, 12), box(10, 12.01, 11, 19)), (5, 12), disc(20, 12))
    assert not can_see(table(box(10, 5, 11, 12), box(10, 12, 11, 19)), (5, 12), disc(20, 12))


def share_in_shadow(field: Field, eye: Point, target: Base) -> float:
    """Cut each piece, and the shadow of each of its edges, out of the target."""
    seen = drawn(target)
    for piece in field.pieces:
        if piece.kind == "woods":
            continue
        shadows = [shapely.Polygon(piece.points)]
        for a, b in zip(piece.points, [*piece.points[1:], piece.points[0]], strict=True):
            if shapely.Polygon([eye, a, b]).area > 1e-9:
                first = heading_to(eye, a)
                turn = (heading_to(eye, b) - first + 180) % 360 - 180
                far = [ahead(eye, first + turn * share, 99) for share in (0, 0.5, 1)]
                shadows.append(shapely.MultiPoint([a, b, *far]).convex_hull)
        for shadow in shadows:
            seen = seen.difference(shadow.buffer(1e-7, join_style="bevel"))
    return 1 - seen.area / drawn(target).area


@examples
@given(fields, points, bases)
def test_the_hidden_share_agrees_with_shapely(field: Field, eye: Point, target: Base) -> None:
    assert hidden_share(field, eye, target) == approx(share_in_shadow(field, eye, target), abs=1e-4)


@examples
@given(fields, points, bases, motions)
def test_sight_agrees_with_cover_and_on_a_moved_table(field: Field, eye: Point, target: Base, motion: Motion) -> None:
    share = hidden_share(field, eye, target)
    assert can_see(field, eye, target) == (share < 1)
    assert hidden_share(motion.field(field), motion.point(eye), motion.base(target)) == approx(share, abs=1e-5)
