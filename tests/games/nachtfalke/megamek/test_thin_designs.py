"""A unit of an older game has a blueprint, but no design."""

import msgspec

from tests.games.battletech.pages import orders_on
from tests.games.battletech.unit_files import mtf
from tests.games.nachtfalke.helpers import campaign
from tests.games.nachtfalke.megamek.test_pages import stock


def test_it_takes_its_sheet_from_a_new_upload(served, browse):
    club = campaign()
    club.add("Red", "Redfort", blueprint={"chassis": "Lurcher", "model": "LU-1"}, damage="damaged")
    game_id = served.data_folder.add(club.game._referee)
    red, page = browse(served.join_path(game_id, "Red")), f"/games/{game_id}/1/forces?unit=A1"
    assert "The host can add its file" in red.get(page).text

    stock(browse(served.host_path), {"a.mtf": mtf().encode()})
    (order,) = (each for each in orders_on(red.get(page).text) if each["type"] == "set_design")
    red.send_form(page, _order=msgspec.json.encode(order).decode()).raise_for_status()

    state = served.data_folder.game(game_id).seat_view(None).state
    unit = state.units["A1"]
    assert (state.design_of(unit).name, unit.damage, bool(unit.blueprint.build)) == ("Lurcher LU-1", "damaged", True)
