"""Several real rolls at once, and follow-up rolls that are left to the referee."""

import pytest

from tests.referee.bazaar import Bazaar, Gamble
from tests.referee.playing import do, refused, start, texts, view
from wartable.engine.dice import TWO_D6

GUNS = ["the laser", "the cannon", "the missiles"]


def volley(self, state, seat, table):
    """Three shots, a location for each 7 or more, a roll of the rival's, and a last one of the seat's own."""
    shots = table.roll_all(TWO_D6, seat, GUNS)
    table.say("Shots: {shots}.", shots=shots)
    places = table.roll_all(TWO_D6, seat, ["a location" for shot in shots if shot >= 7], follow_up=True)
    table.say("Locations: {places}.", places=places)
    table.roll(TWO_D6, "Bob", "balance")
    state.luck[seat] = table.roll(TWO_D6, seat, "luck")


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(Gamble, "carry_out", volley)
    game = start("typed")
    do(game, "Ann", "gamble")
    return game


def awaited(game):
    roll = view(game)["roll"]
    return roll and [roll["why"], *roll.get("then", [])]


def test_a_volley_goes_in_as_one_order(game):
    assert awaited(game) == GUNS
    assert view(game, "Ann")["prompt"] == "Roll 2d6 for the laser, and 2 more."
    do(game, "Ann", "roll", totals=[8, 3, 11])
    assert texts(game) == ["Shots: [8, 3, 11]."]
    assert awaited(game) == ["a location", "a location"]


def test_or_a_part_at_a_time(game):
    do(game, "Ann", "roll", faces=[4, 4])
    assert awaited(game) == GUNS[1:]
    do(game, "Ann", "roll", totals=[3])
    do(game, "Ann", "roll", total=11)
    assert texts(game) == ["Shots: [8, 3, 11]."]


def test_the_referee_rolls_the_blanks(game):
    seq = do(game, "Ann", "roll", totals=[8, None, 11])
    assert [len(roll.faces) for roll in game.journal.entry(seq).rolls] == [0, 2, 0]
    assert "The referee has rolled" in refused(game, "Ann", "retype_roll").reason


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"totals": [7, 7, 7, 7]}, "4 totals for 3 rolls"),
        ({"totals": [None, 13]}, "never 13"),
        ({"totals": [7], "total": 7}, "either"),
        ({"totals": []}, "totals"),
    ],
)
def test_bad_totals_change_nothing(game, fields, cause):
    assert cause in refused(game, "Ann", "roll", **fields).reason


def test_follow_ups_stay_the_referees_until_the_seat_takes_them_back(game):
    do(game, "Ann", "roll", totals=[8, 3, 11], leave_follow_ups=True)
    assert awaited(game) == ["balance"]
    do(game, "Bob", "roll", total=5)
    do(game, "Ann", "roll", total=5)

    do(game, "Ann", "gamble")
    do(game, "Ann", "roll", totals=[7, 7, 7])
    assert awaited(game) == ["balance"]
    do(game, "Bob", "roll", total=5)
    do(game, "Ann", "roll", total=5, leave_follow_ups=False)

    do(game, "Ann", "gamble")
    do(game, "Ann", "roll", totals=[7, 2, 2])
    assert awaited(game) == ["a location"]
    game.verify()


def test_one_seats_choice_is_not_anothers(game):
    do(game, "Ann", "roll", leave_rest=True, leave_follow_ups=True)
    do(game, "Bob", "roll")
    do(game, "Cy", "gamble")
    do(game, "Cy", "roll", totals=[7, 2, 2])
    assert awaited(game) == ["a location"]


def test_the_rest_of_an_order_means_only_ones_own_rolls_in_that_order(game):
    do(game, "Ann", "roll", total=8, leave_rest=True)
    assert awaited(game) == ["balance"]
    do(game, "Bob", "roll", total=5)
    assert awaited(game) is None
    do(game, "Ann", "gamble")
    assert awaited(game) == GUNS


def test_typed_totals_give_the_game_that_the_referees_dice_did(game):
    rolled = start()
    totals = [roll.total for roll in rolled.journal.entry(do(rolled, "Ann", "gamble")).rolls]
    while whys := awaited(game):
        do(game, view(game)["roll"]["seat"], "roll", totals=[totals.pop(0) for _ in whys])
    assert (texts(game), view(game)["luck"], totals) == (texts(rolled), view(rolled)["luck"], [])


def test_a_whole_screen_is_retyped(game):
    do(game, "Ann", "roll", totals=[8, 3, 11])
    do(game, "Ann", "retype_roll")
    assert texts(game) == ["Ann mistyped 2d6 as 8, 3, 11, and takes it back to type it again."]
    assert awaited(game) == GUNS


def test_a_mix_of_dice_stands_when_a_roll_in_another_part_is_retyped(monkeypatch):
    monkeypatch.setattr(Gamble, "carry_out", volley)
    monkeypatch.setattr(Bazaar, "part_of", lambda rules, state, seat, order: seat)
    game = start("typed")
    do(game, "Ann", "gamble")
    do(game, "Ann", "roll", total=3)
    do(game, "Cy", "gamble")
    do(game, "Cy", "roll", totals=[8, None, 11], leave_follow_ups=True)
    told = texts(game)

    do(game, "Ann", "retype_roll")

    assert texts(game)[:-1] == told
    assert (view(game, "Ann")["roll"]["why"], view(game, "Cy")["roll"]["why"]) == ("the laser", "balance")
