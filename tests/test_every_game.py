"""What must hold in every game. A game gets these tests by being installed."""

import pytest

import wartable
from wartable.testing import PROPERTIES, check_property
from wartable.testing.plays import Plays


@pytest.fixture(scope="module", params=wartable.games())
def plays(request):
    return Plays(request.param)


@pytest.mark.parametrize("kept", PROPERTIES)
def test_every_game_keeps(plays, kept):
    check_property(kept, plays)
