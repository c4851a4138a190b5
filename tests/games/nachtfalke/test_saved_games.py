"""Games that release 1a91fbd saved."""

import shutil
from pathlib import Path

import wartable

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
