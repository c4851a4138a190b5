"""Fights that release 1a91fbd saved."""

import shutil
from pathlib import Path

import wartable

SAVED = Path(__file__).parent / "saved"


def test_an_attack_that_was_saved_waiting_for_real_dice_takes_its_roll(tmp_path):
    with wartable.load(shutil.copy(SAVED / "awaiting-a-die.wartable", tmp_path)) as game:
        view = game.view()
        assert (view["roll"]["why"], view["options"]["round_limit"]) == ("Anvil's attack on Bison", 3)

        game.submit("Red", {"type": "roll", "total": 0})

        assert (game.view()["hit"]["target"], game.view()["hit"]["fate"]) == ("Bison", 0)
