"""Generated mapsheets."""

from itertools import product

import pytest

from wartable.engine.hops import hops_from
from wartable.engine.refusals import Refused
from wartable.hexes.grid import FACINGS, neighbour, neighbours, opposite
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.mapsheets import LANDSCAPES, SITES, Mapsheets, battlefield, generate
from wartable_games.battletech.rules.ground.paths import Path, follow
from wartable_games.battletech.rules.tables import TABLES

EDGES = ("north", "east", "south", "west")


def within_reach(board, start, mover):
    def onward(place):
        paths = (follow(TABLES, board, place, facing, "F", "walked", mover) for facing in FACINGS)
        return [each.end for each in paths if isinstance(each, Path)]

    return set(hops_from([start], onward))


def count(board, holds):
    return sum(bool(holds(here)) for here in board.terrain.values())


def check_playable(board):
    rim = [place for edge in EDGES for place in board.edge(edge)]
    open_rim = [place for place in rim if board[place].ground in ("clear", "pavement")]
    for mover in ("wheeled", "tracked", "hover", "protomech", "battle_armor"):
        assert within_reach(board, open_rim[0], mover) >= set(open_rim), mover
    assert all(set(board.edge(edge)) & set(open_rim) for edge in EDGES)
    unbuilt = {place for place in board.hexes if board[place].ground != "building"}
    assert within_reach(board, open_rim[0], "biped") == unbuilt
    for place, facing in product(board.hexes, FACINGS):
        if board[place].has_road(facing) and (following := neighbour(place, facing)) in board:
            assert board[following].has_road(opposite(facing)), place


@pytest.mark.parametrize(
    ("units", "size"), [(4, (16, 17)), (5, (32, 17)), (8, (32, 17)), (12, (48, 17)), (13, (32, 34))]
)
def test_the_number_of_units_gives_the_number_of_sheets(units, size):
    board = Mapsheets().board(units)
    assert (board.width, board.height) == size


@pytest.mark.parametrize("site", SITES)
def test_every_kind_of_unit_can_cross_a_site_and_its_roads_meet(site):
    for seed, terrain in enumerate(LANDSCAPES):
        check_playable(battlefield(site, terrain, seed, 4 if seed == SITES.index(site) % 7 else 1))


@pytest.mark.parametrize(
    ("site", "holds", "least"),
    [
        ("large_city", lambda here: here.height >= 5, 6),
        ("small_city", lambda here: here.height in (1, 2), 15),
        ("produce_field", lambda here: here.crops, 40),
        ("mine", lambda here: here.level < 0, 40),
        ("river_crossing", lambda here: here.bridge is not None, 2),
        ("mountain_pass", lambda here: here.level >= 3, 15),
        ("hpg", lambda here: here.height == 9, 1),
    ],
)
def test_a_site_has_what_it_is_named_for(site, holds, least):
    assert all(count(generate(site, terrain, 3), holds) >= least for terrain in LANDSCAPES)


def test_wheels_can_enter_a_forest_by_every_edge():
    board = battlefield("produce_field", "forest", 152, 1)
    assert all(sum(board[place].ground == "clear" for place in board.edge(edge)) >= 6 for edge in EDGES)


def test_a_river_runs_through_three_sheets():
    board = battlefield("river_crossing", "plains", 1, 3)
    water = {place for place in board.hexes if board[place].ground == "water"}
    river = hops_from(water & set(board.edge("west")), lambda place: water.intersection(neighbours(place)))
    assert set(river) & set(board.edge("east"))


def test_a_site_is_the_same_in_a_larger_battle_and_differs_by_seed():
    alone, among_four = (battlefield("mine", "hills", 5, sheets) for sheets in (1, 4))
    assert all(alone[place] == among_four[place] for place in alone.hexes)
    assert alone != battlefield("mine", "hills", 6, 1)


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [([(2, 2), (4, 2)], "2 by 2 and 4 by 2"), ([(3, 2)] * 2, "even number"), ([(50, 1)] * 2, "more than 98")],
)
def test_boards_that_do_not_join_are_refused(sizes, cause):
    with pytest.raises(Refused, match=cause):
        Mapsheets(boards=tuple(Board.of(*size, {}) for size in sizes)).board(2)
