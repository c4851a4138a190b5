"""The pages of a fight in any position, the shelf's editors, and the calculators."""

import html
import re
from random import Random

import pytest

from tests.games.mechops.chaos import random_setup
from tests.games.mechops.pages import check, check_every_panel, check_junk_is_ignored, moment, step
from tests.serving import serving
from tests.web.browsing import AWKWARD, JUNK, Browser, seated, words_on
from wartable.registry import game_ids, rule_set
from wartable.web.calculator import calculators_with_pages
from wartable_games.mechops.rules.scenes import Zone
from wartable_games.mechops.web.editors import CARDS, SCENES
from wartable_games.mechops.web.layout import lay_out

CARD_PATH, SCENE_PATH = "/shelf/mechops/mechops-cards", "/shelf/mechops/mechops-scenes"
CARD = {"name": AWKWARD, "weight": "light", "walk": 2, "armor": 17, "structure": 3, "aspects[lines]": "Grit"}
CARD |= {"short[or number]": 1, "medium[or number]": 1, "long[or number]": "0*"}
SCENE = {"name": AWKWARD, "zones.0.name": "Market", "zones.1.name": "Docks", "zones.1.borders[]": 0}


@pytest.mark.parametrize(("seed", "dice"), [(1, "server"), (4, "typed")])
def test_every_page_renders_throughout_a_fight(served, browse, seed, dice):
    rng, seen = Random(seed), set()
    game_id, referee = served.start("mechops", random_setup(rng) | {"dice": dice}, seed)
    browser, homes = seated(served, browse, game_id, referee)
    for _ in range(2000):
        seat_view = referee.seat_view(None)
        if (now := moment(seat_view.state, seat_view.call)) not in seen:
            seen.add(now)
            for seat, home in homes.items():
                check_every_panel(browser, home, ["fight", "cards", "log", *["organise"] * (seat == "organiser")])
        if not step(referee, rng):
            break
    assert {(True, False, None), (False, True, None)} <= seen


def test_junk_in_a_query_is_ignored(served, browse):
    game_id, referee = served.start("mechops")
    check_junk_is_ignored(*seated(served, browse, game_id, referee), referee.seat_view(None).state, "organise")


def test_the_last_blow_stays_in_sight_when_a_round_begins(served, browse):
    game_id, referee = served.start("mechops")
    while (fight := referee.seat_view(None).state).round == 1:
        last = fight.actor.name
        referee.submit(fight.actor.seat, {"type": "hold"})
    page = browse().get(served.join_path(game_id, "Red")).text
    just_now = page[page.index('id="just-now"') : page.index('id="initiative"')]
    assert re.search(f'class="newest">{last}', just_now)
    assert "initiative:" not in just_now
    assert "roll again" not in just_now


def test_a_zone_gets_the_column_or_the_row_that_it_asks_for():
    zones = [Zone("Free"), Zone("Low", row=3), Zone("Right", column=4), Zone("Corner", column=1, row=1)]
    assert lay_out(zones, []).cells == {"Corner": (1, 1), "Free": (2, 1), "Right": (3, 1), "Low": (1, 2)}


def test_a_border_is_a_line_to_the_next_cell_or_else_is_named():
    zones = [Zone(name, column=column, row=1) for column, name in enumerate(("West", "Middle", "East"), 1)]
    borders = lay_out(zones, [("West", "East"), ("Middle", "East")]).borders
    assert {name: (each.path, each.far) for name, each in borders.items()} == {
        "West": ("", ["East"]),
        "Middle": ("M0 0L1 0", []),
        "East": ("M0 0L-1 0", ["West"]),
    }


def test_a_zone_is_put_next_to_those_that_it_borders():
    layout = lay_out([Zone(name) for name in "ABCD"], [("A", "B"), ("B", "C"), ("A", "D")])
    assert [each.far for each in layout.borders.values()] == [[], [], [], []]


