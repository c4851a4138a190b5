"""A table's ground and scenery."""

import re
from xml.etree import ElementTree

import msgspec
import pytest
import shapely

from wartable.tabletop.fields import shipped_fields
from wartable.tabletop.shapes import Field, Piece
from wartable.web.tabletop.painting import look_of, painting


@pytest.mark.parametrize(
    ("points", "look"),
    [
        (((0, 0), (6, 0), (6, 4), (0, 4)), "building"),
        (((0, 3), (4, 0), (7, 4), (3, 7)), "building"),
        (((0, 0), (0, 1), (6, 1), (6, 0)), "wall"),
        (((0, 0), (5, 1), (4, 4), (1, 3)), "rock"),
    ],
)
def test_what_blocks_looks_like_its_shape(points, look):
    assert look_of(Piece("blocking", points)) == look


def test_no_tree_overhangs_its_wood():
    points = ((2, 2), (20, 3), (21, 18), (11, 8), (3, 19))
    wood = shapely.Polygon([(x, 24 - y) for x, y in points])
    drawing = painting((Field("Copse", 24, 24, (Piece("woods", points),)), "grass"))
    trees = [[*map(float, tree)] for tree in re.findall(r"translate\((\S+) (\S+)\) scale\((\S+)\)", drawing)]
    assert len(trees) > 50
    assert all(wood.contains(shapely.Point(x, y).buffer(size - 0.02)) for x, y, size in trees)


@pytest.mark.parametrize("ground", ["grass", "sand", "snow", "space"])
def test_every_shipped_table_is_painted_on_every_ground(ground):
    for field in shipped_fields().values():
        groups = ElementTree.fromstring(painting((field, ground)))
        assert [group.get("id") for group in groups] == ["ground", "scenery"]


def test_a_table_saved_without_a_ground_is_grass():
    assert msgspec.convert({"name": "Ours", "width": 48, "height": 36}, Field).ground == "grass"
