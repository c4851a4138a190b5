"""Total Warfare's line of sight. Terrain is given by its codes: see `Terrain.code`."""

import pytest

from wartable.hexes.grid import neighbours
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.ground.line_of_sight import Stance, side_hit, sight
from wartable_games.battletech.rules.tables import TABLES

LOW, FLYING = Stance(0, 1), Stance(3, 1)


def down_a_column(codes, attacker=None, target=None):
    board = Board(1, len(codes.split()), codes)
    return sight(TABLES, board, board.hexes[0], board.hexes[-1], attacker, target)


@pytest.mark.parametrize(
    ("codes", "attacker", "target", "modifier"),
    [
        ("0h 0l 0l 0h", None, None, 4),
        ("0 0l 0h 0", None, None, None),
        ("0 0 1 0 0", None, None, 0),
        ("0 0 1 0 0", LOW, LOW, None),
        ("0 0 1 0 0", None, LOW, 0),
        ("0 0 1 0", None, None, 1),
        ("0 0 1 0", None, LOW, None),
        ("1 0 1 0", None, None, 0),
        ("0 0 0b1 0", None, None, 1),
        ("0 0 0b2 0 0", None, None, None),
        ("0 0 0b2 0 0", FLYING, None, 0),
        ("0 0 0 0b2 0", FLYING, None, None),
        ("0 0 0h 0h 0 0h", None, FLYING, 0),
        ("0 1 0w1", None, None, None),
        ("3 0 0w1", None, None, 1),
        ("0 0 0w1", None, Stance(-1, 1), None),
        ("0 0 0w2", None, None, None),
        ("0w2 0w2 0w2", None, None, 0),
        ("0w2 0 0w2", None, None, None),
        ("0 0 0w2r9=0", None, None, 0),
    ],
)
def test_what_terrain_adds_to_a_shot(codes, attacker, target, modifier):
    assert down_a_column(codes, attacker, target).modifier == modifier


def test_it_says_what_is_in_the_way():
    seen = down_a_column("0 0l 0b3 2 0 0")

    assert list(map(str, seen.obstacles)) == ["light woods in 0102", "a building in 0103", "high ground in 0104"]


def test_along_hexsides_the_target_takes_one_side_for_the_whole_line():
    woods = {"0202": Terrain(ground="light_woods"), "0403": Terrain(ground="heavy_woods")}

    seen = sight(TABLES, Board.of(5, 5, woods), "0103", "0503")

    assert (seen.modifier, seen.line) == (2, ("0203", "0303", "0403"))


def test_a_line_along_the_edge_ignores_what_is_off_the_board():
    assert sight(TABLES, Board.of(3, 1, {}), "0101", "0301").modifier == 0


def test_a_mech_has_a_wider_front_than_a_vehicle():
    around = neighbours("0505")

    assert [side_hit(place, "0505", 0) for place in around] == ["front", "front", "right", "rear", "left", "front"]
    assert [side_hit(at, "0505", 0, "vehicle") for at in around] == ["front", "right", "right", "rear", "left", "left"]