@pytest.mark.parametrize(
    ("path", "form", "reason", "kept"),
    [
        (CARD_PATH, CARD | {"structure": 0}, "Structure: ", 'value="17"'),
        (CARD_PATH, CARD | {"long[or number]": "far"}, "Long: ", 'value="far"'),
        (CARD_PATH, CARD | {"aspects[lines]": "Grit\nProne"}, "No unit can start Prone", "Grit\nProne"),
        (SCENE_PATH, {"name": AWKWARD}, "at least one zone", ""),
        (SCENE_PATH, SCENE | {"zones.2.name": "Tower"}, "No borders lead from Market to Tower", 'value="0" checked'),
        (SCENE_PATH, SCENE | {"zones.1.name": "Market"}, "two zones called Market", 'value="Market"'),
        (SCENE_PATH, SCENE | {"zones.1.start": 2}, "where side 1 starts", 'value="2" selected'),
        (SCENE_PATH, SCENE | {"zones.0.start": 1, "zones.1.start": 1}, "one zone only", 'value="Docks"'),
        (SCENE_PATH, {"name": AWKWARD, "zones": "many"}, "at least one zone", ""),
    ],
)
def test_an_editor_says_what_is_wrong_and_keeps_what_was_typed(served, browse, path, form, reason, kept):
    answer = browse(served.host_path, path).send_form(path, **form)
    notice, _, fields = answer.text.partition('id="main"')
    assert answer.status_code == 422
    assert reason in notice
    assert kept in fields
    assert f'value="{html.escape(AWKWARD)}"' in fields
    assert AWKWARD not in {*CARDS.everything(served.data_folder.shelf), *SCENES.everything(served.data_folder.shelf)}


def test_the_editors_need_the_hosts_link(served, browse):
    guest = browse(served.join_path(served.start("mechops")[0], "Red"))
    assert {guest.get(path).status_code for path in ("/shelf/mechops", CARD_PATH, SCENE_PATH)} == {401}
    assert guest.send_form(CARD_PATH, **CARD).status_code == 401
    assert not served.data_folder.shelf.read(CARDS.kind)


def test_the_shelf_survives_a_restart_and_a_new_card_replaces_none(tmp_path):
    for expected in (200, 422):
        with serving(tmp_path) as served, Browser(served) as host:
            host.get(served.host_path)
            assert host.send_form(CARD_PATH, **CARD | {"walk": expected // 100}).status_code == expected
            assert host.send_form(SCENE_PATH, **SCENE).status_code == expected
            assert CARDS.everything(served.data_folder.shelf)[AWKWARD].walk == 2
            assert host.get("/new/mechops").text.count(html.escape(AWKWARD)) > 2


@pytest.mark.parametrize("name", SCENES.shipped())
def test_a_scene_comes_through_its_form_unchanged(name):
    scene = SCENES.shipped()[name]
    form = SCENES.to_form(scene)
    for zone in form["zones"]:
        if start := zone.pop("start"):
            zone["start"] = str(start)
    again = SCENES.read(SCENES.from_form(form))
    assert (again.zones, again.starts, again.aspects) == (scene.zones, scene.starts, scene.aspects)
    assert set(map(frozenset, again.borders)) == set(map(frozenset, scene.borders))


def test_every_calculator_answers_and_explains_bad_input(browse):
    anybody = browse()
    for game in game_ids():
        for rule in calculators_with_pages(rule_set(game)):
            page = check(anybody, f"/calc/{game}/{rule}")
            assert re.search('class="(answer|chances)"', page), rule
            fields = re.findall(r'<(?:input|select)[^>]* name="(\w+)"', page)
            for junk in JUNK[:5]:
                answer = anybody.get(f"/calc/{game}/{rule}", params=dict.fromkeys(fields, junk))
                assert answer.status_code == 200, (rule, junk)
                assert words_on(answer.text.partition('aria-label="Answer">')[2]).strip(), (rule, junk)


def test_static_files_survive_many_requests_on_one_connection(browse):
    browser = browse()
    answers = [browser.get(f"/static/{path}") for path in ("mechops/fight.css", "wartable/page.js") * 40]
    assert {answer.status_code for answer in answers} == {200}
    assert len({answer.content for answer in answers}) == 2
    assert len({id(answer.extensions["network_stream"]) for answer in answers}) == 1
