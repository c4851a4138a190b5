"""What the start page shows of each game."""

import re

import pytest

from tests.installed import needs
from tests.web.browsing import words
from wartable.registry import working_games
from wartable.web.hosting import game_list
from wartable.web.pages import GamePages, pages_of


def poster(browser, game):
    return re.search(f'<article class="card poster" id="{game}">(.*?)</article>', browser.get("/").text, re.DOTALL)[1]


@pytest.mark.parametrize("game", [game for game in working_games() if "wartable_games" in pages_of(game).__module__])
def test_a_game_has_a_picture_its_players_and_an_estimated_time(served, browse, game):
    host = browse(served.host_path)
    shown = poster(host, game)
    assert re.search(r"2 .*players \d+ to \d+ [a-z ]+ \(estimate\)", words(shown))
    assert host.get(re.search('<img src="(.*?)"', shown)[1]).headers["Content-Type"].startswith("image/svg+xml")


def test_a_game_without_a_poster_shows_none(served, browse, monkeypatch):
    monkeypatch.setattr(game_list, "pages_of", lambda game: GamePages())
    shown = poster(browse(served.host_path), next(iter(working_games())))
    assert "New game" in shown
    assert "<img" not in shown
    assert "estimate" not in shown


@pytest.mark.parametrize("game", [pytest.param(game, marks=needs(game)) for game in ("mechops", "nachtfalke")])
def test_a_demo_asks_for_initiative_on_one_screen(served, browse, game):
    browse(served.host_path).send_form(f"/demo/{game}")

    (game_id,) = served.data_folder.ids()
    assert served.data_folder.game(game_id).latest()[1].state.initiative_at_once
