"""Table talk on the pages and in the API."""

import json

import pytest

import wartable
from tests.installed import needs
from tests.web.browsing import AWKWARD, crawl, words
from wartable.referee.referee import Referee
from wartable.referee.talk import teammates
from wartable.registry import rule_set

PLAYERS = {"players": [{"name": name} for name in ("Red", "Blue", "Gold")]}


def allied(served):
    """A campaign in which Red and Blue are allies."""
    game_id, referee = served.start("nachtfalke", PLAYERS)
    referee.submit("organiser", {"type": "correct_alliance", "first": "Red", "second": "Blue", "allied": True})
    return game_id, referee


@pytest.mark.parametrize("game", wartable.games())
def test_talk_to_all_needs_no_cover_on_a_shared_phone(served, browse, game):
    game_id, referee = served.start(game)
    phone = browse(served.join_path(game_id, *referee.seats))

    assert AWKWARD in words(phone.send_form(f"/games/{game_id}/1/talk", text=AWKWARD).text)
    for address in ("2/talk", "watch/", "watch/talk"):
        page = phone.get(f"/games/{game_id}/{address}").text
        assert AWKWARD in words(page)
        assert "<李>" not in page


@needs("nachtfalke")
def test_a_side_s_talk_is_on_no_page_of_anybody_else(served, browse):
    game_id, referee = allied(served)
    browse(served.join_path(game_id, "Red")).send_form(f"/games/{game_id}/1/talk", text="Psst", to="side")
    watcher, tokens = browse(served.join_path(game_id)), referee.tokens()

    def by_api(seat):
        return watcher.get(f"/api/games/{game_id}/talk", headers={"Authorization": f"Bearer {tokens[seat]}"}).json()

    assert [(each["seat"], each["to"], each["text"]) for each in by_api("Blue")] == [("Red", ["Blue"], "Psst")]
    for seat in ("Gold", "organiser"):
        pages = crawl(served, game_id, seat, but=("spreadsheets", "shop", "map"))
        assert by_api(seat) == []
        assert "Only to" not in pages["talk"]
        assert not any("Psst" in page or "unread" in page for page in pages.values())
    for address in ("watch/", "watch/talk", "chronicle"):
        assert "Psst" not in watcher.get(f"/games/{game_id}/{address}").raise_for_status().text


@needs("nachtfalke")
def test_a_shared_phone_covers_a_side_s_talk(served, browse):
    game_id, referee = allied(served)
    referee.submit("Blue", {"type": "table_talk", "text": "Psst", "to": "side"})
    phone, home = browse(served.join_path(game_id, "Red", "Gold")), f"/games/{game_id}/1/"

    assert "Psst" not in phone.get(f"{home}talk").text + phone.get(f"{home}talk?side=1").text
    assert "1 unread" in phone.get(f"{home}log").text
    assert "Psst" in phone.send_form(f"{home}take", then=f"{home}talk?side=1").text
    assert "unread" not in phone.get(f"{home}log").text


@needs("nachtfalke")
def test_a_long_thread_comes_in_pages(served, browse):
    game_id, referee = allied(served)
    with referee.journal.database.transaction(write=True):
        for number in range(82):
            referee.submit("Blue", {"type": "table_talk", "text": f"Remark {number}."})
    phone = browse(served.join_path(game_id, "Red"))

    latest, earlier = (phone.get(f"/games/{game_id}/1/talk{query}").text for query in ("", "?before=2"))

    assert (latest.count("Remark "), "Remark 81." in latest, "talk?before=2" in latest) == (80, True, True)
    assert (earlier.count("Remark "), "Remark 0." in earlier, "Earlier" in earlier) == (2, True, False)


@pytest.mark.parametrize("game", [pytest.param(game, marks=needs(game)) for game in ("mechops", "battletech")])
def test_a_side_in_a_battle_is_its_seats(served, game):
    setup = served.start(game)[1].rules.shipped_setup("demo")
    first, second = setup["sides"]
    _, referee = served.start(game, setup | {"sides": [first | {"seats": ["Red", "Gold"]}, second]})

    sides = {seat: teammates(referee.rules, referee.latest()[1].state, seat) for seat in referee.seats}

    assert sides == {"Red": ["Gold"], "Gold": ["Red"], "Blue": []}


@needs("silentdeath")
def test_a_side_in_silent_death_is_the_night_s(served):
    _, referee = served.start("silentdeath", {"players": [{"name": name} for name in "ABCD"]})
    state = referee.latest()[1].state
    assert teammates(referee.rules, state, "A") == []

    state.session.sides = [["A", "C"], ["B"]]

    assert [teammates(referee.rules, state, seat) for seat in "ABCD"] == [["C"], [], ["A"], []]


@needs("nachtfalke")
@pytest.mark.parametrize("page", ["talk", "photos"])
def test_the_seats_frame_shows_and_its_buttons_work(served, browse, page):
    game_id, referee = served.start("nachtfalke", PLAYERS)
    (seat,) = referee.seat_view(None).waiting
    phone, view = browse(served.join_path(game_id, seat)), referee.seat_view(seat)
    address = f"/games/{game_id}/{referee.seats.index(seat) + 1}/{page}"

    said = words(phone.get(address).text)
    phone.send_form(address, _order=json.dumps(view.choices[0].as_dict()))

    assert (view.prompt in said, "150 WP" in said, referee.seq) == (True, True, view.seq + 1)


@needs("tcs")
def test_talk_on_a_shared_phone_is_the_same_whichever_dial_was_set(served, browse):
    pages = set()
    for choice in (0, 1):
        referee = Referee.start(rules := rule_set("tcs"), rules.shipped_setup("demo"), 1)
        while not (dials := [each for each in offered(referee) if each["type"] == "set_dial"]):
            referee.submit(up(referee), offered(referee)[0])
        referee.submit(seat := up(referee), dials[choice])
        game_id = served.data_folder.add(referee)
        phone = browse(served.join_path(game_id, *referee.seats))
        pages.add(words(phone.get(f"/games/{game_id}/{referee.seats.index(seat) + 1}/talk").text))

    (page,) = pages
    assert "Say to all" in page


def up(referee):
    return next(iter(referee.seat_view(None).waiting))


def offered(referee):
    return [choice.as_dict() for choice in referee.seat_view(up(referee)).choices]


@needs("nachtfalke")
def test_a_seat_that_has_said_all_it_may_silences_nobody_else(served, browse, monkeypatch):
    monkeypatch.setattr("wartable.referee.talk.MAX_REMARKS", 1)
    game_id, referee = allied(served)
    phone = browse(served.join_path(game_id, "Red"))
    phone.send_form(f"/games/{game_id}/1/talk", text="One")

    assert "Nothing was said" in phone.send_form(f"/games/{game_id}/1/talk", text="Two").text
    referee.submit("Blue", {"type": "table_talk", "text": "Three"})
    assert [remark.text for remark in referee.journal.talk.all()] == ["One", "Three"]
