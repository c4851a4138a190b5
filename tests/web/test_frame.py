"""In every game: the cover on a shared phone, pages that are out of date, going back, and the end."""

import json
import re
from html import unescape
from random import Random

import pytest

from tests.web.browsing import crawl, words
from wartable.engine.state import Result
from wartable.referee.orders import RefereeOrder
from wartable.registry import game_ids

pytestmark = pytest.mark.parametrize("game", game_ids())


def play_one(referee, chance):
    seat = referee.seat_view(None).waiting[0]
    referee.submit(seat, chance.choice(referee.seat_view(seat).choices).as_dict())


def test_a_shared_phone_shows_no_whispered_line_without_a_cover(game, served, browse):
    game_id, referee = served.start(game)
    phone, chance, covers = browse(served.join_path(game_id, *referee.seats)), Random(1), []
    while referee.seq < 24 and not referee.seat_view(None).state.result:
        for _ in range(3):
            play_one(referee, chance)
        whispered = [line["text"] for line in referee.log(referee.seats[0]) if line["private"]]
        for slug in ("", "log", f"replay/?step={referee.seq}"):
            page = phone.get(f"/games/{game_id}/1/{slug}").raise_for_status().text
            assert not [text for text in whispered if text in unescape(page)]
            covers.append("I am " in words(page))
    assert not all(covers)
    assert referee.rules.has_secrets or not any(covers)


def test_the_same_order_from_two_pages_is_given_once(game, served, browse):
    game_id, referee = served.start(game)
    seat = referee.seat_view(None).waiting[0]
    browser, home = browse(served.join_path(game_id, seat)), f"/games/{game_id}/{referee.seats.index(seat) + 1}/"
    seen = re.search(r'name="_seq" value="(\d+)"', browser.get(home).text)[1]
    order = json.dumps(referee.seat_view(seat).choices[0].as_dict())

    first, second = (browser.send_form(home, _order=order, _seq=seen, _nonce=nonce) for nonce in "ab")

    assert (first.status_code, second.status_code, referee.seq) == (200, 422, 1)
    assert "your page was out of date" in second.text


def test_pages_and_the_big_screen_tell_of_a_rewind_until_the_next_order(game, served, browse):
    game_id, referee = served.start(game)
    browser = browse(served.join_path(game_id, referee.seats[0]))

    def told():
        return ['id="gone-back"' in browser.get(f"/games/{game_id}/{page}").text for page in ("1/", "watch/")]

    play_one(referee, Random(1))
    referee.submit("organiser", {"type": "rewind", "before": 1})
    assert told() == [True, True]
    play_one(referee, Random(1))
    assert told() == [False, False]


def test_no_page_offers_an_order_after_the_end(game, served):
    game_id, referee = served.start(game)
    chance = Random(1)
    while referee.seq < 30 and referee.seat_view(None).waiting:
        play_one(referee, chance)

    def end(builder):
        builder.position.state.result = Result([], "Time is up.")
        return builder.note()

    referee.write("organiser", end)
    allowed = {order.type_name() for order in RefereeOrder.__subclasses__()}
    for seat in (referee.seats[0], "organiser"):
        for address, page in crawl(served, game_id, seat, but=("replay", "spreadsheets", "download")).items():
            offered = {json.loads(unescape(each))["type"] for each in re.findall(r'"_order"\s+value="(.+?)"', page)}
            assert offered <= allowed, (seat, address)
