"""Ransom. Red's Ann holds Blue's Bob."""

from math import dist

import pytest

from tests.games.operators.helpers import (
    KILL,
    Game,
    before_the_kidnap,
    blue,
    both_ways,
    kidnap,
    piece,
    red,
    refused,
    setup,
)

PAIR = red("Ann"), blue("Bob")
ABE, BEA = red("Abe", 16, 24), blue("Bea", 18, 12)
TAKER, HOSTAGE = 5, 6  # the D10 for who is struck


def seize(game, hostage="Bob", taker="Ann", x=24):
    game.do("seize_hostage", hostage=hostage, taker=taker, x=x, y=18)


def under_fire(*others, **more):
    """It is Blue's go."""
    game = kidnap(*PAIR, BEA, *others, **more)
    game.end("Ann")
    return game


def test_growlers_always_attack():
    growlers = setup(scenario="ransom", races=("Union", "Growlers"))

    assert Game(growlers | {"attacker": None}, 5).state.attacker == "Blue"
    with refused("ransom", "always attack"):
        Game(growlers | {"attacker": "Red"})


def test_growlers_against_growlers_play_any_scenario_but_this():
    assert Game(setup(scenario="smash_and_grab", races=("Growlers", "Growlers")), 5).state.attacker == "Red"
    with refused("ruling.10"):
        before_the_kidnap(races=("Growlers", "Growlers"))


def test_the_attacker_picks_an_enemy_hostage_and_its_own_taker():
    game = before_the_kidnap(*PAIR, ABE, BEA, blue("Pet", race="Growler"))

    for hostage, taker in (("Abe", "Ann"), ("Bob", "Bea"), ("Pet", "Ann")):
        with refused("ransom"):
            seize(game, hostage, taker)
    with refused("ruling.2", "Red's go"):
        game.do("seize_hostage", by="Blue", hostage="Ann", taker="Bob", x=24, y=18)
    seize(game, "Bea", "Abe")
    assert "Abe holds Bea" in game.summary


def test_the_pair_start_touching_in_a_circle_12_inches_across():
    game = before_the_kidnap()

    with refused("ruling.9"):
        seize(game, x=29.51)
    seize(game, x=29.5)
    assert dist(game["Bob"].base.centre, (29.5, 18)) == pytest.approx(1)
    assert dist(game["Bob"].base.centre, (24, 18)) <= 5.5


@pytest.mark.parametrize(
    ("model", "inside", "outside"),
    [
        ("Bea", (24, 5.5), (24, 5.51)),
        ("Bea", (24, 30.5), (24, 30.49)),
        ("Bea", (6.5, 3), (6.49, 3)),
        ("Abe", (5.5, 0.5), (5.51, 18)),
        ("Abe", (42.5, 35.5), (42.49, 18)),
    ],
)
def test_the_attacker_has_the_short_edges_and_the_defender_the_long(model, inside, outside):
    game = before_the_kidnap()
    seize(game)
    if model == "Abe":
        game.do("deploy_the_rest")

    with refused("ruling.9"):
        game.do("deploy", model=model, x=outside[0], y=outside[1])
    game.do("deploy", model=model, x=inside[0], y=inside[1])
    assert game.at(model) == inside


def test_nobody_else_deploys_in_the_capture_point_though_a_zone_reaches_it():
    game = before_the_kidnap(numbers={"ransom_zones": 16})
    seize(game)

    with refused("ransom", "capture point"):
        game.do("deploy", model="Bea", x=24, y=11.51)
    game.do("deploy", model="Bea", x=24, y=11.5)


def test_the_hostage_never_activates_and_leads_nobody():
    game = kidnap(red("Ann"), blue("Bob", leader=True), BEA)

    with refused("ransom", "never activates"):
        game.do("name_first", model="Bob")
    game.end("Ann")
    with refused("ransom", "never activates"):
        game.move("Bob", 22, 18)
    assert "led by" not in game.summary
    game.end("Bea")
    assert game.state.turn == 2


