"""The shipped designs on sale, and the shop as a browser without JavaScript works it."""

import html
import re

import pytest

from tests.games.battletech import unit_files
from tests.games.nachtfalke.helpers import campaign, refused
from tests.games.nachtfalke.megamek import files
from tests.games.nachtfalke.megamek.battle import DESIGNS, MASTIFF
from tests.games.nachtfalke.megamek.test_pages import press, preview, stock
from tests.web.browsing import words_on
from wartable_games.nachtfalke.bridges.battletech.shipped import orders_in_row
from wartable_games.nachtfalke.rules.costs import CATALOGUE
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.web.catalogue import catalogue_of

FARRIER, JOURNEYMAN = "Farrier FRR-3C", "Journeyman JRN-O"


@pytest.fixture
def shop(served, browse):
    def open_shop(club):
        game_id = served.data_folder.add(club.game._referee)
        red = browse(served.join_path(game_id, "Red"))
        return lambda **query: red.get(f"/games/{game_id}/1/shop", params=query).raise_for_status().text

    return open_shop


def on_sale(page):
    return [html.unescape(name) for name in re.findall(r'class="about".*?<strong>(.*?)</strong>', page, re.DOTALL)]


@pytest.mark.parametrize(
    ("faction", "barred"),
    [
        ("is", {(Kind.MECH, 105), (Kind.PROTOMECH, None)}),
        ("wob", set()),
        ("clan", {(Kind.MECH, 105)}),
    ],
)
def test_each_row_that_a_faction_may_buy_has_two_shipped_designs(faction, barred):
    state = campaign(faction, "is").game._referee.seat_view("Red").state

    for row in CATALOGUE:
        sold = [order for order in orders_in_row(*row) if not order.why_not(state, "Red")]
        assert (not sold) if row in barred else len(sold) >= 2, row


def test_the_larger_squads_are_for_those_who_pay_for_them():
    club = campaign("is", "comstar")

    assert club.cost("Blue", "buy", kind="battle_armor", design="Almoner Battle Armor") == 15
    with refused("ruling.5"):
        club.do("Red", "buy", kind="battle_armor", design="Almoner Battle Armor")


def test_the_bot_buys_shipped_designs():
    club = campaign("is", "clan", wp=200)
    club.game.seat_bot("Blue", "heuristic")

    units = club.view()["units"].values()
    assert units and all(unit["design_key"] for unit in units)


def test_a_row_of_the_price_list_offers_its_designs(shop):
    page = shop(campaign())(design=CATALOGUE.index((Kind.MECH, 50)))

    assert on_sale(page) == [FARRIER, JOURNEYMAN]
    assert all(fact in words_on(page) for fact in ("AC/10", "Move 4/6", "armor 1", "2799", "Brawler", "100 WP"))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"class": "VTOL"}, ["Lacewing Scout Helicopter", "Cranefly Gunship"]),
        ({"weighs": 50, "class": "Medium 'Mech", "tech": "clan"}, ["Binturong Prime", "Serow"]),
        ({"weighs": 50, "class": "Medium 'Mech", "until": "succession_wars"}, [FARRIER]),
        ({"weighs": 50, "class": "Medium 'Mech", "since": "clan_invasion"}, [JOURNEYMAN]),
        ({"most": 29}, ["Navvy Battle Armor", "Tinker Battle Armor"]),
        ({"q": "farr"}, [FARRIER]),
        ({"owned": "either"}, []),
    ],
)
def test_filters(shop, query, found):
    assert on_sale(shop(campaign())(**query)) == found


def test_players_field_their_own_miniatures_and_then_the_clubs(served, browse, shop):
    club, host = campaign(), browse(served.host_path)
    host.send_form("/miniatures", **{"miniatures.0.chassis": "Farrier", "miniatures.0.count": "2"}).raise_for_status()
    club.do("Red", "list_miniatures", miniatures=[{"chassis": "farrier"}, {"chassis": "Journeyman"}])
    for seat in ("Red", "Blue"):
        club.do(seat, "buy", kind="mech", tons=50, design=FARRIER, name="Old Faithful")
    look = shop(club)

    assert on_sale(look(owned="mine")) == [JOURNEYMAN]
    assert on_sale(look(owned="club")) == [FARRIER]
    assert "1 miniature" in words_on(look(owned="club"))
    assert browse().get("/miniatures").status_code == 401


def test_a_unit_list_fills_in_the_miniatures(served, browse):
    host = browse(served.host_path)
    stock(host, DESIGNS)

    page = preview(host, "/upload", "/miniatures?", {"a.mul": files.mul(files.entity(), files.entity())}).text

    assert re.findall(r'\.(?:chassis|count)" value="(\w+)"', page) == ["Mastiff", "2"]
    assert not served.data_folder.shelf.read("miniatures")


def test_a_design_without_a_sheet_says_why_and_stays_on_sale(served, browse, shop):
    stock(browse(served.host_path), {"values.csv": files.table()})

    page = words_on(shop(campaign())(model=MASTIFF, tons=55))

    assert "has no record sheet: add its .mtf or .blk file" in page
    assert "Buy it" in page


def test_a_basket_brings_each_units_record_sheet_into_the_campaign(served, browse):
    stock(browse(served.host_path), {"a.mtf": unit_files.mtf()})
    [ours] = catalogue_of(served).designs
    game_id = served.data_folder.add(campaign().game._referee)
    red = browse(served.join_path(game_id, "Red"))

    page = red.get(f"/games/{game_id}/1/shop", params={"view": "basket", "basket": f"{ours}\t{FARRIER}"})
    press(red, page, "Buy 2 units for 200 WP")

    state = served.data_folder.game(game_id).seat_view(None).state
    assert [state.design_of(unit).name for unit in state.units.values()] == [ours, FARRIER]


@pytest.fixture
def shopping(served, browse):
    """Red's browser and home, with two designs in the basket and a regular pilot for the second."""
    game_id = served.data_folder.add(campaign(wp=400).game._referee)
    red, home = browse(served.join_path(game_id, "Red")), f"/games/{game_id}/1/"
    red.get(f"{home}shop", params={"view": "basket", "basket": f"{FARRIER}\t{FARRIER}", "rating.1": "regular"})
    return red, home


def test_the_basket_outlasts_other_tabs_until_it_is_bought(shopping):
    red, home = shopping
    red.get(f"{home}map")
    assert "Review 2 units" in words_on(red.get(f"{home}shop").text)

    bought = press(red, red.get(f"{home}shop?view=basket"), "Buy 2 units for 260 WP")

    assert 'data-latest="2 units bought for 260 WP."' in bought.text
    assert 'id="basket"' not in red.get(f"{home}shop").text


def test_an_emptied_basket_stays_empty(shopping):
    red, home = shopping
    page = red.get(f"{home}shop?view=basket")
    for _ in range(2):
        page = red.get(html.unescape(re.search(r'href="([^"]*)" aria-label="Remove', page.text)[1]))

    assert 'id="basket"' not in red.get(f"{home}shop").text
