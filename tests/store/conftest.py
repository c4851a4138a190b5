import pytest

from tests.referee.conftest import bazaar_installed, path  # noqa: F401
from tests.referee.playing import AWKWARD, do, start


@pytest.fixture
def played(path):  # noqa: F811
    """The closed file of a short game that has every kind of row."""
    game = start(players=("Ann", "Bob", AWKWARD)).save_as(path)
    do(game, "Ann", "buy", item="figs", weight=2.0)
    game.submit("Bob", {"type": "buy", "item": "salt", "weight": 0.25}, key="once")
    do(game, AWKWARD, "hide", word="a ruby")
    do(game, "Bob", "gamble")
    do(game, "Ann", "undo")
    do(game, "organiser", "look_at_secrets")
    game.close()
    return path
