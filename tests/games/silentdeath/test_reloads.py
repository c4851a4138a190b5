"""Replacement costs, reloading and moving ammunition."""

from fractions import Fraction

import pytest

import wartable
from tests.games.silentdeath.helpers import MISSILE, TORPEDO, afterwards, refused, ship

PER_ROUND = {
    "decoy": "0.5",
    "minigun": "0",
    "twin_minigun": "0.5",
    "triple_minigun": "1",
    "quad_minigun": "1",
    "autocannon": "0.5",
    "twin_autocannon": "1",
    "quad_autocannon": "2",
    "railrepeater": "2",
    "protobolt": "1",
    "parasite_torp": "3",
    "entropic_accelerator": "0.5",
    "plasma_shell": "1",
    "twin_plasma_shell": "1.5",
    "triple_plasma_shell": "2",
    "quad_plasma_shell": "2.5",
}
PDS_CHART = {  # rounds: the price at ratings 2 to 8
    1: [2, 3, 3, 4, 4, 5, 5],
    2: [4, 5, 6, 7, 8, 9, 10],
    3: [6, 8, 9, 11, 12, 14, 15],
    4: [8, 10, 12, 14, 16, 18, 20],
    5: [10, 13, 15, 18, 20, 23, 25],
    6: [12, 15, 18, 21, 24, 27, 30],
    7: [14, 18, 21, 25, 28, 32, 35],  # beyond the author's chart
}


def price(item, count, size=None):
    return Fraction(wartable.calc("silentdeath", "reload", item=item, count=count, size=size)["points"])


@pytest.mark.parametrize(("item", "each"), PER_ROUND.items())
def test_the_price_of_a_round(item, each):
    assert (price(item, 1), price(item, 7)) == (Fraction(each), 7 * Fraction(each))


@pytest.mark.parametrize(("item", "pack"), [("missile", 1), ("plasma_missile", 2)])
def test_missiles_come_in_fives(item, pack):
    assert [price(item, count) for count in (0, 1, 5, 6, 10)] == [0, pack, pack, 2 * pack, 2 * pack]


def test_a_torpedo_costs_a_tenth_of_its_mark():
    assert [price("torpedo", 3, mark) for mark in (10, 25, 11)] == [3, Fraction("7.5"), Fraction("3.3")]


@pytest.mark.parametrize(("size", "points"), [(1, 2), (2, 3), (3, 5), (4, 8), (6, 10), (10, 12)])
def test_the_c_torp_chart(size, points):
    assert (price("c_torp", 1, size), price("c_torp", 2, size)) == (points, 2 * points)


@pytest.mark.parametrize(("rounds", "row"), PDS_CHART.items())
def test_the_pds_chart(rounds, row):
    assert [price("pds", rounds, rating) for rating in range(2, 9)] == row


@pytest.mark.parametrize(("item", "size"), [("c_torp", 5), ("pds", 1), ("pds", 9), ("torpedo", None)])
def test_other_sizes_arent_sold(item, size):
    with refused("ruling.15"):
        price(item, 1, size)


def test_a_reload_is_paid_to_the_half_point():
    club = afterwards({"A1": {"spent": {TORPEDO: 3}}})
    with refused("reloads", "room for 3 of Mk 15 torpedo, not 4"):
        club.do("Red", "reload", ship="A1", item=TORPEDO, count=4)
    with refused("reloads", "one item on one ship"):
        club.do("Red", "reload", count=1)
    with club.paying("1.5"):
        club.do("Red", "reload", ship="A1", item=TORPEDO, count=1)
    with club.paying(3):
        club.do("Red", "reload")
    with refused("reloads", "nothing"):
        club.do("Red", "reload")


def test_what_is_left_of_a_pack_is_kept_for_the_next_reload():
    club = afterwards({"A1": {"spent": {MISSILE: 6}}, "A2": {"spent": {MISSILE: 3}}})
    with club.paying(2):
        club.do("Red", "reload", ship="A1")
        club.do("Red", "reload", ship="A2")

    assert club.player()["stores"] == {MISSILE: 1}
    assert [club.ships[each]["ammunition"][MISSILE] for each in ("A1", "A2")] == [10, 10]


def test_ammunition_moves_only_between_identical_types():
    club = afterwards({"A1": {"spent": {TORPEDO: 2}}}, fleet=[ship()] * 4 + [ship("Wasp II")])
    for source, item, count, words in (
        ("A5", "Mk 20 torpedo", 1, "room for 0"),
        ("A5", TORPEDO, 1, "has 0"),
        ("A3", TORPEDO, 3, "room for 2"),
        ("A1", TORPEDO, 1, "another"),
    ):
        with refused("reloads", words):
            club.do("Red", "move_ammunition", source=source, ship="A1", item=item, count=count)
    with club.paying(0):
        club.do("Red", "move_ammunition", source="A3", ship="A1", item=TORPEDO, count=2)

    assert [club.ships[each]["ammunition"][TORPEDO] for each in ("A1", "A3")] == [4, 2]


def test_one_order_reloads_and_repairs_everything_or_says_what_it_lacks():
    club = afterwards({"A1": {"damage": 8, "spent": {TORPEDO: 1, MISSILE: 2}}, "A2": {"spent": {MISSILE: 3}}})
    club.correct("correct_purse", player="Red", change=-283)
    with refused("repairs", "costs 7.5 points, and you have 7 points: 0.5 points short"):
        club.do("Red", "refit")
    club.correct("correct_purse", player="Red", change=0.5)
    club.do("Red", "refit")

    assert (club.purse(), club.ships["A1"]["damage"], club.ships["A1"]["ammunition"]) == (
        0,
        0,
        {MISSILE: 10, TORPEDO: 4},
    )
