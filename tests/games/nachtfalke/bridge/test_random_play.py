"""Fights from `choices` alone, and among random orders and corrections."""

from random import Random

import pytest

from tests.games.nachtfalke.bridge.chaos import Chaos
from tests.games.nachtfalke.bridge.helpers import begin, filed
from tests.games.nachtfalke.helpers import ORGANISER, melee


def test_choices_finish_a_fight_that_has_begun():
    club, rng = begin(melee(3)), Random(1)
    club.submit(ORGANISER, "set_dice", dice="server")

    while not filed(club):
        (seat,) = club.waiting
        club.game.submit(seat, rng.choice(club.game.choices(seat)))

    assert filed(club)["by"] == "the referee"


@pytest.mark.parametrize("players", [3, 4, 5])
def test_nothing_breaks_and_no_link_goes_stale(players):
    chaos = Chaos(seed=players, players=players, dice="typed" if players == 3 else "server")

    chaos.play(300)

    assert chaos.accepted["in_fight"]
