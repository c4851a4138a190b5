"""Every Silent Death page renders in any position, and the catalogue editor loses nothing."""

import html
import random
import re
from contextlib import suppress
from html.parser import HTMLParser
from itertools import cycle

import pytest

import wartable
from tests.games.silentdeath.chaos import stray
from tests.games.silentdeath.helpers import ORGANISER, SEATS, Club, afterwards, battle, founded, setup, ship
from tests.web.browsing import JUNK, UNCHANGING, crawl, host, in_seat, words, words_on
from wartable_games.silentdeath.rules.catalogue import sample
from wartable_games.silentdeath.web.editors import CATALOGUES

QUERIES = {
    "fleet": ["player", "ship"],
    "yard": ["design", "add"],
    "standings": ["ledger", "end"],
    "organise": ["ship", "crew", "house"],
}
RAW_VALUE = re.compile(r"\b(?:c?[A-H]\d\d*(?<!G\d)(?<!G10)|None|True|False|[a-z]+_[a-z_]+|\d+\.0)\b|{[{%]|\[")
SAMPLE = f"/shelf/silentdeath/{CATALOGUES.kind}?name=Sample+catalogue"


def check_every_page(served, game, only=None):
    """With `only`, the other seats look at Tonight alone, which is the page that changes with the phase."""
    game_id = host(served, game)
    for seat in (*game.seats, ORGANISER):
        if only in (None, seat):
            pages = crawl(served, game_id, seat, but=UNCHANGING if only else ())
            assert {"tonight", "fleet", "standings", "log"} <= set(pages)
        else:
            with in_seat(served, game_id, seat) as (browser, home):
                pages = {"tonight": browser.get(home + "tonight").raise_for_status().text}
        for address, page in pages.items():
            assert not RAW_VALUE.findall(words_on(page)), (seat, address)


def page_of(served, game, seat, address):
    with in_seat(served, host(served, game), seat) as (browser, home):
        return browser.get(home + address).raise_for_status().text


@pytest.mark.parametrize(("players", "dice", "houses"), [(2, "typed", "diced"), (3, "server", "chosen")])
def test_pages_render_throughout_a_random_campaign(served, players, dice, houses):
    entrants, options = [{"name": seat} for seat in SEATS[:players]], {"houses": houses, "session_limit": 2}
    game = wartable.new("silentdeath", {"dice": dice, "players": entrants, "options": options}, seed=players)
    chance, seen, viewers = random.Random(players), set(), cycle((*game.seats, ORGANISER))
    while True:
        state, view = game._referee.seat_view(None).state, game.view()
        if (moment := (view["phase"], bool(view["roll"]), bool(view["result"]))) not in seen:
            seen.add(moment)
            check_every_page(served, game, next(viewers))
        if view["result"]:
            break
        seat = chance.choice(game.waiting)
        game.submit(seat, chance.choice(game.choices(seat)))
        seat, order = stray(state, chance)
        if order["type"] not in ("resign", "correct_session", "correct_house", "attend"):  # those cut it short
            with suppress(wartable.Refused):
                game.submit(seat, order)
    assert {"houses", "forces", "battle", "reports", "afterwards"} <= {phase for phase, _, _ in seen}


def test_pages_render_through_a_capture_an_elimination_and_the_end(served):
    club = battle("defensive", "sweep")
    club.report({"B1": {"drive": 0}, "B2": {"fate": "destroyed", "crew": {"cB2": "ejected"}}})
    check_every_page(served, club.game)
    club.do("Red", "share_prizes", prizes={"B1": "Red"})
    assert "your House will be eliminated" in page_of(served, club.game, "Blue", "tonight")
    club.go_home()
    assert "Red wins" in page_of(served, club.game, "Blue", "standings")
    check_every_page(served, club.game)


def test_junk_in_a_query_is_ignored(served):
    game_id = host(served, afterwards({"A1": {"damage": 9, "spent": {"Missile": 3}}}).game)
    for seat, missing in (("Red", "organise"), (ORGANISER, "yard")):
        with in_seat(served, game_id, seat) as (browser, home):
            for tab in QUERIES.keys() - {missing}:
                for junk in [*JUNK, "cA1", "Giant"]:
                    assert browser.get(home + tab, params=dict.fromkeys(QUERIES[tab], junk)).status_code == 200


def test_an_offensive_player_is_warned_before_reporting(served):
    club = battle("offensive", "sweep")
    club.do("Red", "stop_the_clock")
    assert "“Still there” is lost" in page_of(served, club.game, "Red", "tonight")
    assert "“Still there” is lost" not in page_of(served, club.game, "Blue", "tonight")


def test_survivors_are_shown_with_their_ships_and_odds(served):
    words = words_on(page_of(served, afterwards(fleet=[ship("Wasp", 2, 5)] * 5).game, "Red", "tonight"))
    assert re.search(r"P2 G5 · Wasp 1\s+Piloting · 80%\s+Gunnery · 50%", words)


def test_a_ships_page_prices_repairs_by_the_groups_own_tables(served):
    """Of 7 boxes, damage control mends 3 free."""
    game = afterwards({"A1": {"damage": 7}}, tables={"repairs": {"points_per_box": 3, "donor_boxes_per_box": 5}}).game
    page = page_of(served, game, "Red", "fleet?ship=A1")
    assert "Repair it all · 12 pts" in page
    assert "at 3 pts each" in page
    assert "loses 5 boxes for each" in page


