"""The organiser's corrections."""

from math import dist

import pytest

from tests.games.operators.helpers import blue, confrontation, kidnap, raid, red, refused, undeployed

RULE = "referee.organiser"


def test_corrections_are_the_organisers_and_wait_for_deployment():
    with refused(RULE, "Only the organiser"):
        confrontation().do("correct_model", model="Bob", wounds=0)
    with refused(RULE, "deployed"):
        undeployed().correct("model", model="Bob", wounds=0)
    with refused(RULE, "deployed"):
        undeployed().place("Bob", 10, 10)
    with refused(RULE, "deployed"):
        undeployed().correct("turn", turn=2)


def test_a_model_is_killed_and_brought_back_into_its_melee():
    game = confrontation(red("Ann", 10, 10), blue("Bob", 10, 11), blue("Bea"))
    game.correct("model", model="Bob", wounds=0)
    assert (game["Ann"].engaged, game.state.pv_destroyed("Red")) == ([], 20)
    assert "Bob | Blue |  | 0 |  | killed" in game.summary

    game.correct("model", model="Bob", wounds=1)
    assert (game["Ann"].engaged, game.state.pv_destroyed("Red")) == (["Bob"], 0)


def test_a_model_comes_back_only_to_free_ground():
    game = confrontation(red("Ann", 10, 10), blue("Bob", 10, 13), blue("Bea"))
    game.correct("model", model="Bob", wounds=0)
    game.move("Ann", 10, 13)

    with refused("movement", "on top of Ann"):
        game.correct("model", model="Bob", wounds=1)
    game.place("Bob", 20, 20)
    game.correct("model", model="Bob", wounds=1)
    assert game["Bob"].status == "active"


@pytest.mark.parametrize(
    ("what", "fields", "words"),
    [
        ("model", {"model": "Bea", "wounds": 1}, "nothing"),
        ("model", {"model": "Bea", "wounds": 2}, "more wounds"),
        ("model", {"model": "Bob", "wounds": 0}, "hostage"),
        ("prisoners", {"released": True}, "no prisoners"),
        ("turn", {"turns": 7}, "nothing"),
        ("turn", {"turn": 8}, "last turn"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(what, fields, words):
    with refused(RULE, words):
        kidnap().correct(what, **fields)


def test_killing_the_model_that_is_acting_passes_the_go():
    game = confrontation(red("Ann", 10, 10), red("Abe"), blue("Bob"))
    game.move("Ann", 10, 11)
    with refused(RULE, "under way"):
        game.correct("model", model="Ann", done=True)

    game.correct("model", model="Ann", wounds=0)
    assert (game.waiting, game.state.activation) == ("Blue", None)


def test_an_activation_is_given_back():
    game = confrontation(red("Ann"), blue("Bob"))
    game.end("Ann")
    game.correct("model", model="Ann", done=False)
    game.end("Bob")

    assert (game.state.turn, game.waiting) == (1, "Red")


def test_the_hostage_is_placed_only_with_the_taker():
    game = kidnap()
    with refused("ruling.11"):
        game.place("Bob", 10, 10)

    game.place("Ann", 10.5, 10)
    assert dist(game["Bob"].base.centre, (10.5, 10)) == pytest.approx(1)
    assert game.state.to_edge == 10


def test_a_guard_put_right_during_the_prisoners_move_pins_them():
    game = raid(red("Ann"), blue("Bob", 2, 34))
    game.correct("prisoners", released=True)
    game.hold()
    game.place("Bob", 20, 30)

    assert "Prisoner 1 is pinned by Bob." in game.log
    assert game.state.turn == 2


def test_a_game_begun_on_paper_is_typed_in():
    game = raid(prisoners=2, play="companion")
    for fields, words in (({}, "nothing"), ({"rescued": ["Prisoner 1"]}, "before the release")):
        with refused(RULE, words):
            game.correct("prisoners", released=False, **fields)

    game.correct("prisoners", released=True, rescued=["Prisoner 1"])
    game.correct("turn", 1, 2, turn=7, turns=7)
    assert game.waiting == "Blue"
    game.hold()
    with refused("ruling.7", "already safe"):
        game.do("move_prisoner", prisoner="Prisoner 1")
    game.do("move_prisoner", prisoner="Prisoner 2")
    assert game.outcome == ("Red", "solid")
