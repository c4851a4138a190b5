"""Campaigns that release 1a91fbd saved, after two Sweeps of two Wasps each."""

import shutil
from pathlib import Path

import wartable
from tests.games.silentdeath.helpers import refused

SAVED = Path(__file__).parent / "saved"


def test_an_estimated_report_stands_and_is_confirmed_like_any_other(tmp_path):
    """Blue gave `estimate_report`, which put 9 damage on B2. Red has yet to report."""
    with wartable.load(shutil.copy(SAVED / "mid-reports.wartable", tmp_path)) as game:
        assert (game.waiting, game.view()["options"]["session_limit"]) == (["Red"], 2)
        game.submit("Red", {"type": "report_ships"})
        assert game.view()["phase"] == "reports"

        for seat in ("Red", "Blue"):
            game.submit(seat, {"type": "confirm_reports"})

        view = game.view()
    assert (view["phase"], view["ships"]["B2"]["damage"]) == ("afterwards", 9 - 3)


def test_a_ship_that_was_grounded_for_parts_can_be_crewed_but_not_repaired(tmp_path):
    """Red's A2 has given parts, and its pilot is a spare."""
    with wartable.load(shutil.copy(SAVED / "cannibalized.wartable", tmp_path)) as game:
        game.submit("Red", {"type": "transfer", "crew": "cA2", "ship": "A2"})
        with refused("repairs", "being cannibalized"):
            game.submit("Red", {"type": "repair", "ship": "A2"})

        game.submit("Red", {"type": "done"})

        view = game.view()
    assert (view["ships"]["A2"]["damage"], view["options"]["session_limit"]) == (11, 2)
    assert view["session"]["fleets"]["Red"]["value"] == 5 * 50
    assert "A2" in view["session"]["fleets"]["Red"]["ready"]


def test_an_estimate_that_waited_for_dice_is_fought_by_bots(tmp_path):
    """With the sample's ships, and `tables.estimate.fire_percent` changed. Red is asked for a d6."""
    with wartable.load(shutil.copy(SAVED / "mid-estimate.wartable", tmp_path)) as game:
        game.submit("Red", {"type": "roll", "total": 1})

        night = game.view()["session"]
    assert (night["estimated"], night["fight"]["step"]) == (True, "over")
    assert night["reckoning"]
