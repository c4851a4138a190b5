"""Battles with allies in them, and with three or more sides."""

import pytest

from tests.games.nachtfalke.helpers import campaign, melee, refused

HERE = {"node": "Nifleheim"}


def test_five_sides_are_a_defender_and_an_attacker_on_each_edge():
    """Grey comes from the north by east."""
    club = melee(5)

    assert club.sides() == [("Red", None), ("Blue", "south"), ("Gold", "east"), ("Green", "west"), ("Grey", "north")]


def test_the_later_of_two_from_one_direction_takes_the_nearest_free_edge():
    """Ruling 16."""
    club = campaign("is", "is", "is")
    club.add("Gold", "Nifleheim")

    club.attack(club.add("Red", "Northtown"), club.add("Blue", "Works"))

    assert club.sides() == [("Gold", None), ("Red", "north"), ("Blue", "east")]


def test_every_other_side_confirms_and_every_beaten_side_falls_back():
    club = melee(3)
    club.do("Red", "report", **HERE, winner="Red")
    club.do("Blue", "confirm", **HERE)
    assert club.waiting == ["Gold"]

    club.do("Gold", "confirm", **HERE)

    assert (club.unit("B1")["node"], club.unit("C1")["node"]) == ("Southtown", "Ford")


def test_when_the_defender_withdraws_the_next_to_have_come_defends():
    club = melee(3)

    club.do("Red", "withdraw", **HERE)

    assert club.sides() == [("Blue", None), ("Gold", "east")]


def test_a_report_may_name_the_captor():
    club = melee(3)

    club.fight("Red", {"B1": {"pilot": "captured", "captor": "Gold"}})

    assert (club.view()["prisoners"]["pB1"]["captor"], club.unit("B1")["owner"]) == ("Gold", "Red")


# Allies: ruling 27


def test_allies_fight_as_one_side_and_the_first_to_come_takes_the_node():
    club = melee(3, ("Blue", "Gold"))
    club.do("Gold", "take_side", **HERE, ally="Blue")
    assert club.sides() == [("Red", None), ("Blue+Gold", "south")]

    club.fight("Gold")

    assert (club.owner("Nifleheim"), club.unit("C1")["node"]) == ("Blue", "Nifleheim")


def test_an_ally_who_holds_the_node_keeps_it():
    """Ruling 14."""
    club = melee(3, ("Blue", "Gold"))
    club.give("Gold", "Nifleheim")
    club.do("Blue", "take_side", **HERE, ally="Gold")

    club.fight("Blue")

    assert club.owner("Nifleheim") == "Gold"


def test_an_ally_may_keep_a_side_of_its_own_but_not_stand_aside():
    club = melee(3, ("Blue", "Gold"))

    with refused("ruling.27"):
        club.do("Gold", "stand_aside", **HERE)
    with refused("ruling.27", "not an ally"):
        club.do("Gold", "take_side", **HERE, ally="Red")
    club.do("Gold", "take_side", **HERE)

    assert len(club.sides()) == 3


@pytest.mark.parametrize(
    ("order", "fields", "defenders"), [("take_side", {"ally": "Red"}, "Red+Gold"), ("stand_aside", {}, "Red")]
)
def test_a_player_allied_to_both_joins_one_or_stands_aside(order, fields, defenders):
    club = melee(3, ("Red", "Gold"), ("Blue", "Gold"))

    with refused("ruling.27", "join one, or stand aside"):
        club.do("Gold", "take_side", **HERE)
    club.do("Gold", order, **HERE, **fields)

    assert club.sides() == [(defenders, None), ("Blue", "south")]


def test_nobody_is_asked_to_choose_a_side_once_their_ally_has_stood_aside():
    club = melee(3, ("Red", "Blue"), ("Red", "Gold"))

    club.do("Red", "stand_aside", **HERE)

    assert club.battle()["stage"] == "fight"


def test_an_allys_ally_is_no_ally():
    club = melee(3, ("Red", "Blue"), ("Blue", "Gold"))
    club.do("Blue", "take_side", **HERE, ally="Red")

    with refused("ruling.27", "no ally of yours"):
        club.do("Gold", "take_side", **HERE, ally="Blue")


@pytest.mark.parametrize(
    ("blue", "gold", "modifier"), [("clan", "is", -2), ("wob", "clan", -2), ("clan", "clan", 0), ("wob", "comstar", 0)]
)
def test_clan_and_inner_sphere_allies_lose_2_initiative(blue, gold, modifier):
    club = melee(3, ("Blue", "Gold"), factions=["is", blue, gold])

    club.do("Gold", "take_side", **HERE, ally="Blue")

    assert club.briefing().initiative == [0, modifier]


def test_there_is_no_penalty_where_the_ally_is_absent():
    club = campaign("clan", "is", "is")
    club.ally("Red", "Gold")
    club.add("Blue", "Nifleheim")

    club.attack(club.add("Red", "Northtown"))

    assert club.briefing().initiative == [0, 0]


# More than five sides: ruling 28


def test_six_sides_wait_until_two_of_them_ally_for_the_battle():
    club = melee(6)
    with refused("combat", "too many sides"):
        club.do("Red", "report", **HERE, winner="Red")

    club.do("Pink", "offer_truce", **HERE, to="Blue")
    club.do("Blue", "offer_truce", **HERE, to="Pink")

    assert club.sides()[:2] == [("Red", None), ("Pink+Blue", "south")]
    assert (len(club.sides()), club.battle()["stage"]) == (5, "fight")
    assert club.view()["players"]["Blue"]["allies"] == []


def test_if_none_will_ally_the_latest_arrival_falls_back():
    club = melee(6)

    for seat in club.seats[:5]:
        club.do(seat, "refuse_truce", **HERE)

    assert [seats for seats, _ in club.sides()] == ["Red", "Blue", "Gold", "Green", "Grey"]
    treasury = club.wp("Pink")
    club.fight("Red")
    assert (club.unit("F1")["node"], club.wp("Pink")) == ("Farm", treasury)


def test_there_is_no_battle_if_only_allies_are_left_after_that():
    five = ["Red", "Blue", "Gold", "Green", "Grey"]
    club = melee(6, *((one, other) for place, one in enumerate(five) for other in five[:place]))
    for seat in five[1:]:
        club.do(seat, "take_side", **HERE)

    for seat in five:
        club.do(seat, "refuse_truce", **HERE)

    assert (club.phase, club.unit("F1")["node"]) == ("allocation", "Farm")
