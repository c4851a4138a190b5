"""Setting up, initiative, activations and movement."""

import pytest

from tests.games.operators.helpers import (
    KILL,
    Game,
    blue,
    both_ways,
    confrontation,
    piece,
    red,
    refused,
    setup,
    undeployed,
)


@pytest.mark.parametrize("scenario", ["smash_and_grab", "ransom"])
@pytest.mark.parametrize(("dice", "attacker"), [((6, 5), "Red"), ((5, 6), "Blue"), ((4, 4, 1, 2), "Blue")])
def test_the_roles_are_rolled_for(scenario, dice, attacker):
    assert Game(setup(scenario=scenario) | {"attacker": None}, *dice, 5).state.attacker == attacker


def test_the_roles_may_be_agreed():
    assert Game(setup(scenario="smash_and_grab") | {"attacker": "Blue"}, 5).state.attacker == "Blue"
    with refused("roles", "Red or Blue"):
        Game(setup(scenario="smash_and_grab") | {"attacker": "Green"})


@pytest.mark.parametrize(
    ("roll", "raid", "ransom"), [(1, 5, 6), (2, 5, 6), (3, 6, 7), (8, 6, 7), (9, 7, 8), (10, 7, 8)]
)
def test_a_d10_gives_the_length(roll, raid, ransom):
    assert Game(setup(scenario="smash_and_grab"), roll).state.turns == raid
    assert Game(setup(scenario="ransom"), roll).state.turns == ransom


def test_a_house_may_add_turns():
    assert Game(setup(scenario="ransom", numbers={"extra_turns": 2}), 5).state.turns == 9
    assert undeployed(numbers={"extra_turns": -4}).state.turns == 2


def test_confrontations_zones_are_24_inches_apart_and_the_lower_roll_deploys_first():
    game = undeployed()

    with refused("ruling.2", "Blue's go"):
        game.do("deploy", by="Red", model="Ann", x=10, y=5.5)
    with refused("ruling.4", "deployment zone"):
        game.do("deploy", model="Bob", x=10, y=30.49)
    game.do("deploy", model="Bob", x=10, y=30.5)
    game.do("deploy_the_rest")
    with refused("ruling.4", "deployment zone"):
        game.do("deploy", model="Ann", x=10, y=5.51)
    game.do("deploy", model="Ann", x=10, y=5.5)

    assert (game.at("Bob"), game.at("Ann")) == ((10, 30.5), (10, 5.5))


def test_a_model_deploys_once_and_on_free_ground():
    game = undeployed(terrain=[piece("blocking", 20, 30, 30, 36)])
    game.do("deploy", model="Bob", x=10, y=32)

    for model in ("Bob", "Ann"):
        with refused("deployment"):
            game.do("deploy", model=model, x=5, y=32)
    with refused("movement", "on top of Bob"):
        game.do("deploy", model="Bea", x=10.99, y=32)
    with refused("movement", "blocking terrain"):
        game.do("deploy", model="Bea", x=19.51, y=32)
    with refused("deployment", "are deploying"):
        game.move("Bob", 10, 30)


def test_a_model_that_finds_no_room_is_lost():
    game = confrontation(red("Ann"), red("Giant", base_mm=120), blue("Bob"), numbers={"zones_apart": 28})

    assert "Giant finds no room, and is lost." in game.log
    assert [model.name for model in game.state.fighters("Red")] == ["Ann"]


@pytest.mark.parametrize(("dice", "first"), [((6, 5), "Red"), ((5, 6), "Blue"), ((7, 7, 2, 3), "Blue")])
def test_each_turn_the_higher_d10_starts(dice, first):
    game = confrontation()
    game.do("hold_the_rest")
    game.do("hold_the_rest", *dice)

    assert (game.state.turn, game.waiting) == (2, first)


@both_ways
def test_the_sides_alternate_and_the_larger_finishes(play):
    game = confrontation(red("Ann", count=4), blue("Bob", count=2), play=play)

    for model in ("Ann 2", "Bob 1", "Ann 1", "Bob 2", "Ann 4", "Ann 3"):
        assert (game.state.turn, game.waiting) == (1, game[model].seat)
        game.end(model)
    assert game.state.turn == 2


def test_one_model_activates_at_a_time_and_once_a_turn():
    game = confrontation(red("Ann", 10, 10, squad="A"), red("Abe", 12, 10, squad="A"), blue("Bob"), blue("Bea"))
    game.move("Ann", 10, 11)

    with refused("activation", "Ann has to finish"):
        game.move("Abe", 12, 11)
    with refused("ruling.2", "Red's go"):
        game.do("end_activation", by="Blue", model="Bob")
    with refused("ruling.2", "Blue's model"):
        game.end("Bob")
    with refused("referee.orders", "no model"):
        game.end("Nobody")
    game.end("Ann")
    game.end("Bob")
    with refused("ruling.2", "has had its activation"):
        game.move("Ann", 10, 12)


