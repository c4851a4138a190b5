"""Taking orders back: freely, by consent, and by the organiser."""

import random

import pytest

from tests.referee.playing import do, finish_shopping, refused, start, texts, view
from wartable import Refused


def goods(game):
    return {seat: items for seat, items in view(game)["goods"].items() if items}


def test_undo_goes_back_one_order_at_a_time_and_the_log_keeps_count(game):
    before = view(game, "Ann")
    do(game, "Ann", "buy", item="figs")
    do(game, "Ann", "buy", item="salt")
    assert game.undoable("Ann") == "Buy salt"

    assert do(game, "Ann", "undo") == 3
    assert game.undoable("Ann") == "Buy figs"
    assert do(game, "Ann", "undo") == 4

    assert view(game, "Ann") == before
    assert [line["undone"] for line in game.log(None)] == [True, True, False, False]
    assert game.records("sales") == []
    assert game.undoable("Ann") is None
    assert "nothing to take back" in refused(game, "Ann", "undo").reason


def test_undo_stops_at_a_roll(game):
    do(game, "Ann", "gamble")
    do(game, "Ann", "buy", item="figs")
    do(game, "Ann", "undo")

    assert "Dice have been rolled" in refused(game, "Ann", "undo").reason


def test_undo_stops_at_anothers_secret_but_not_at_ones_own(game):
    do(game, "Ann", "expose", whom="Bob")
    do(game, "Ann", "expose", whom="Ann")
    do(game, "Ann", "undo")

    assert "A secret has come out" in refused(game, "Ann", "undo").reason


def test_where_players_take_turns_undo_stops_at_anothers_order(game):
    finish_shopping(game)
    do(game, "Ann", "step")
    do(game, "Bob", "step")
    assert "Bob has acted since" in refused(game, "Ann", "undo").reason

    do(game, "Bob", "undo")
    do(game, "Ann", "undo")
    assert view(game)["steps"] == 0


def test_side_by_side_undo_reaches_past_other_seats_and_keeps_their_dice(game):
    do(game, "Ann", "buy", item="figs")
    do(game, "Bob", "buy", item="salt")
    do(game, "Ann", "buy", item="silk")
    do(game, "Cy", "gamble")
    do(game, "Bob", "hide", word="a ruby")
    do(game, "Cy", "done")
    luck = view(game)["luck"]

    do(game, "Ann", "undo")
    do(game, "Ann", "undo")

    assert goods(game) == {"Bob": ["salt"]}
    assert (view(game)["luck"], view(game)["shopping"]) == (luck, ["Ann", "Bob"])
    assert view(game, "Bob")["sealed"] == {"Bob": "a ruby"}
    assert [line.facts["item"] for line in game.records("sales")] == ["salt"]


@pytest.mark.parametrize("seed", range(5))
def test_interleaved_purchases_and_undos_leave_each_seat_its_own_stack(game, seed):
    chance, expected = random.Random(seed), {seat: [] for seat in game.seats}
    for number in range(60):
        seat = chance.choice(game.seats)
        if expected[seat] and chance.random() < 0.45:
            do(game, seat, "undo")
            expected[seat].pop()
        else:
            do(game, seat, "buy", item=f"item {number}")
            expected[seat].append(f"item {number}")
        assert view(game)["goods"] == expected
    assert len(game.records("sales")) == sum(map(len, expected.values()))
    game.verify()


@pytest.mark.parametrize("bought", [["figs"], ["figs", "salt"]], ids=["it would be refused", "it would differ"])
def test_an_order_that_another_depends_on_stays(game, bought):
    for item in bought:
        do(game, "Ann", "buy", item=item)
    do(game, "Bob", "borrow", lender="Ann")

    assert "What Bob did next depends on it" in refused(game, "Ann", "undo").reason


def test_undo_never_changes_what_the_organiser_did(game):
    do(game, "Ann", "buy", item="figs")
    do(game, "Bob", "buy", item="salt")
    do(game, "organiser", "confiscate", whom="Bob")

    assert "What the organiser did" in refused(game, "Bob", "undo").reason
    do(game, "Ann", "undo")
    assert goods(game) == {}


def test_a_seat_that_is_done_no_longer_reaches_past_others(game):
    do(game, "Ann", "done")
    do(game, "Ann", "undo")
    do(game, "Ann", "done")
    do(game, "Bob", "buy", item="salt")

    refused(game, "Ann", "undo")


def test_undo_does_not_reach_into_a_phase_that_another_ended(game):
    finish_shopping(game)

    assert "Cy has acted" in refused(game, "Ann", "undo").reason


@pytest.mark.parametrize(("first", "then"), [("typed", "server"), ("server", "typed")])
def test_undo_past_a_change_of_dice_keeps_the_later_roll(first, then):
    game = start(first)
    do(game, "Ann", "buy", item="figs")
    do(game, "organiser", "set_dice", dice=then)
    do(game, "Bob", "pray")
    if then == "typed":
        do(game, "Bob", "roll", total=9)
    before = view(game)

    do(game, "Ann", "undo")

    assert view(game) == before | {"goods": {"Ann": [], "Bob": [], "Cy": []}}


