"""What the bots do with their points. Red starts with five Wasps of 20 boxes, and A1 and A2 have fought."""

from collections import Counter

import pytest

from tests.games.silentdeath.helpers import MISSILE, Club, afterwards, battle, ship
from tests.games.silentdeath.test_estimate import advice

HURT = {"A1": {"damage": 9, "spent": {MISSILE: 5}}}  # 3 boxes come back free


def spend(club, bot="heuristic"):
    """The orders that Red gives, until it is done. Every d10 shows 10."""
    orders = []
    while not orders or orders[-1]["type"] != "done":
        orders.append(advice(club, bot=bot))
        club.game.submit("Red", orders[-1])
        while club.view["roll"]:
            club.roll(10)
    return orders


def kinds(orders):
    return {order["type"] for order in orders}


def sample(house):
    return Club({"dice": "typed", "players": [{"name": "Red", "house": house}, {"name": "Blue", "house": "Fallow"}]})


def fleet(club):
    view = club.view
    return [view["classes"][each["ship_class"]] for each in view["ships"].values() if each["owner"] == "Red"]


def test_it_raises_a_skill_of_every_survivor():
    club = afterwards()
    spend(club)

    assert [sum(club.skills(each)[0]) for each in ("A1", "A2", "A3")] == [7, 7, 6]


def test_it_takes_ammunition_from_its_reserve_before_it_buys_any():
    club = afterwards(HURT)

    moved = next(order for order in spend(club) if order["type"] == "move_ammunition")

    assert (moved["ship"], moved["item"], moved["count"]) == ("A1", MISSILE, 5)
    assert "× Missile (" not in club.log()


def test_it_pays_for_ammunition_that_no_reserve_has():
    club = afterwards(HURT, fleet=[ship("Wasp", 6, 6), *[ship("Wasp II")] * 4])

    assert kinds(spend(club)) & {"refit", "reload"}
    assert club.ships["A1"]["ammunition"][MISSILE] == 10


@pytest.mark.parametrize(("session_limit", "cannibalizes"), [(2, True), (5, False)])
def test_it_cannibalizes_a_sound_reserve_only_when_one_battle_is_left(session_limit, cannibalizes):
    club = afterwards(HURT, session_limit=session_limit)

    assert ("cannibalize" in kinds(spend(club))) is cannibalizes
    assert club.ships["A1"]["damage"] == 0


def test_it_takes_parts_from_a_wreck_in_reserve_but_leaves_it_the_box_that_keeps_its_tpv():
    club = afterwards(HURT)
    club.correct("correct_ship", ship="A5", damage=12)
    spend(club)

    assert (club.ships["A5"]["hulk"], club.ships["A5"]["damage"], club.ships["A1"]["damage"]) == (True, 18, 0)


def test_it_doesnt_repair_a_ship_that_it_wont_send_again():
    club = afterwards(HURT, fleet=[ship("Wasp", 1, 1), *[ship("Wasp", 6, 6)] * 2, *[ship("Wasp", 5, 5)] * 3])
    spend(club)

    assert club.ships["A1"]["damage"] == 6


def test_the_miser_buys_ships_and_leaves_the_damage():
    club = afterwards(HURT)

    assert "buy_ships" in kinds(spend(club, "miser"))
    assert (club.ships["A1"]["damage"], club.ships["A1"]["ammunition"][MISSILE]) == (6, 5)


def test_it_takes_a_prize_and_crews_it():
    club = battle(red="defensive")
    club.report({"B1": {"drive": 0}})
    club.game.submit("Red", advice(club))
    spend(club)

    assert club.ships["B1"]["owner"] == "Red"
    assert all(club.ships["B1"]["crew"])


def test_after_the_last_battle_it_spends_until_no_hull_is_cheap_enough():
    club = afterwards(session_limit=1)
    spend(club)

    assert club.purse() < 4  # a Gnat


def test_it_buys_an_escort_and_a_limited_class_once_it_may():
    club = sample("Corvane")
    for seat in club.game.seats:
        while seat in club.game.waiting:
            club.game.submit(seat, advice(club, seat))
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit()
    club.report()
    club.correct("correct_purse", player="Red", change=1500)
    spend(club)

    offer = club.view["houses"]["Corvane"]
    assert {each["category"] for each in fleet(club)} == {"fighter", "gunboat", "escort"}
    assert {offer[each["name"]] for each in fleet(club)} & {"limited", "hired"}


def test_doctrines_found_the_fleets_that_they_are_named_for():
    fleets = {}
    for bot in ("swarm", "gunboats"):
        spend(club := sample("Brine"), bot)
        fleets[bot] = Counter(each["category"] for each in fleet(club))

    assert set(fleets["swarm"]) == {"fighter"} and fleets["swarm"]["fighter"] >= 12
    assert fleets["gunboats"]["gunboat"] >= 4
