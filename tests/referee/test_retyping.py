"""Mending a real roll that was typed in wrongly."""

import pytest

from tests.referee.bazaar import Bazaar, Gamble
from tests.referee.playing import do, refused, start, texts, view
from wartable.engine.dice import TWO_D6


@pytest.fixture
def game():
    """Ann has typed her roll, and the order waits for Bob's."""
    game = start("typed")
    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "roll", total=3)
    return game


def test_a_mistyped_roll_is_called_for_again_and_the_log_says_so(game):
    do(game, "Ann", "retype_roll")
    do(game, "Ann", "roll", total=8)
    do(game, "Bob", "roll", total=5)

    assert view(game)["luck"] == {"Ann": 8, "Bob": 5}
    mended = "Ann mistyped 2d6 as 3, and takes it back to type it again."
    assert texts(game) == ["Ann gambles.", mended, "Ann rolls 8.", "Bob rolls 5."]
    assert game.verify() == 6


@pytest.mark.parametrize("seat", ["Bob", "organiser"])
def test_nobody_retypes_what_another_typed(game, seat):
    assert "if you typed it in" in refused(game, seat, "retype_roll").reason


def test_a_complete_order_stands(game):
    do(game, "Bob", "roll", total=5)
    refused(game, "Bob", "retype_roll")


def test_retyping_is_no_way_out_of_the_order(game):
    do(game, "Ann", "retype_roll")
    assert "Dice have been rolled" in refused(game, "Ann", "undo").reason


def test_the_referees_roll_is_never_retyped(game):
    do(game, "Ann", "retype_roll")
    do(game, "Ann", "roll")
    refused(game, "Ann", "retype_roll")


def test_nor_is_a_roll_after_which_the_referee_rolled_for_a_bot(monkeypatch):
    def carry_out(self, state, seat, table):
        for who in ("Ann", "Bob", "Ann"):
            table.roll(TWO_D6, who, "luck")

    monkeypatch.setattr(Gamble, "carry_out", carry_out)
    game = start("typed")
    game.submit("Bob", {"type": "seat_bot", "bot": "mine"}, own_bots=["mine"])
    do(game, "Ann", "gamble")
    do(game, "Ann", "roll", total=3)
    assert "The referee has rolled" in refused(game, "Ann", "retype_roll").reason


def test_nor_one_that_brought_out_a_secret(monkeypatch):
    def carry_out(self, state, seat, table):
        for _ in range(2):
            table.reveal("Bob")
            table.roll(TWO_D6, seat, "luck")

    monkeypatch.setattr(Gamble, "carry_out", carry_out)
    game = start("typed")
    do(game, "Ann", "gamble")
    do(game, "Ann", "roll", total=3)
    assert "secret" in refused(game, "Ann", "retype_roll").reason


def test_what_was_done_in_other_parts_of_the_game_stands(monkeypatch):
    monkeypatch.setattr(Bazaar, "part_of", lambda rules, state, seat, order: seat)
    game = start("typed")
    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "roll", total=3)
    for item in ("figs", "dates"):
        do(game, "Cy", "buy", item=item)
    do(game, "Cy", "pray")
    do(game, "Cy", "roll")
    prayed = view(game, "Cy")["luck"]["Cy"]

    do(game, "Ann", "retype_roll")

    assert view(game, "Cy")["goods"]["Cy"] == ["figs", "dates"]
    assert view(game, "Cy")["luck"] == {"Cy": prayed}
    assert view(game, "Ann")["prompt"] == "Roll 2d6 for luck."