def test_undo_past_an_order_that_waits_for_dice_leaves_it_waiting():
    game = start("typed")
    do(game, "Ann", "buy", item="figs")
    do(game, "Bob", "gamble", rival="Cy")
    do(game, "Bob", "roll", total=4)
    do(game, "Ann", "undo")
    do(game, "Cy", "roll", total=8)

    assert (goods(game), view(game)["luck"]) == ({}, {"Bob": 4, "Cy": 8})


def test_going_further_back_needs_everybody(game):
    do(game, "Ann", "buy", item="figs")
    row = do(game, "Ann", "gamble")
    do(game, "Bob", "buy", item="salt")
    do(game, "Ann", "ask_undo", before=row)
    refused(game, "Bob", "ask_undo", before=row)
    refused(game, "Ann", "answer_undo", agree=True)
    refused(game, "Bob", "answer_undo", agree=True, before=row + 1)
    do(game, "Bob", "answer_undo", agree=True)
    refused(game, "Bob", "answer_undo", agree=True)
    assert view(game)["undo_request"]["unanswered"] == ["Cy"]
    assert view(game)["luck"]

    do(game, "Cy", "answer_undo", agree=True, before=row)

    assert (goods(game), view(game)["luck"], view(game)["undo_request"]) == ({"Ann": ["figs"]}, {}, None)
    assert texts(game)[-1] == "By consent, the game goes back by 2 orders, to before “Ann gambles.”"


@pytest.mark.parametrize("who", ["Ann", "Bob", "organiser"])
def test_one_no_ends_a_request(game, who):
    do(game, "Ann", "ask_undo", before=do(game, "Ann", "gamble"))
    do(game, who, "answer_undo", agree=False)

    assert view(game)["luck"]
    refused(game, "Cy", "answer_undo", agree=True)


def test_a_request_lapses_when_its_order_is_taken_back(game):
    do(game, "Bob", "ask_undo", before=do(game, "Ann", "buy", item="figs"))
    do(game, "Ann", "undo")

    assert view(game)["undo_request"] is None


def test_only_a_standing_order_can_be_gone_back_to(game):
    bought = do(game, "Ann", "buy", item="figs")
    undo = do(game, "Ann", "undo")

    for row in (-1, 0, bought, undo, 2**63):
        refused(game, "organiser", "rewind", before=row)
        refused(game, "Ann", "ask_undo", before=row)


def test_the_organiser_turns_the_game_back_and_the_dice_are_fresh(game):
    def ten_rolls():
        for _ in range(10):
            do(game, "Ann", "gamble")
        return texts(game)[-20:]

    first = ten_rolls()
    refused(game, "Ann", "rewind", before=1)
    do(game, "organiser", "rewind", before=1)

    assert texts(game) == ["The organiser turns the game back by 10 orders, to before “Ann gambles.”"]
    assert ten_rolls() != first


def test_a_rewind_does_not_bring_back_what_was_undone(game):
    do(game, "Ann", "buy", item="figs")
    do(game, "Bob", "buy", item="salt")
    row = do(game, "Cy", "buy", item="silk")
    do(game, "Ann", "undo")
    do(game, "organiser", "rewind", before=row)

    assert goods(game) == {"Bob": ["salt"]}


def test_no_undo_tells_a_secret(game):
    do(game, "Ann", "hide", word="a ruby")
    row = do(game, "Bob", "hide", word="a pearl")
    assert "ruby" not in game.undoable("Bob")
    assert game.undoable("organiser") == "Bob's last order"
    do(game, "Cy", "ask_undo", before=row)
    assert "pearl" not in str(view(game, "Cy"))
    do(game, "organiser", "rewind", before=row)

    assert "pearl" not in str([game.log(seat) for seat in ("Ann", "Cy", "organiser", None)])
    with pytest.raises(Refused):
        do(game, "Cy", "undo")


@pytest.mark.parametrize(
    ("who", "item", "cause"),
    [
        ("Bob", "the bazaar", "the game is over"),
        ("Ann", "a ticket home", "Ann has left the game"),
        ("Cy", "a ticket home", "Cy has left the game"),
    ],
)
def test_a_request_lapses_when_the_game_ends_or_a_player_leaves(game, who, item, cause):
    do(game, "Ann", "ask_undo", before=do(game, "Ann", "gamble"))
    do(game, "Bob", "answer_undo", agree=True)
    do(game, who, "buy", item=item)

    assert texts(game)[-1] == f"Ann's request to go back lapses, because {cause}."
    refused(game, "Cy", "answer_undo", agree=True)


def test_all_may_agree_to_take_back_the_end(game):
    do(game, "Ann", "ask_undo", before=do(game, "Ann", "buy", item="the bazaar"))
    for seat in ("Bob", "Cy"):
        do(game, seat, "answer_undo", agree=True)

    assert view(game)["result"] is None


def test_a_request_that_was_saved_past_the_end_cannot_be_granted(game, monkeypatch):
    do(game, "Ann", "ask_undo", before=do(game, "Ann", "gamble"))
    with monkeypatch.context() as patch:
        patch.setattr("wartable.referee.row_builder.RowBuilder._lapse_request", lambda *_: None)
        do(game, "Bob", "buy", item="the bazaar")

    assert "isn't open" in refused(game, "Cy", "answer_undo", agree=True).reason
