"""The organiser's corrections."""

import pytest

from tests.games.silentdeath.helpers import MISSILE, Club, afterwards, battle, founded, refused, setup

RULE = "referee.organiser"


def test_a_purse_is_corrected_to_the_tenth_in_the_ledger():
    club = founded()
    club.correct("correct_purse", player="Red", change="-0.1", note="{a slip}")

    assert club.player()["purse"] == "249.9"
    assert "Correction: Red's purse, “{a slip}” (-0.1)." in club.log()


@pytest.mark.parametrize("change", [-251, 0, "0.05", "NaN", "sNaN", "Infinity", "1e999999999", "1e-999999999"])
def test_an_impossible_change_to_a_purse_is_refused(change):
    with refused(RULE):
        founded().correct("correct_purse", player="Red", change=change)


def test_a_house_that_is_brought_back_is_asked_whether_it_is_there():
    club = founded(3)
    club.correct("correct_house", player="Gold", out=True)
    assert club.game.waiting == ["Red", "Blue"]
    club.correct("correct_house", player="Gold", out=False)
    assert club.game.waiting == ["Red", "Blue", "Gold"]


def test_a_houses_last_operation_and_place_in_the_sequence():
    club = afterwards()
    club.correct("correct_house", player="Red", last_operation="offensive", crew_numbers=8)
    club.do("Red", "buy_ships", ships=[{"ship_class": "Gnat"}])
    club.go_home()
    club.correct("call_session", present=["Red", "Blue"])

    assert club.skills("A6") == [(10, 1)]
    assert "offensive" not in club.offered("Red", "choose_operation", "operation")


def test_a_record_that_is_over_the_limit_bars_only_limited_ships():
    club = afterwards()
    with refused(RULE):
        club.correct("correct_record", player="Red", category="fighter", bought=1, limited=2)
    club.correct("correct_record", player="Red", category="fighter", bought=5, limited=2)
    club.do("Red", "buy_ships", ships=[{"ship_class": "Gnat"}])
    with refused("ruling.3", "3 limited of 7"):
        club.do("Red", "buy_ships", ships=[{"ship_class": "Rare Oak"}])


def test_ships_are_added_changed_handed_over_and_removed():
    club = founded()
    club.correct("add_ship", owner="Blue", ship_class="Rare Oak", name="Gift", skill=8)
    club.correct("correct_ship", ship="A1", damage=4, carries={MISSILE: 1}, owner="Blue")
    club.correct("correct_ship", ship="A2", removed=True)
    moved = club.ships["A1"]

    assert (club.skills("B6"), club.purse("Blue"), club.player("Blue")["bought"]) == ([(8, 8)], 250, {"fighter": 5})
    assert (moved["owner"], moved["damage"], moved["ammunition"][MISSILE], moved["crew"]) == ("Blue", 4, 1, [None])
    assert [spare["id"] for spare in club.player()["spares"]] == ["cA1", "cA2"]
    for fields in ({}, {"damage": 20}, {"carries": {MISSILE: 11}}, {"carries": {"Decoy": 0}}):
        with refused(RULE):
            club.correct("correct_ship", ship="A3", **fields)


def test_crew_are_added_changed_and_removed():
    club = founded()
    club.correct("add_crew", owner="Red", gunnery=5)
    club.correct("correct_crew", crew="cA1", piloting=9)
    club.correct("correct_crew", crew="cA2", removed=True)

    assert (club.skills("A1"), club.skills("A2"), club.player()["spares"][0]["gunnery"]) == ([(9, 3)], [None], 5)
    with refused("ruling.2", "gunner"):
        club.correct("correct_crew", crew="cA6", piloting=1)


def test_fleets_dont_change_in_a_battle_but_the_session_can_start_again():
    club = battle("offensive")
    club.do("Red", "mark", ship="A1", news="destroyed")
    with refused(RULE, "under way"):
        club.correct("correct_ship", ship="A1", removed=True)
    club.correct("correct_session", number=1)

    assert (club.view["stage"], len(club.ships)) == ("Session 1: Attendance", 10)
    club.meet({"Red": "offensive"}, {"Blue": "sweep"})


def test_corrections_wait_for_the_starting_fleets():
    club = Club(setup())
    with refused(RULE, "starting fleets"):
        club.correct("correct_session", number=2)
    with refused(RULE, "starting fleets"):
        club.correct("add_ship", owner="Red", ship_class="Wasp")
