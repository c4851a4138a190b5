"""The way in: seats, keys, stale orders, malformed ones, secrets and bugs."""

import pickle
from functools import reduce

import pytest

from tests.referee.playing import AWKWARD, do, everything, refused, start, texts, view
from wartable import Refused
from wartable.engine.refusals import Malformed
from wartable.referee.referee import Referee, Stale

FIGS = {"type": "buy", "item": "figs"}
DEEP = reduce(lambda inner, _: [inner], range(5000), [])
LOOP = {"type": "buy"}
LOOP["item"] = LOOP

MALFORMED = {
    "none": (None, 'an object with a "type"'),
    "list": ([FIGS], 'an object with a "type"'),
    "text": ("buy", 'an object with a "type"'),
    "no type": ({}, 'an object with a "type"'),
    "type is a list": ({"type": ["buy"]}, 'an object with a "type"'),
    "unknown type": ({"type": "Bye"}, "There is no order 'Bye'"),
    "misspelt type": ({"type": "gambel"}, "Did you mean gamble?"),
    "long type": ({"type": "x" * 100_000}, "There is no order"),
    "surrogate type": ({"type": "\ud800"}, "There is no order"),
    "missing field": ({"type": "buy"}, "the field item is missing"),
    "misspelt field": (FIGS | {"wieght": 1}, "Did you mean weight?"),
    "long field": (FIGS | {"x" * 100_000: 1}, "there is no field"),
    "number as key": (FIGS | {1: 2}, "expected text"),
    "wrong type": (FIGS | {"weight": "heavy"}, "weight: expected a number, got text"),
    "null": (FIGS | {"item": None}, "item: expected text, got nothing"),
    "huge": (FIGS | {"weight": 10**5000}, "too large"),
    "nan": (FIGS | {"weight": float("nan")}, "NaN"),
    "infinity": (FIGS | {"weight": float("-inf")}, "infinity"),
    "surrogate": (FIGS | {"item": "\udc80"}, "isn't valid Unicode"),
    "two lines": (FIGS | {"item": "a\nb"}, "one line of text"),
    "escape codes": (FIGS | {"item": "\x1b[2J"}, "control characters"),
    "blank": (FIGS | {"item": " "}, "not blank"),
    "long": (FIGS | {"item": "x" * 81}, "no longer than 80"),
    "object": (FIGS | {"item": object()}, "plain data"),
    "deep": (FIGS | {"item": DEEP}, "nested too deeply"),
    "circular": (LOOP, "nested too deeply"),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_order_is_refused_in_a_few_plain_words(game, name):
    order, complaint = MALFORMED[name]
    with pytest.raises(Malformed) as caught:
        game.submit("Ann", order)

    assert complaint in str(caught.value)
    assert len(str(caught.value).encode()) < 300
    assert (caught.value.rule, game.journal.seq) == ("referee.orders", 0)


def test_a_form_cannot_bring_in_nan_as_text(game):
    with pytest.raises(Malformed):
        game.submit("Ann", FIGS | {"weight": "nan"}, from_text=True)
    game.submit("Ann", FIGS | {"weight": "1.5"}, from_text=True)


@pytest.mark.parametrize(
    "seat", ["ann", "", "\ud800", "x" * 100_000, 0, 10**5000, b"Ann", ["Ann"], {}, DEEP], ids=range(10)
)
def test_an_unknown_seat_is_refused_everywhere(game, seat):
    for ask in (game.seat_view, game.log, lambda seat: game.submit(seat, FIGS)):
        with pytest.raises(Refused, match="The seats are Ann, Bob and Cy") as caught:
            ask(seat)
        assert caught.value.rule == "referee.seats"
        assert len(str(caught.value).encode()) < 300


def test_a_spectator_gives_no_orders(game):
    assert refused(game, None, "done").rule == "referee.seats"


def test_players_and_the_organiser_keep_to_their_own_orders(game):
    assert refused(game, "Ann", "confiscate", whom="Bob").rule == "referee.organiser"
    assert refused(game, "organiser", "gamble").rule == "referee.organiser"


def test_a_refusal_cites_its_rule_even_from_another_process(game):
    refusal = pickle.loads(pickle.dumps(refused(game, "Ann", "step")))

    assert (str(refusal), refusal.rule) == ("It isn't your turn (Trade).", "bazaar.trade")


@pytest.mark.parametrize("key", ["tap", "", "\ud800\0", "k" * 100_000], ids=range(4))
def test_a_double_tap_acts_once_even_after_a_restart(game, path, key):
    game = game.save_as(path)
    first = game.submit("Ann", FIGS, key=key, seq=0)
    do(game, "Bob", "done")
    game.close()
    game = Referee.open(path)

    assert game.submit("Ann", FIGS, key=key, seq=0) == first
    assert view(game)["goods"]["Ann"] == ["figs"]


def test_a_key_belongs_to_its_seat(game):
    assert [game.submit(seat, FIGS, key="1") for seat in ("Ann", "Bob")] == [1, 2]


def test_a_key_does_not_repeat_an_order_that_was_undone(game):
    game.submit("Ann", FIGS, key="1")
    do(game, "Ann", "undo")

    assert game.submit("Ann", FIGS, key="1") == 1
    assert view(game)["goods"]["Ann"] == []


def test_an_order_for_an_earlier_position_is_stale(game):
    game.submit("Ann", FIGS, seq=0)
    with pytest.raises(Stale, match="at step 1, not 0"):
        game.submit("Bob", FIGS, seq=0)

    assert game.journal.seq == 1


def test_a_secret_is_its_seats_alone(game):
    do(game, "Ann", "hide", word="a ruby")

    for seat in ("Ann", "Bob", "organiser", None):
        assert ("ruby" in str(view(game, seat))) == ("ruby" in str(game.log(seat))) == (seat == "Ann")


def test_the_organisers_look_at_secrets_is_logged_for_good(game):
    do(game, "Ann", "hide", word="a ruby")
    refused(game, "Bob", "look_at_secrets")
    do(game, "organiser", "look_at_secrets")
    do(game, "organiser", "rewind", before=1)

    assert "Ann hides a ruby." in texts(game, "organiser")
    assert texts(game, "Bob")[0] == "The organiser looks at the players' secrets."
    assert "ruby" not in str(game.log("Bob") + game.log(None))


@pytest.mark.parametrize(("how", "error"), [("raise", ZeroDivisionError), ("log", KeyError), ("state", RuntimeError)])
def test_a_bug_in_the_rules_leaves_nothing_half_done(game, path, how, error):
    game, untroubled = game.save_as(path), start()
    with pytest.raises(error):
        do(game, "Ann", "bug", how=how)
    for each in (game, untroubled):
        do(each, "Ann", "gamble")

    assert everything(game) == everything(Referee.open(path)) == everything(untroubled)


def test_the_log_comes_in_pages_of_whole_rows(game):
    for _ in range(3):
        do(game, "Ann", "gamble")

    assert [line["seq"] for line in game.log(None, at_least=3)] == [2, 2, 3, 3]
    assert [line["seq"] for line in game.log(None, before=2)] == [1, 1]
    assert game.log(None, before=10**30) == game.log(None)
    assert game.log(None, before=-(10**30)) == []


@pytest.mark.parametrize("name", [AWKWARD, "{seat} {0!r} %s", "'; DROP TABLE game; --"])
def test_an_awkward_name_stays_as_it_is(path, name):
    game = start(players=(name, "Bob")).save_as(path)
    do(game, name, "buy", item=name)

    assert texts(Referee.open(path), name) == [f"{name} buys {name}."]
    assert name in game.tokens()


@pytest.mark.parametrize(
    "players", [("Ann", " ann"), ("G\u00f9n", "Gu\u0300n"), ("A B", "A\u00a0B"), ("Ann", "Organiser")]
)
def test_names_that_would_be_confused_are_refused(players):
    with pytest.raises(Refused, match="called"):
        start(players=players)