class Fields(HTMLParser):
    """What a browser would send of a form, untouched."""

    def __init__(self, page, form):
        super().__init__()
        self.sent = {}
        self.feed(page.split(f'id="{form}"')[1].split("</form>")[0])
        del self.sent["csrfmiddlewaretoken"]

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.sent):
            self.sent[self.select] = [given["value"]]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.sent.setdefault(given["name"], []).append(given.get("value", ""))


def test_a_mixed_order_is_judged_as_a_whole(served, browse):
    game_id = host(served, Club(setup()).game)
    red = browse()
    alone = str(red.get(served.join_path(game_id, "Red")).url) + "yard?design=Rare+Oak"
    assert "1 limited takes 5" in red.get(alone).text
    mixed = alone + "%0AWasp" * 3 + "&add=Wasp"
    red.send_form(mixed, **Fields(red.get(mixed).text, "purchase").sent).raise_for_status()
    ships = served.data_folder.game(game_id).seat_view(None).state.ships
    assert [each.ship_class for each in ships.values()] == ["Rare Oak", *["Wasp"] * 4]


def test_ammunition_is_moved_from_a_ships_page(served, browse):
    game_id = host(served, afterwards({"A1": {"spent": {"Missile": 3}}}).game)
    red = browse()
    page = str(red.get(served.join_path(game_id, "Red")).url) + "fleet?ship=A1"
    red.send_form(page, **Fields(red.get(page).text, "move-1").sent | {"count": "2"}).raise_for_status()
    ships = served.data_folder.game(game_id).seat_view(None).state.ships
    assert [ships[each].ammunition["Missile"] for each in ("A1", "A2")] == [9, 8]


def test_a_full_house_with_a_large_fleet_and_a_player_who_sits_out(served):
    club = founded(6, {"Red": [ship("Gnat", 1, 1)] * 60})
    club.correct("add_ship", owner="Sky", ship_class="Giant", skill=1)
    for number in range(1, 6):
        club.correct("correct_ship", ship=f"F{number}", removed=True)
    club.correct("call_session", sides=[SEATS[:3], SEATS[3:6]])
    tonight = words(page_of(served, club.game, "Sky", "tonight"))
    assert "A full house: the lower limits apply. Sitting out: Sky." in tonight
    for seat in SEATS[:5]:
        club.do(seat, "choose_operation", operation="sweep")
    assert page_of(served, club.game, "Red", "tonight").count('name="ships[]"') == 60


def test_the_editor_keeps_all_of_the_sample(served, browse):
    browser = browse(served.host_path)
    browser.send_form(SAMPLE, **Fields(browser.get(SAMPLE).text, "editor").sent | {"name": "Copy"}).raise_for_status()
    copy = CATALOGUES.everything(served.data_folder.shelf)["Copy"]
    assert copy.classes == sample().classes
    for kept, house in zip(copy.houses, sample().houses, strict=True):
        assert kept.name == house.name
        for terms in ("unlimited", "limited", "hires"):
            assert set(getattr(kept, terms)) == set(getattr(house, terms))


def test_the_editor_saves_a_catalogue_of_90_classes_with_40_weapons_each(served, browse):
    """That is more than the megabyte that anybody but the host may send."""
    browser = browse(served.host_path)
    sent = Fields(browser.get(SAMPLE).text, "editor").sent

    def part(prefix):
        return {name.removeprefix(prefix): value for name, value in sent.items() if name.startswith(prefix)}

    design = {name: value for name, value in part("classes.0.").items() if not name.startswith("weapons.")}
    for number in range(40):
        weapon = part("classes.0.weapons.0.") | {"name": f"Gun {number}"}
        design |= {f"weapons.{number}.{name}": value for name, value in weapon.items()}
    form = part("") | {"name": "Vast"}
    for number in range(len(sample().classes), 90):
        form |= {f"classes.{number}.{name}": value for name, value in (design | {"name": f"Class {number}"}).items()}
    form["csrfmiddlewaretoken"] = browser.cookies["wartable_csrf"]

    assert browser.post(SAMPLE, data=form, follow_redirects=False).status_code == 303
    classes = served.data_folder.shelf.read(CATALOGUES.kind)["Vast"]["classes"]
    assert (len(classes), len(classes[-1]["weapons"])) == (90, 40)
    assert browse(served.join_path(host(served, founded().game))).post(SAMPLE, data=form).status_code == 413


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"classes.0.points": ""}, "Midge.*points"),
        ({"classes.0.boxes": "many"}, "Midge.*boxes"),
        ({"classes.0.ew": "1"}, "Midge is no escort"),
        ({"classes.1.name": "Midge"}, "two classes called Midge"),
        ({"classes.0.name": "", "classes.0.name.x": "1"}, "Class: expected text"),
        ({"houses": "1"}, "at least one House"),
    ],
)
def test_the_editor_says_what_is_wrong(served, browse, change, words):
    browser = browse(served.host_path)
    answer = browser.send_form(SAMPLE, **Fields(browser.get(SAMPLE).text, "editor").sent | change)
    assert answer.status_code == 422
    assert re.search(words, html.unescape(answer.text.split('id="notice"')[1][:400]))
    assert not served.data_folder.shelf.read(CATALOGUES.kind)


def test_a_house_rule_for_limited_ships_reaches_the_fleet_page(served):
    club = founded(tables={"one_limited_in": 3})
    assert "One limited ship in 3" in page_of(served, club.game, "Red", "fleet")


def test_the_yard_suggests_no_skill_above_the_house_limit(served):
    club = Club(setup() | {"tables": {"best_starting_skill": 3}})
    page = page_of(served, club.game, "Red", "yard?add=Wasp")
    assert re.findall(r"<option[^>]* selected[^>]*>(\d+)<", page) == ["3", "3"]
