"""Orders that go on while real dice are awaited. Here each seat is a part of the game."""

import pytest

from tests.referee.bazaar import Bazaar, Gamble
from tests.referee.playing import do, refused, start, texts, view
from wartable.engine.dice import TWO_D6
from wartable.referee.bot_decision import Answer
from wartable.referee.bot_driver import BotDriver


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(Bazaar, "part_of", lambda self, state, seat, order: None if seat == "organiser" else seat)
    game = start("typed")
    do(game, "Ann", "gamble")
    return game


def test_others_go_on_but_not_the_seat_that_rolls(game):
    assert game.seat_view(None).waiting == ["Ann", "Bob", "Cy"]
    assert (view(game, "Bob")["prompt"], view(game, "Bob")["roll"]["seat"]) == ("Your turn.", "Ann")
    do(game, "Bob", "buy", item="figs")
    assert view(game)["goods"]["Bob"] == ["figs"]
    refused(game, "Ann", "buy", item="salt")
    refused(game, "organiser", "confiscate", whom="Bob")
    do(game, "Ann", "roll", total=7)

    assert texts(game) == ["Ann gambles.", "Bob buys figs.", "Ann rolls 7."]
    assert (view(game)["goods"]["Bob"], view(game)["luck"]) == (["figs"], {"Ann": 7})


def test_several_rolls_are_awaited_and_come_in_any_order(game):
    do(game, "Bob", "gamble")
    do(game, "Cy", "gamble")
    assert [view(game, seat)["roll"]["seat"] for seat in (None, "Bob", "Cy")] == ["Ann", "Bob", "Cy"]
    game.submit("organiser", {"type": "roll", "seat": "Cy", "total": 4})
    do(game, "Bob", "roll", total=3)
    do(game, "organiser", "roll", total=2)

    assert (view(game)["luck"], view(game)["roll"]) == ({"Ann": 2, "Bob": 3, "Cy": 4}, None)
    game.verify()


def test_a_roll_can_name_the_row_that_called_for_it(game):
    do(game, "Bob", "gamble", rival="Ann")
    asked = do(game, "Bob", "roll", total=3)
    do(game, "Ann", "roll", total=9, asked=asked)

    assert view(game)["luck"] == {"Bob": 3, "Ann": 9}
    refused(game, "Ann", "roll", total=9, asked=asked)


def test_an_order_that_would_spoil_the_waiting_one_is_refused(game, monkeypatch):
    monkeypatch.setattr(Gamble, "carry_out", lambda self, state, seat, table: roll_for_goods(state, seat, table))
    do(game, "Ann", "roll")
    do(game, "Ann", "gamble")

    assert "Ann has to roll" in refused(game, "Bob", "buy", item="figs").reason
    do(game, "Cy", "buy", item="figs")


def roll_for_goods(state, seat, table):
    table.say("Bob has {count}.", count=len(state.goods["Bob"]))
    table.roll(TWO_D6, seat, "luck")


def test_undo_leaves_the_other_waiting_order(game):
    do(game, "Bob", "gamble")
    do(game, "Ann", "undo")
    refused(game, "Ann", "roll", total=2)
    do(game, "Bob", "roll", total=5)

    assert view(game)["luck"] == {"Bob": 5}


def test_bots_and_other_deadlines_go_on(game):
    do(game, "Cy", "seat_bot")
    do(game, "organiser", "set_deadline", hours=1)

    assert game.seat_view(None).waiting == ["Ann", "Bob", "Cy"]
    assert list(view(game)["deadline"]["until"]) == ["Ann", "Bob"]
    assert BotDriver(game).due_decision().seat == "Cy"


@pytest.mark.parametrize(("buyer", "goods"), [("Cy", ["figs"]), ("Bob", [])])
def test_a_bot_waits_without_a_fault_only_if_its_order_would_spoil_the_roll(game, monkeypatch, buyer, goods):
    monkeypatch.setattr(Gamble, "carry_out", lambda self, state, seat, table: roll_for_goods(state, seat, table))
    do(game, "Ann", "roll")
    do(game, "Ann", "gamble")
    do(game, buyer, "seat_bot")
    driver = BotDriver(game, lambda question: Answer({"type": "buy", "item": "figs"}, ""))

    driver.carry_out(driver.due_decision())

    assert (view(game)["goods"][buyer], game.seat_view(None).fault) == (goods, None)
    assert goods or driver.due_decision() is None
