"""Orders from a page that was drawn at an earlier row."""

import pytest

from tests.referee.bazaar import Bazaar
from tests.referee.playing import do, finish_shopping, view
from wartable import Refused


def is_outdated(game, seen, seat, kind, **fields):
    try:
        game.submit(seat, {"type": kind, **fields}, seen=seen)
    except Refused as refused:
        assert "out of date" in refused.reason
        return True
    return False


def test_what_others_do_side_by_side_refuses_nothing(game):
    do(game, "Bob", "buy", item="figs")
    do(game, "Bob", "undo")
    do(game, "Cy", "done")
    assert not is_outdated(game, 0, "Ann", "buy", item="figs")
    assert not is_outdated(game, 0, "Ann", "buy", item="dates")


def test_one_order_from_two_pages_is_given_once(game):
    assert [is_outdated(game, 0, "Ann", "buy", item="figs") for _ in range(2)] == [False, True]
    assert view(game)["goods"]["Ann"] == ["figs"]


def test_within_one_battle_any_order_of_the_seats_own_outdates_its_other_page(game, monkeypatch):
    monkeypatch.setattr(Bazaar, "part_of", lambda rules, state, seat, order: "battle")
    do(game, "Ann", "buy", item="figs")
    assert not is_outdated(game, 0, "Bob", "done")
    assert is_outdated(game, 0, "Ann", "done")


def test_a_page_from_a_seats_last_turn_does_not_take_its_next(game):
    finish_shopping(game)
    seen = game.seq
    for seat in game.seats:
        do(game, seat, "step")
    assert is_outdated(game, seen, "Ann", "step")


def test_an_order_does_not_land_in_the_next_phase(game):
    do(game, "Ann", "done")
    seen = game.seq
    do(game, "Bob", "done")
    do(game, "Cy", "done")
    assert is_outdated(game, seen, "Ann", "gamble")


@pytest.mark.parametrize(("first", "second"), [("Ann", "organiser"), ("organiser", "Ann"), ("Ann", "Ann")])
def test_two_who_tap_undo_take_back_one_order(game, first, second):
    for item in ("figs", "dates"):
        do(game, "Ann", "buy", item=item)
    assert [is_outdated(game, 2, seat, "undo") for seat in (first, second)] == [False, True]


def test_a_rewind_outdates_every_page(game):
    do(game, "Bob", "buy", item="figs")
    do(game, "organiser", "rewind", before=1)
    assert is_outdated(game, 1, "Ann", "done")