@both_ways
@pytest.mark.parametrize(("mp", "half"), [(8, 4), (9, 5), (1, 1)])
def test_the_taker_has_half_its_mp_rounded_up(play, mp, half):
    game = kidnap(red("Ann", mp=mp), blue("Bob"), BEA, play=play)

    with refused("ruling.11", "half"):
        game.move("Ann", 18.49 - half, 18, inches=half + 0.01)
    game.move("Ann", 18.5 - half, 18, inches=half, to_edge=18 - half)
    assert (game.waiting, game.state.to_edge) == ("Blue", 18 - half)


def test_a_taker_that_stands_still_has_all_its_mp_and_the_hostage_doesnt_engage_it():
    game = kidnap(*PAIR, BEA)
    assert game.highest_hit("Ann", "Bea") == 6

    game.attack("Ann", "Bea", 10)
    game.attack("Ann", "Bea", 10)
    assert game.mp("Ann") == 2
    with refused("ruling.11", "half"):
        game.move("Ann", 18, 18)


@both_ways
def test_once_it_moves_its_attacks_come_out_of_the_half_in_either_order(play):
    game = kidnap(*PAIR, BEA, play=play)
    with game.trying():
        game.move("Ann", 16.5, 18, inches=2)
        with refused("ruling.11", "half"):
            game.attack("Ann", "Bea")

    game.attack("Ann", "Bea", 10)
    with refused("ruling.11", "half"):
        game.move("Ann", 17.4, 18, inches=1.1)
    game.move("Ann", 17.5, 18, inches=1)
    assert game.waiting == "Blue"


def test_the_called_distance_starts_at_the_capture_points_and_falls_by_no_more_than_the_move():
    game = kidnap(*PAIR, BEA, play="companion")
    with refused("ruling.11", "at least 17 inches"):
        game.move("Ann", inches=1, to_edge=16.9)

    game.move("Ann", inches=1, to_edge=20)
    game.move("Ann", inches=1)

    assert game.state.to_edge == 20
    with refused("ruling.11", "at least 19 inches"):
        game.move("Ann", inches=1, to_edge=0)


@pytest.mark.parametrize("to", [(15, 18), (19.5, 18), (22, 18), (18.5, 18.1)])
def test_the_hostage_stays_in_base_contact(to):
    game = kidnap(*PAIR, red("Abe", 16, 18.5), BEA)
    game.place("Abe", 16, 18)
    game.move("Ann", *to)

    assert dist(game["Bob"].base.centre, to) == pytest.approx(1)
    assert dist(game["Bob"].base.centre, (16, 18)) >= 1 - 1e-6


def test_a_move_that_leaves_the_hostage_no_room_is_refused():
    alley = [piece("blocking", 10, 14, 17, 17.4), piece("blocking", 10, 18.6, 17, 22)]
    game = kidnap(red("Ann"), blue("Bob", base_mm=50), terrain=alley)

    with refused("ruling.11", "no room for Bob"):
        game.move("Ann", 15, 18)


def test_shots_at_the_taker_are_into_melee_for_both_sides():
    game = kidnap(*PAIR, ABE, BEA)
    assert game.highest_hit("Abe", "Ann") == 4

    game.end("Ann")
    assert game.highest_hit("Bea", "Ann") == 4


def test_the_union_may_fire_at_the_taker_and_into_no_other_melee():
    game = under_fire(red("Abe", 12, 12), blue("Ben", 11, 12), races=("Raiders", "Union"))

    assert game.highest_hit("Bea", "Ann") == 4
    with refused("ruling.12", "except at the Hostage Taker"):
        game.attack("Bea", "Abe")


