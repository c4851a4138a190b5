"""For tests of the referee that borrow a real game, which may have been removed."""

import pytest

import wartable


def needs(*games):
    missing = [game for game in games if game not in wartable.games()]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


def case(game, *values):
    """Parameters that begin with the game that they need."""
    return pytest.param(game, *values, marks=needs(game))
