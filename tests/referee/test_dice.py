"""Real dice, typed in from the table, and the referee's own."""

import json

import pytest

from tests.referee.playing import do, everything, refused, start, texts, view
from wartable.referee.referee import Referee


@pytest.fixture
def game():
    return start("typed")


def test_an_order_waits_for_its_roll_and_changes_nothing_meanwhile(game):
    do(game, "Ann", "gamble")

    assert game.seat_view(None).waiting == ["Ann"]
    assert view(game, "Ann")["prompt"] == "Roll 2d6 for luck."
    assert view(game, "Bob")["prompt"] == "Waiting for Ann to roll 2d6 for luck."
    assert view(game)["luck"] == {}
    assert game.seat_view("Ann").offered()["choices"] == [{"type": "roll"}]
    assert "Ann has to roll 2d6" in refused(game, "Bob", "buy", item="figs").reason


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("2d6", {"faces": [3, 6]}, 9),
        ("2d6", {"total": 12}, 12),
        ("2d6", {"faces": [1, 1], "total": 2}, 2),
        ("2d10", {"faces": [0, 7]}, 17),
        ("2d10", {"faces": [0, 10], "total": 20}, 20),
        ("1d10", {"total": 0}, 10),
        ("4dF", {"faces": [-1, 0, -1, 1]}, -1),
        ("4dF", {"total": 0}, 0),
    ],
)
def test_dice_go_in_as_they_lie(game, dice, typed, total):
    do(game, "Ann", "gamble", dice=dice)
    do(game, "Ann", "roll", **typed)

    assert view(game)["luck"] == {"Ann": total}
    assert texts(game) == ["Ann gambles.", f"Ann rolls {total}."]


@pytest.mark.parametrize(
    ("dice", "typed", "complaint"),
    [
        ("2d6", {"faces": [0, 3]}, "never 0"),
        ("2d6", {"faces": [3]}, "2 dice, not 1"),
        ("2d6", {"faces": []}, "2 dice, not 0"),
        ("2d6", {"total": 13}, "2 to 12, never 13"),
        ("2d6", {"faces": [1, 2], "total": 4}, "add up to 3, not 4"),
        ("2d6", {"faces": [True, 2]}, "whole number"),
        ("2d10", {"total": 0}, "2 to 20, never 0"),
        ("4dF", {"faces": [2, 0, 0, 0]}, "never 2"),
    ],
)
def test_an_impossible_roll_is_refused(game, dice, typed, complaint):
    do(game, "Ann", "gamble", dice=dice)

    assert complaint in refused(game, "Ann", "roll", **typed).reason


def test_a_roll_that_nobody_called_for_is_refused(game):
    assert refused(game, "Ann", "roll", total=7).rule == "referee.dice"


def test_each_player_makes_their_own_roll_and_one_may_leave_it_to_the_referee(game):
    do(game, "Ann", "gamble", rival="Bob")
    assert "Ann's to make" in refused(game, "Bob", "roll", total=2).reason
    do(game, "Ann", "roll")
    assert "Bob's to make" in refused(game, "Ann", "roll", total=2).reason
    do(game, "Bob", "roll", total=5)

    luck = view(game)["luck"]
    assert texts(game) == ["Ann gambles.", f"Ann rolls {luck['Ann']}.", "Bob rolls 5."]


def test_the_organiser_rolls_for_an_absent_player_in_plain_sight(game):
    do(game, "Ann", "gamble")
    do(game, "organiser", "roll", total=4)

    assert texts(game)[1:] == ["The organiser enters Ann's roll.", "Ann rolls 4."]


def test_a_waiting_order_survives_a_restart(game, path):
    game = game.save_as(path)
    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "roll", total=3)
    game.close()

    game = Referee.open(path)
    do(game, "Bob", "roll", total=11)

    assert view(game)["luck"] == {"Ann": 3, "Bob": 11}


def test_a_waiting_order_can_be_dropped_until_a_roll_is_in(game):
    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "undo")
    assert view(game)["roll"] is None

    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "roll", total=2)
    assert "Dice have been rolled" in refused(game, "Ann", "undo").reason
    do(game, "Bob", "roll", total=12)
    refused(game, "Ann", "undo")
    refused(game, "Bob", "undo")


def test_the_organiser_can_take_back_a_mistyped_roll(game):
    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "roll", total=2)
    do(game, "organiser", "undo")
    do(game, "Ann", "roll", total=12)

    assert [text for text in texts(game) if "rolls" in text] == ["Ann rolls 12."]


def test_records_keep_step_with_an_order_that_still_waits(game):
    do(game, "Ann", "gamble")
    assert [line.facts for line in game.records("bets")] == [{"seat": "Ann"}]
    do(game, "Ann", "roll")
    assert len(game.records("bets")) == 1


def test_going_over_to_the_referees_dice_finishes_a_waiting_order(game):
    do(game, "Ann", "gamble", rival="Bob")
    refused(game, "Ann", "set_dice", dice="server")
    do(game, "organiser", "set_dice", dice="server")
    do(game, "Ann", "roll", total=7)

    assert view(game)["luck"].keys() == {"Ann", "Bob"}


def gambled(seed):
    game = start(seed=seed)
    for _ in range(20):
        do(game, "Ann", "gamble")
    return game


def test_a_seed_decides_the_dice_and_without_one_they_differ():
    assert texts(gambled(0)) == texts(gambled(0)) != texts(gambled(1))
    assert texts(gambled(None)) != texts(gambled(None))


def test_the_seed_never_shows():
    game = gambled(987654321987)
    do(game, "organiser", "look_at_secrets")

    shown = json.dumps(everything(game))
    assert "987654321987" not in shown
    assert "seed" not in shown
