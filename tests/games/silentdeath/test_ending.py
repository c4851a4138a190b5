"""Elimination, and the end of the campaign."""

import pytest

import wartable
from tests.games.silentdeath.helpers import battle, founded, refused, ship

DESTROYED = {"fate": "destroyed"}


@pytest.mark.parametrize(
    ("ships", "possible"),
    [
        ([90, 90, 90], False),
        ([100, 110], False),
        ([400], False),
        ([], False),
        ([90] * 4, True),
        ([30, 70], True),
        ([31, 69], False),
        ([15, 85], True),
        ([14, 86], False),
        ([449, 1050], True),
        ([450, 1050], False),
        ([225, 225, 1050], True),
    ],
)
def test_which_fleets_can_field_a_defensive_force(ships, possible):
    assert wartable.calc("silentdeath", "defensible", ships=ships) == {"possible": possible}


def test_a_house_is_warned_and_then_is_out_and_the_last_one_wins():
    club = battle()
    club.report({"A1": DESTROYED, "A2": DESTROYED})
    with refused("ruling.19", "your House is out"):
        club.do("Red", "done")
    club.go_home()

    assert club.game.result["winners"] == ["Blue"]


def test_a_purchase_can_save_a_house():
    club = battle()
    club.report({"A1": DESTROYED, "A2": DESTROYED})
    club.do("Red", "buy_ships", ships=[{"ship_class": "Wasp"}])
    club.do("Red", "done")
    club.go_home()

    assert (club.game.result, club.view["number"]) == (None, 2)


def test_if_the_last_go_out_together_the_larger_fleet_wins():
    club = battle(fleet=[ship()] * 4 + [ship("Wasp", 4, 3)])
    club.report(dict.fromkeys(["A1", "A2", "B1", "B2"], DESTROYED))
    club.go_home()

    assert club.game.result["winners"] == ["Red"]


def test_at_the_session_limit_equal_fleets_share_the_win_whatever_their_purses():
    club = founded(3, {"Gold": [ship()] * 4}, session_limit=1)
    club.quiet_night({"Red": "defensive"}, {"Blue": "sweep"})

    assert club.game.result["winners"] == ["Red", "Blue"]


def test_a_player_resigns_between_battles():
    club = founded(3)
    club.do("Gold", "resign")
    assert club.game.waiting == ["Red", "Blue"]
    with refused("ruling.19", "out of the campaign"):
        club.do("Gold", "attend")
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    with refused("umpire.resigning"):
        club.do("Red", "resign")
    club.commit()
    club.report()
    club.do("Red", "resign")

    assert club.game.result["winners"] == ["Blue"]
