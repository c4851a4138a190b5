"""Battles that release 1a91fbd saved."""

import shutil
from pathlib import Path

import wartable

SAVED = Path(__file__).parent / "saved"


def test_an_attack_that_was_saved_between_two_casualty_rolls_takes_the_rest(tmp_path):
    """A grenade has done 3 damage to a full squad, and the first roll, a 5, has killed a rifleman."""
    with wartable.load(shutil.copy(SAVED / "mid-casualties.wartable", tmp_path)) as game:
        assert game.view()["roll"]["why"] == "a casualty of Troopers"

        game.submit("Red", {"type": "roll", "total": 9})
        game.submit("Red", {"type": "roll", "total": 5})

        assert (game.view()["units"]["Troopers"]["alive"], game.view()["roll"]) == ([4, 1, 1], None)
