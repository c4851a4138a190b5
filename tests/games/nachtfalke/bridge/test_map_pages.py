"""A campaign's battle, played from the pages of its map."""

from tests.games.battletech.pages import check, orders_on
from tests.games.nachtfalke.bridge.test_on_screen import FLAT, NODE, begin
from tests.games.nachtfalke.helpers import skirmish
from tests.web.browsing import seated


def test_a_unit_is_hidden_from_the_map_under_a_shared_phones_cover(served, browse):
    club = skirmish(defenders=2)
    club.correct("correct_mapsheets", node=NODE, boards=[FLAT])
    begin(club)
    game_id = served.data_folder.add(club.game._referee)
    referee = served.data_folder.game(game_id)
    browser, homes = seated(served, browse, game_id, referee)
    shared = browse()
    shared.get(served.join_path(game_id, "Red", "Blue"))
    assert "hex-map" not in shared.get(homes["Blue"] + "fight").text

    page = check(browser, homes["Blue"] + "fight?to=1316&facing=1")
    (order,) = (each for each in orders_on(page) if each.get("order", {}).get("type") == "deploy_hidden")
    referee.submit("Blue", {name: value for name, value in order.items() if name != "_then"})

    assert "in 1316, facing north-east, hidden" in check(browser, homes["Blue"] + "fight")
    assert "hex-map" not in shared.get(homes["Blue"] + "fight").text
    for theirs in (browser, shared):
        page = theirs.get(homes["Red"] + "fight").text
        assert "hex-map" in page
        assert "in 1316" not in page
