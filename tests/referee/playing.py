"""Starting and playing the toy game."""

from importlib.metadata import EntryPoint

import pytest

from tests.referee.bazaar import RULES
from wartable import Refused
from wartable.referee.referee import Referee

GROUP = "wartable.rulesets"
BAZAAR = EntryPoint("bazaar", "tests.referee.bazaar:RULES", GROUP)
AWKWARD = 'Götterdämmerung "Gùn" & <李>'


def start(dice="server", seed=1, players=("Ann", "Bob", "Cy")):
    return Referee.start(RULES, {"players": list(players), "dice": dice}, seed)


def do(game, seat, kind, /, **fields):
    return game.submit(seat, {"type": kind, **fields})


def refused(game, seat, kind, /, **fields):
    """The refusal of an order, which must have changed nothing."""
    before = everything(game)
    with pytest.raises(Refused) as caught:
        do(game, seat, kind, **fields)
    assert everything(game) == before
    assert caught.value.rule in game.rules.reference
    return caught.value


def view(game, seat=None):
    return game.seat_view(seat).view()


def texts(game, seat=None):
    """The log lines that stand."""
    return [line["text"] for line in game.log(seat) if not line["undone"]]


def everything(game):
    """All that anybody can see, but for the time."""
    return [
        (game.seat_view(seat).shown(), [line | {"at": ""} for line in game.log(seat)])
        for seat in (None, "organiser", *game.seats)
    ]


def finish_shopping(game):
    for seat in game.seats:
        do(game, seat, "done")
