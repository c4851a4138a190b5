"""The catalogue, the shop and the organiser, as a browser without JavaScript works them."""

import html
import re

import pytest

from tests.games.nachtfalke.helpers import campaign
from tests.games.nachtfalke.megamek import files
from tests.games.nachtfalke.megamek.battle import DESIGNS, FERRET, MASTIFF
from tests.games.nachtfalke.megamek.files import LEFT_TORSO, RIGHT_TORSO, ammo, at, entity, lost, mul, pilot
from tests.web.browsing import words


@pytest.fixture
def host(served, browse):
    return browse(served.host_path)


def preview(browser, route, then, chosen):
    return browser.send_form(route, _then=then, files=[("file", each) for each in chosen.items()])


def stock(host, designs, **fields):
    return host.send_form(str(preview(host, "/upload", "/catalogue", designs).url), **fields)


def press(browser, page, label):
    [order] = re.findall(
        f'name="_order" value="([^"]*)"[^>]*>{re.escape(label)}</button>',
        html.unescape(page.text.replace("&quot;", "\0")),
    )
    return browser.send_form(str(page.url), _order=order.replace("\0", '"')).raise_for_status()


def test_a_preview_changes_nothing_and_cards_reach_the_new_game_form(served, host, browse):
    page = preview(host, "/upload", "/catalogue", DESIGNS)

    assert "5 designs" in page.text
    assert not (served.data_folder.path / "shelf").exists()
    assert browse().get(str(page.url)).status_code == 401

    host.send_form(str(page.url), with_cards="true")

    assert MASTIFF in host.get("/new/mechops").text
    assert "Choose it again" in host.get(str(page.url)).text


def test_a_wrong_file_leaves_the_catalogue_as_it_was(host):
    stock(host, DESIGNS)

    for name, content, cause in [("a.mtf", files.mtf(Mass="x"), "a.mtf, line 7"), ("a.mul", mul(entity()), "shop")]:
        page = stock(host, {name: content})
        assert (page.status_code, cause in page.text, "5 designs" in page.text) == (422, True, True)
    assert "5 designs" not in host.send_form("/catalogue", empty="true").text


def test_the_shop_asks_for_a_tonnage_that_the_catalogue_lacks(served, host, browse):
    stock(host, {"values.csv": files.table()})
    game_id = served.data_folder.add(campaign().game._referee)
    red, shop = browse(served.join_path(game_id, "Red")), f"/games/{game_id}/1/shop"

    assert "know what it weighs" in red.get(shop, params={"model": MASTIFF}).text
    assert "7/6: 110 WP" in red.get(shop, params={"model": MASTIFF, "tons": 55}).text
    assert "steps of 5" in red.get(shop, params={"model": MASTIFF, "tons": 52}).text


def test_an_older_unit_can_take_the_catalogues_values(served, host, browse):
    club = campaign()
    club.add("Red", "Redfort", name=MASTIFF)
    game_id = served.data_folder.add(club.game._referee)
    stock(host, DESIGNS)
    red = browse(served.join_path(game_id, "Red"))

    page = press(red, red.get(f"/games/{game_id}/1/forces?unit=A1"), "Use the catalogue's values")

    assert "Its own card: walk 4, jump, damage 4/2/0*/0, armor 7" in words(page.text)


def test_the_organiser_adds_a_force_as_it_stands(served, host):
    stock(host, DESIGNS)
    game_id = served.data_folder.add(campaign().game._referee)
    home = f"/games/{game_id}/organiser/"
    force = mul(
        entity(at(LEFT_TORSO, ammo(4, "IS Ammo AC/10", 6)), crew=pilot(hits=2)),
        entity(lost(RIGHT_TORSO), chassis="Ferret", model="FRT-1", crew=pilot(hits="Dead")),
        entity(lost(RIGHT_TORSO), chassis="Homebrew"),
        entity(chassis="Gnat", model="", type="Aerodyne"),
    )
    page = preview(host, f"{home}upload", f"{home}forces", {"a.mul": force})
    assert "Still to fill in, or to untick: Homebrew MSF-2." in page.text

    answers = {"owner": "Blue", "node": "Mine", "tons.2": 20, "damage.2": "crippled"}
    press(host, host.get(page.url.copy_merge_params(answers)), "Add 3 units")

    units = served.data_folder.game(game_id).seat_view(None).view()["units"].values()
    assert {(unit["owner"], unit["node"]) for unit in units} == {("Blue", "Mine")}
    assert [
        (unit["name"], unit["damage"], unit["ballistic"], unit["pilot"] and unit["pilot"]["wounds"]) for unit in units
    ] == [
        (MASTIFF, "none", 0.4, 2),
        (FERRET, "destroyed", 0, None),
        ("Homebrew MSF-2", "crippled", 0, 0),
    ]
