"""Total Warfare's movement costs. Terrain is given by its codes: see `Terrain.code`."""

import random
from itertools import product

import pytest

from wartable.engine.refusals import Refusal
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.paths import Path, follow
from wartable_games.battletech.rules.ground.routes import can_land, landings, reachable
from wartable_games.battletech.rules.ground.terrain_costs import MOVERS
from wartable_games.battletech.rules.tables import TABLES

SOUTH = 3
MIXED = ["0", "0", "0", "1", "2", "0l", "0h", "0o", "0u", "0w1", "0w2", "0p", "0p", "0b2", "0lr63", "0w1r9=1"]


def column(codes):
    return Board(1, len(codes.split()), codes)


def mp(path):
    return None if isinstance(path, Refusal) else path.mp


@pytest.mark.parametrize(
    ("codes", "biped", "protomech", "battle_armor", "tracked", "wheeled", "hover", "vtol"),
    [
        ("0 0l", 2, 2, 1, 2, None, None, 3),
        ("0 0h", 3, 3, 2, None, None, None, 3),
        ("0 0o", 2, 2, 2, 2, None, 2, 1),
        ("0 0u", 2, 2, 2, 2, None, 2, 1),
        ("0 0w0", 1, 1, 1, 1, 1, 1, 1),
        ("0 0w1", 3, 3, None, None, None, 1, 1),
        ("0 0w2", 6, None, None, None, None, 1, 1),
        ("0 1", 2, 2, 3, 3, 3, 3, 2),
        ("2 0", 3, None, None, None, None, None, 3),
        ("0 0b1", None, None, None, None, None, None, 2),
        ("0r9 0hr9", 1, 1, 1, 1, 1, 1, 3),
        ("0 0hr18", 3, 3, 2, None, None, None, 3),
        ("1r9 0w2r9=1", 1, 1, 1, 1, 1, 1, 1),
    ],
)
def test_what_a_step_costs(codes, biped, protomech, battle_armor, tracked, wheeled, hover, vtol):
    movers = ("biped", "protomech", "battle_armor", "tracked", "wheeled", "hover", "vtol")

    costs = [mp(follow(TABLES, column(codes), "0101", SOUTH, "F", "walked", mover)) for mover in movers]

    assert costs == [biped, protomech, battle_armor, tracked, wheeled, hover, vtol]


def test_a_run_goes_neither_backward_nor_into_water():
    assert "back up" in follow(TABLES, column("0 0"), "0101", 0, "B", "ran").reason
    assert "into water (step 2, from 0102)" in follow(TABLES, column("0 0 0w1"), "0101", SOUTH, "FF", "ran").reason


def test_only_quads_and_aces_shift_sideways():
    board = Board.of(3, 3, {})

    shifted = follow(TABLES, board, "0202", 0, "E", mover="quad")

    assert (shifted.end, shifted.facing, shifted.mp) == ("0302", 0, 2)
    assert (mp(follow(TABLES, board, "0202", 0, "E", ace=True)), mp(follow(TABLES, board, "0202", 0, "E"))) == (2, None)


def test_hexes_count_from_the_last_change_between_forward_and_back():
    assert follow(TABLES, column("0 0 0 0"), "0101", SOUTH, "FFFB").hexes == 1


def test_rubble_water_and_turning_at_speed_call_for_rolls():
    def rolls(board, *move):
        return [(roll.peril, roll.after, roll.place) for roll in follow(TABLES, board, "0101", SOUTH, *move).rolls]

    paved = Board(2, 3, "0p " * 6)

    assert rolls(column("0 0u 0w1"), "FF") == [("rubble", 1, "0102"), ("water_1", 2, "0103")]
    assert rolls(paved, "FLF", "ran") == [("pavement", 1, "0102")]
    assert rolls(Board.of(2, 3, {}), "FLF", "ran", "hover") == [("sideslip", 1, "0102")]
    assert rolls(paved, "FLF", "walked") == rolls(paved, "FFL", "ran") == []


def test_a_vehicle_that_keeps_to_the_road_goes_one_further():
    assert ("0104", SOUTH) in reachable(TABLES, column("0r9 0r9 0r9 0r9"), "0101", SOUTH, 2, "walked", "wheeled")
    assert ("0104", SOUTH) not in reachable(TABLES, column("0r9 0r9 0r9 0"), "0101", SOUTH, 2, "walked", "wheeled")


def test_one_hex_ahead_is_always_within_a_run():
    assert ("0102", SOUTH) in reachable(TABLES, column("0 2h"), "0101", SOUTH, 2, "ran")
    assert ("0102", SOUTH) not in reachable(TABLES, column("0 2h"), "0101", SOUTH, 1, "walked")


def test_a_jump_clears_as_many_levels_as_it_has_mp():
    assert list(landings(column("0 0b3 0h 0 0"), "0101", 3)) == ["0103", "0104"]
    assert not landings(column("0 0b4 0 0"), "0101", 3)
    assert not landings(column("0w2 0"), "0101", 3)


@pytest.mark.parametrize("seed", range(12))
def test_one_jump_is_judged_as_all_are(seed):
    draw = random.Random(seed)
    board = Board(9, 9, " ".join(draw.choices([*MIXED, *["0b9"] * 5], k=81)))
    start, most = draw.choice(board.hexes), draw.randint(2, 6)

    assert {end for end in board.hexes if can_land(board, start, end, most)} == set(landings(board, start, most))


@pytest.mark.parametrize(("mover", "how"), list(product(MOVERS, ("walked", "ran"))))
def test_routes_are_the_cheapest_of_all_paths(mover, how):
    draw, blocked, most = random.Random(f"{mover} {how}"), frozenset({"0403"}), 3
    board = Board(7, 7, " ".join("0p" if at == 24 else draw.choice(MIXED) for at in range(49)))
    cheapest, tried = {}, [""]
    for steps in tried:
        path = follow(TABLES, board, "0404", 2, steps, how, mover, blocked)
        if isinstance(path, Path) and path.is_within(most) and path.mp < cheapest.get((path.end, path.facing), 99):
            cheapest[path.end, path.facing] = path.mp
            tried += [steps + letter for letter in "FBLRQEZC"]

    routes = reachable(TABLES, board, "0404", 2, most, how, mover, blocked)

    assert {position: route.mp for position, route in routes.items()} == cheapest
    for position, route in routes.items():
        path = follow(TABLES, board, "0404", 2, route.steps, how, mover, blocked)
        assert (path.end, path.facing) == position
        assert (path.mp, path.hexes, len(path.rolls)) == (route.mp, route.hexes, route.rolls)
