"""Done can be taken back while others still shop."""

import pytest

from tests.games.silentdeath.helpers import afterwards, ship
from wartable import Refused


def test_a_player_who_reopens_buys_on_and_the_books_count_it():
    club = afterwards()
    club.correct("correct_purse", player="Red", change=100)
    club.do("Red", "done")
    before = club.night["fleets"]["Red"]["value"]

    club.do("Red", "reopen")
    club.do("Blue", "done")
    assert club.game.waiting == ["Red"]
    club.do("Red", "buy_ships", ships=[{"ship_class": ship()["ship_class"]}], crewed=False)
    club.do("Red", "done")

    assert club.night["fleets"]["Red"]["value"] == before + 44


def test_it_is_too_late_to_reopen_once_everybody_is_done():
    club = afterwards()
    with pytest.raises(Refused, match="haven't ended"):
        club.do("Red", "reopen")
    club.go_home()
    with pytest.raises(Refused):
        club.do("Red", "reopen")
