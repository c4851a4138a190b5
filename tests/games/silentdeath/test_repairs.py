"""The four kinds of repair. A Wasp has 20 boxes, and a damage control rating of 1."""

import pytest

from tests.games.silentdeath.helpers import MISSILE, TORPEDO, afterwards, refused, ship


def next_battle(club, force, reports=None):
    club.go_home()
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit(Red=force)
    club.report(reports)


@pytest.mark.parametrize(
    ("report", "left"), [({"damage": 2}, 0), ({"damage": 10, "drive": 2}, 7), ({"damage": 4, "patched": 2}, 3)]
)
def test_three_boxes_for_each_point_of_damage_control_are_free_and_patches_dont_last(report, left):
    club = afterwards({"A1": report})

    assert (club.ships["A1"]["damage"], club.purse()) == (left, 290)


def test_a_box_costs_a_point():
    club = afterwards({"A1": {"damage": 10}})
    with refused("repairs", "7 damage to repair, not 8"):
        club.do("Red", "repair", ship="A1", boxes=8)
    with club.paying(2):
        club.do("Red", "repair", ship="A1", boxes=2)
    with club.paying(5):
        club.do("Red", "repair", ship="A1")


def test_a_ship_that_stayed_at_home_isnt_repaired_by_any_means():
    club = afterwards({"A1": {"damage": 10}})
    next_battle(club, ["A2"])

    assert club.ships["A1"]["damage"] == 7
    with refused("ruling.18", "didn't fight"):
        club.do("Red", "repair", ship="A1")
    with refused("ruling.18", "didn't fight"):
        club.do("Red", "cannibalize", donor="A3", ship="A1", boxes=1)


def test_a_donor_takes_two_damage_a_box_and_is_never_repaired():
    club = afterwards({"A1": {"damage": 19}, "A2": {"damage": 8}})
    with refused("ruling.18", "parts for 7 boxes, not 8"):
        club.do("Red", "cannibalize", donor="A2", ship="A1", boxes=8)
    with club.paying(0):
        club.do("Red", "cannibalize", donor="A2", ship="A1", boxes=3)

    assert (club.ships["A1"]["damage"], club.ships["A2"]["damage"]) == (13, 11)
    assert club.skills("A2") == [(3, 3)]
    for order, fields in (("repair", {}), ("cannibalize", {"donor": "A3", "boxes": 1})):
        with refused("repairs", "being cannibalized"):
            club.do("Red", order, ship="A2", **fields)


def test_a_hulk_is_stripped_over_several_sessions_until_nothing_is_left():
    club = afterwards({"A1": {"damage": 19}})
    club.do("Red", "cannibalize", donor="A5", ship="A1", boxes=4)
    next_battle(club, ["A1"])
    club.do("Red", "cannibalize", donor="A5", ship="A1", boxes=6)

    assert club.ships["A1"]["damage"] == 16 - 4 - 3 - 6
    assert "A5" not in club.ships
    assert club.player()["stores"] == {MISSILE: 10, TORPEDO: 4}


@pytest.mark.parametrize("donor", ["A1", "A5"])
def test_parts_come_from_another_ship_of_the_same_class_not_just_the_same_frame(donor):
    club = afterwards({"A1": {"damage": 10}}, fleet=[ship()] * 4 + [ship("Wasp II")])
    with refused("ruling.18", "another Wasp"):
        club.do("Red", "cannibalize", donor=donor, ship="A1", boxes=1)


def test_paid_repairs_come_last_for_each_ship():
    club = afterwards({"A1": {"damage": 10}, "A2": {"damage": 10}})
    club.do("Red", "repair", ship="A1", boxes=1)
    for donor, patient in (("A3", "A1"), ("A1", "A2")):
        with refused("ruling.18", "paid repairs"):
            club.do("Red", "cannibalize", donor=donor, ship=patient, boxes=1)
    club.do("Red", "cannibalize", donor="A3", ship="A2", boxes=1)
    club.do("Red", "repair", ship="A2")