def test_the_hostage_is_at_risk_only_from_shots_at_the_pair():
    game = kidnap(*PAIR, ABE, blue("Bea", 17.5, 18))

    game.attack("Abe", "Bea", 1, 10, 1)  # with Bob among three, the 10 would be rolled again
    assert "a 10 strikes Ann" in game.log
    game.end("Abe")
    assert game.highest_hit("Bea", "Ann", weapon="Knife") == 4


def test_neither_its_own_side_nor_the_taker_aims_at_the_hostage():
    game = kidnap(*PAIR, BEA)

    for weapon in ("Rifle", "Knife"):
        with refused("ruling.12"):
            game.attack("Ann", "Bob", weapon=weapon)
    game.end("Ann")
    with refused("ruling.12"):
        game.attack("Bea", "Bob")


@both_ways
@pytest.mark.parametrize("direction", [-1, 1])
def test_reaching_either_short_edge_wins(play, direction):
    game = kidnap(red("Ann", 24 + direction * 15.5, 18), blue("Bob"), play=play)
    if play == "companion":
        game.correct("taker", to_edge=8)
    game.move("Ann", 24 + direction * 19.5, 18, inches=4, to_edge=4)
    game.move("Ann", 24 + direction * 23.4, 18, inches=3.9, to_edge=0.1)
    assert not game.outcome

    game.move("Ann", 24 + direction * 23.5, 18, inches=0.1, to_edge=0)
    assert game.outcome == ("Red", "solid")


def test_a_long_edge_or_another_model_at_a_short_one_wins_nothing():
    game = kidnap(red("Ann", 20, 3), blue("Bob"), red("Abe", 2, 18))
    game.move("Abe", 0.5, 18)
    game.end("Abe")
    game.move("Ann", 20, 0.5)

    assert not game.outcome
    assert "19.5 inches from a short edge" in game.summary
    with refused("ruling.11"):
        kidnap(play="companion").move("Abe", inches=1, to_edge=0)


@both_ways
@pytest.mark.parametrize(
    ("shooter", "struck", "winner"),
    [("Bea", TAKER, "Blue"), ("Bea", HOSTAGE, "Red"), ("Abe", TAKER, "Blue"), ("Abe", HOSTAGE, "Blue")],
)
def test_a_dead_taker_frees_the_hostage_and_a_dead_hostage_defeats_the_shooter(play, shooter, struck, winner):
    game = kidnap(*PAIR, ABE, BEA, play=play)
    if shooter == "Bea":
        game.end("Ann")
    game.attack(shooter, "Ann", 1, struck, 10)

    assert game.outcome == (winner, "solid")


def test_the_taker_may_be_killed_up_close():
    game = kidnap(*PAIR, blue("Bea", 17.5, 18))
    game.end("Ann")
    game.attack("Bea", "Ann", *KILL, weapon="Knife")

    assert game.outcome == ("Blue", "solid")


@both_ways
@pytest.mark.parametrize(("harm", "winner"), [({"Ann": 1}, "Blue"), ({"Bob": 1}, "Red"), ({"Ann": 1, "Bob": 1}, "Red")])
def test_a_report_ends_it_in_the_same_ways(play, harm, winner):
    game = under_fire(play=play, combat="reported", races=("Growlers", "Union"))
    game.report("Bea", "Ann", **harm)

    assert "into melee" in game.log
    assert game.outcome == (winner, "solid")


def test_a_wounded_hostage_ends_nothing():
    game = kidnap(red("Ann"), blue("Bob", wounds=2), ABE)
    game.attack("Abe", "Ann", 1, HOSTAGE, 10)

    assert (game["Bob"].wounds, game.outcome) == (1, None)


@both_ways
@pytest.mark.parametrize(("option", "outcome"), [({}, (None,)), ({"ransom_timeout": "defender"}, ("Blue", "solid"))])
def test_when_time_runs_out(play, option, outcome):
    game = kidnap(*PAIR, play=play, **option)
    game.hold(6)
    assert (game.state.turn, game.outcome) == (7, None)

    game.hold()
    assert game.outcome == outcome
