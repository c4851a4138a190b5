"""A bot accepts a design's values only if they are the club's."""

import msgspec
import pytest

import wartable
from tests.games.nachtfalke.helpers import campaign
from tests.games.nachtfalke.megamek.battle import DESIGNS, MASTIFF
from tests.games.nachtfalke.megamek.test_pages import stock
from wartable.engine.parsing import plain
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.nachtfalke.bridges.battletech.design_orders import SetDesign
from wartable_games.nachtfalke.files.megamek.enlisting import as_ordered
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.web.catalogue import catalogue_of
from wartable_games.nachtfalke.web.vetting import with_designs_checked


@pytest.mark.parametrize("by_api", [True, False])
@pytest.mark.parametrize("forged", [None, "armor", "walk", "tons"])
def test_only_the_catalogues_design_counts_against_a_bot(served, browse, by_api, forged):
    stock(browse(served.host_path), DESIGNS)
    game_id = served.data_folder.add(campaign().game._referee)
    referee, red = served.data_folder.game(game_id), browse(served.join_path(game_id, "Red"))
    design = catalogue_of(served).designs[MASTIFF]
    order = Buy(**as_ordered(design)).as_dict()
    if forged:
        order.pop("design", None)
        order["blueprint"]["in_catalogue"] = True
        changed = order if forged == "tons" else order["blueprint"]["values"]
        changed[forged] += -5 if forged == "tons" else 1

    if by_api:
        headers = {"Authorization": f"Bearer {referee.tokens()['Red']}"}
        sent = {"order": {"type": "buy_force", "units": [order]}}
        red.post(f"/api/games/{game_id}/orders", json=sent, headers=headers).raise_for_status()
    else:
        red.send_form(f"/games/{game_id}/1/shop", _order=msgspec.json.encode(order).decode()).raise_for_status()

    state = referee.seat_view(None).state
    unit = state.units["A1"]
    assert state.card_of(unit).name == MASTIFF
    assert (state.standard_card(unit) == state.card_of(unit)) == (not forged)


def test_a_record_sheet_that_is_not_the_catalogues_gets_into_no_game(served, browse):
    stock(browse(served.host_path), DESIGNS)
    design = next(iter(shipped_designs().values()))

    assert with_designs_checked(served, Buy(Kind.MECH, design.tons, design=plain(design))) == Buy(
        Kind.MECH, design.tons
    )
    with pytest.raises(wartable.Refused, match="catalogue has no such record sheet"):
        with_designs_checked(served, SetDesign("A1", plain(design)))
