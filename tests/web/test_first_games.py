"""What every guided first game keeps, whichever way it is played."""

import re

import pytest

from tests.installed import needs
from tests.serving import serving, until
from tests.web.browsing import Browser, words
from wartable.bots.levels import EASY
from wartable.engine.orders import kind_of
from wartable.referee.bot_driver import BotDriver
from wartable.referee.referee import Referee
from wartable.registry import playbook, rule_set, working_games
from wartable.web.guide.lessons import Progress
from wartable.web.hosting import game_list, host
from wartable.web.pages import GamePages, pages_of

GUIDED = [game for game in working_games() if pages_of(game).first_game]


@pytest.mark.parametrize("game", GUIDED)
def test_every_lesson_cites_a_rule(game):
    assert {lesson.rule for lesson in pages_of(game).first_game.lessons} <= set(rule_set(game).reference)


@pytest.mark.parametrize("game", GUIDED)
@pytest.mark.parametrize("player", ["random", "gentle", "heuristic"])
def test_conditions_bear_any_play_and_the_gentle_bot_never_gives_up(game, player):
    first_game, rules = pages_of(game).first_game, rule_set(game)
    referee = Referee.start(rules, first_game.setup() | {"bots": {"Red": player, "Blue": EASY}}, 3)
    driver, taught = BotDriver(referee), set()
    while due := driver.due_decision():
        if due.seat == "Red":
            now = Progress(due.seat_view.state, "Red", [])
            taught |= {tap.words for lesson in first_game.lessons if lesson.when(now) for tap in lesson.taps_at(now)}
        driver.carry_out(due)

    entries = [referee.journal.entry(seq) for seq in range(1, referee.seq + 1)]
    assert taught
    assert referee.seat_view(None).state.result
    assert not [line for line in referee.log(None) if "bot failed" in line["text"]]
    assert not {kind_of(entry.order) for entry in entries if entry.seat == "Blue"} & playbook(game).giving_up


def card(page):
    found = re.search(r'<section\s+class="coach".*?</section>', page.text, re.DOTALL)
    return found and words(found[0])


def learning(browser, game):
    return browser.send_form(f"/learn/{game}").raise_for_status().url.path


@needs("battletech")
def test_the_guide_outlasts_a_restart_and_so_does_hiding_it(tmp_path):
    with serving(tmp_path) as served, Browser(served) as browser:
        browser.get(served.host_path)
        home = learning(browser, "battletech")
        assert not card(browser.send_form(f"{home}guide", hide="1"))
        cookies = browser.cookies

    with serving(tmp_path) as served, Browser(served) as browser:
        browser.cookies = cookies
        assert "Show the guide" in browser.get(home).text
        assert card(browser.send_form(f"{home}guide"))
        assert card(browser.get(home))
        assert not card(browser.get(home.replace("/1/", "/organiser/")))


@needs("nachtfalke")
def test_undo_brings_a_lesson_back(served, browse):
    browser = browse(served.host_path)
    home, referee = learning(browser, "nachtfalke"), served.data_folder.game(served.data_folder.ids()[0])
    until(lambda: referee.seat_view(None).waiting == ["Red"])
    assert "Open the Shop tab" in card(browser.get(home))

    referee.submit("Red", {"type": "buy", "kind": "mech", "tons": 20})
    assert "Tap Done" in card(browser.get(home))
    referee.submit("Red", {"type": "undo"})
    assert "Open the Shop tab" in card(browser.get(home))


@needs("mechops")
def test_any_other_game_has_no_guide(served, browse):
    game_id, _ = served.start("mechops")
    page = browse().get(served.join_path(game_id, "Red"))
    assert not card(page)
    assert "Show the guide" not in page.text


def test_a_game_without_a_first_game_offers_none(served, browse, monkeypatch):
    for module in (game_list, host):
        monkeypatch.setattr(module, "pages_of", lambda game: GamePages())
    browser = browse(served.host_path)
    assert "Learn to play" not in browser.get("/").text
    assert browser.send_form(f"/learn/{working_games()[0]}").status_code == 404