def test_the_winner_may_name_an_enemy_to_go_first():
    game = confrontation()
    with refused("ruling.2", "Red's model"):
        game.do("name_first", model="Abe")
    game.do("name_first", model="Bea")

    with refused("activation", "Bea"):
        game.end("Bob")
    with refused("ruling.2", "initiative's winner"):
        game.do("name_first", model="Ann")
    game.end("Bea")
    assert game.waiting == "Red"
    with refused("ruling.2", "before any has activated"):
        game.do("name_first", model="Bob")


def test_a_model_killed_before_its_go_has_none():
    game = confrontation(red("Ann", 10, 10), blue("Bob", 10, 15), blue("Bea"))
    game.attack("Ann", "Bob", *KILL)
    game.end("Ann")

    with refused("ruling.2", "out of the fight"):
        game.end("Bob")
    game.end("Bea")
    assert game.state.turn == 2


@both_ways
def test_an_mp_moves_an_inch_and_the_last_ends_the_activation(play):
    game = confrontation(red("Ann", 10, 10), blue("Bob"), play=play)

    with refused("ruling.3", "costs 8.01 MP, and Ann has 8"):
        game.move("Ann", 10, 18.01, inches=8.01)
    with refused("movement", "doesn't move"):
        game.move("Ann", 10, 10, inches=0)
    game.move("Ann", 10, 18, inches=8)
    assert game.waiting == "Blue"


@both_ways
def test_mp_are_split_between_moves_and_attacks(play):
    game = confrontation(red("Ann", 10, 10), blue("Bob", 10, 20), play=play)
    game.move("Ann", 10, 12.5, inches=2.5)
    game.attack("Ann", "Bob", 10)
    game.move("Ann", 10, 12, inches=0.5)

    assert game.mp("Ann") == 2
    with refused("ruling.3", "Rifle costs 3"):
        game.attack("Ann", "Bob")
    game.hold()
    assert game.mp("Ann") == 8


def test_a_squad_needs_no_coherency():
    game = confrontation(red("Ann", 10, 10, squad="A"), red("Abe", 40, 10, squad="A"), blue("Bob"))
    game.move("Ann", 2, 10)

    assert game.at("Ann") == (2, 10)


@pytest.mark.parametrize(
    ("others", "terrain", "straight"),
    [
        ([red("Abe", 10, 14)], [], True),
        ([], [piece("woods", 8, 12, 12, 16)], True),
        ([blue("Bea", 10, 14)], [], False),
        ([], [piece("blocking", 9, 13, 11, 14)], False),
    ],
)
def test_a_model_goes_through_friends_and_woods_but_round_enemies_and_walls(others, terrain, straight):
    game = confrontation(red("Ann", 10, 10), blue("Bob"), *others, terrain=terrain)

    if straight:
        game.move("Ann", 10, 18)
        assert game.at("Ann") == (10, 18)
    else:
        with refused("ruling.3", "costs 8."):
            game.move("Ann", 10, 18)


def test_a_move_ends_on_the_table_and_on_free_ground():
    game = confrontation(red("Ann", 3, 10), red("Abe", 3, 13), blue("Bob"), terrain=[piece("blocking", 5, 0, 6, 36)])

    for to, words in {
        (0.49, 10): "edge",
        (3, 12.01): "on top of Abe",
        (4.51, 10): "terrain",
        (7, 10): "no way",
    }.items():
        with refused("movement", words):
            game.move("Ann", *to)
    for to in ((0.5, 10), (3, 12), (4.5, 12)):
        game.move("Ann", *to)
        assert game.at("Ann") == to


def test_the_screen_takes_places_and_a_companion_takes_calls():
    screen, companion = confrontation(), confrontation(play="companion")

    for game, fields, words in (
        (screen, {"x": 24}, "an x and a y"),
        (screen, {"x": 24, "y": 7, "inches": 1}, "referee does the measuring"),
        (companion, {"x": 24, "y": 7}, "no coordinates"),
        (companion, {}, "how many inches"),
        (companion, {"inches": 1, "engages": ["Abe"]}, "only enemies"),
    ):
        with refused("companion", words):
            game.do("move", model="Ann", **fields)


def test_undo_gives_back_the_place_the_mp_and_the_choice_of_model():
    game = confrontation(red("Ann", 10, 10), red("Abe"), blue("Bob", 10, 15))
    before = game.state
    game.move("Ann", 10, 14)
    game.do("undo", by="Red")

    assert game.state == before
