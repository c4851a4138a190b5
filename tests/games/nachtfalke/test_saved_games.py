"""Games that release 1a91fbd saved."""

import shutil
from pathlib import Path

import msgspec
import pytest

import wartable
from tests.games.nachtfalke.helpers import campaign, skirmish
from wartable_games.nachtfalke.bridges.ruleset import RULES
from wartable_games.nachtfalke.rules.battle_state import Retreat
from wartable_games.nachtfalke.rules.retreats import FallBack

SAVED = Path(__file__).parent / "saved"


def test_a_game_saved_mid_retreat_keeps_its_house_rules_and_its_free_withdrawal(tmp_path):
    """Blue has withdrawn from Nifleheim, and Red and Gold have yet to fight at Ford."""
    game = wartable.load(shutil.copy(SAVED / "mid-retreat.wartable", tmp_path))
    treasury = game.view()["players"]["Blue"]["treasury"]
    assert game.waiting == ["Red", "Gold"]

    game.submit("organiser", {"type": "settle", "node": "Ford", "winner": "Gold"})
    game.submit("Blue", {"type": "fall_back", "node": "Nifleheim", "to": "Southtown"})

    view = game.view()
    game.close()
    assert (view["phase"], view["options"]["sell_at"]) == ("allocation", "anywhere")
    assert view["players"]["Blue"]["treasury"] == treasury


def test_a_fight_saved_mid_way_goes_on_as_it_began(tmp_path):
    """Red's pilot is a Marksman and a Tactical Genius, and has hit B1. Blue had marked B2 as hidden."""
    with wartable.load(shutil.copy(SAVED / "mid-fight.wartable", tmp_path)) as game:
        view = game.view("Red")
        units = view["links"]["Nifleheim"]["fight"]["units"]
        assert (view["options"]["turn_limit"], view["options"]["sell_at"]) == (2, "anywhere")
        assert view["options"]["battles"] == "mechops"
        assert "Marksman" in units["Medium 'Mech 1 (Red)"]["aspects"]
        assert not units["Medium 'Mech 2"]["hidden"]  # that release dropped the note as the fight began

        game.submit("Blue", {"type": "in_fight", "node": "Nifleheim", "order": {"type": "concede"}})
        for seat in ("Red", "Blue"):
            game.submit(seat, {"type": "confirm", "node": "Nifleheim"})

        after = game.view()
        assert (after["nodes"]["Nifleheim"]["owner"], after["units"]["B1"]["damage"]) == ("Red", "damaged")
        assert after["players"]["Blue"]["treasury"] == view["players"]["Blue"]["treasury"]


def test_an_attacker_who_was_saved_with_no_refuge_can_still_fall_back():
    club = skirmish()
    club.give("Blue", "Northtown")
    state = msgspec.convert(club.view(), RULES.state_type)
    state.battles, state.retreats = {}, [Retreat("Red", "Nifleheim", ["A1"], attacked=True, captor="Blue")]

    offered = {order.to for order in RULES.choices(state, "Red") if isinstance(order, FallBack)}

    assert offered == {"Southtown", "Ford", "Pass", "Works", "Farm"}


def test_a_saved_request_to_undo_does_not_bring_back_an_asker_who_resigned(monkeypatch):
    club = campaign("is", "is", "is")
    club.do("Red", "ask_undo", before=club.game.submit("Red", {"type": "buy", "kind": "battle_armor"}))
    with monkeypatch.context() as patch:
        patch.setattr("wartable.referee.row_builder.RowBuilder._lapse_request", lambda *_: None)
        club.do("Red", "resign")

    with pytest.raises(wartable.Refused, match="isn't open"):
        club.do("Blue", "answer_undo", agree=True)


def test_a_saved_campaign_resolves_its_battles_as_mech_operations(tmp_path):
    with wartable.load(shutil.copy(SAVED / "mid-retreat.wartable", tmp_path)) as game:
        for seat in ("Red", "Gold"):
            game.submit(seat, {"type": "resolve_now", "node": "Ford"})
        assert game.view()["links"]["Ford"]["fight"]["result"]
