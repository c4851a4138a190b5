"""Making and ending alliances, passage, and shared resources."""

import pytest

from tests.games.nachtfalke.helpers import campaign, refused, skirmish


def allies(*factions):
    club = campaign(*factions, turn=4)
    club.do("Red", "offer_alliance", to="Blue", terms="The mine is mine.")
    club.do("Blue", "accept_alliance", player="Red")
    return club


def test_alliances_begin_after_the_third_turn():
    with refused("alliances", "from turn 4"):
        campaign(turn=3).do("Red", "offer_alliance", to="Blue")

    assert [player["allies"] for player in allies().view()["players"].values()] == [["Blue"], ["Red"]]


def test_an_offer_that_was_declined_cannot_be_accepted():
    club = campaign(turn=4)
    club.do("Red", "offer_alliance", to="Blue")
    with refused("ruling.27"):
        club.do("Red", "accept_alliance", player="Blue")

    club.do("Blue", "decline_alliance", player="Red")

    with refused("ruling.27"):
        club.do("Blue", "accept_alliance", player="Red")


@pytest.mark.parametrize("faction", ["is", "clan"])
def test_an_ally_passes_through_only_with_permission(faction):
    """Ruling 13."""
    club = allies("is", faction)
    club.give("Blue", "Northtown")
    mech = club.add("Red", "Redfort")
    club.start("movement")
    with refused("ruling.13"):
        club.march(mech, "Northtown")

    club.do("Blue", "permit", ally="Red")
    club.march(mech, "Northtown", "Mine")

    club.do("Blue", "permit", ally="Red", passage=False)
    with refused("ruling.13"):
        club.march(mech, "Northtown")


def test_allies_take_nothing_from_each_other_and_the_first_to_come_takes_a_free_node():
    """Ruling 14."""
    club = allies()
    club.give("Blue", "Mine")
    club.add("Red", "Mine")
    club.add("Blue", "Farm")
    club.add("Red", "Farm")

    club.finish("allocation")

    assert (club.owner("Mine"), club.owner("Farm")) == ("Blue", "Blue")


@pytest.mark.parametrize("factions", [("is", "wob"), ("clan", "clan")])
def test_allies_of_one_kind_share_resources(factions):
    club = allies(*factions)

    club.do("Red", "share", ally="Blue", wp=300)

    assert (club.wp("Red"), club.wp("Blue")) == (700, 1300)
    with refused("alliances", "you have 700"):
        club.do("Red", "share", ally="Blue", wp=701)


def test_neither_strangers_nor_clan_and_inner_sphere_share():
    club = allies("comstar", "clan", "is")

    with refused("alliances", "can't share"):
        club.do("Red", "share", ally="Blue", wp=1)
    with refused("alliances", "not your ally"):
        club.do("Red", "share", ally="Gold", wp=1)


def test_an_alliance_ends_only_before_movement_and_that_can_bring_a_battle():
    club = allies("is", "is", "is")
    club.add("Blue", "Nifleheim")
    club.add("Red", "Nifleheim")
    with refused("ruling.27"):
        club.do("Red", "end_alliance", ally="Blue")
    club.finish("allocation")
    assert (club.phase, club.waiting) == ("resources", ["Red", "Blue"])

    club.do("Red", "end_alliance", ally="Blue")
    club.finish("resources")
    club.finish("movement")

    assert club.sides() == [("Blue", None), ("Red", None)]


def test_an_alliance_made_on_the_battlefield_calls_off_the_battle():
    club = skirmish(turn=4)

    club.do("Red", "offer_alliance", to="Blue")
    club.do("Blue", "accept_alliance", player="Red")

    assert (club.phase, club.unit("A1")["node"]) == ("allocation", "Nifleheim")
    assert "no battle at Nifleheim after all" in club.log()


def test_an_alliance_does_not_wipe_out_a_battle_that_has_been_reported():
    club = skirmish(turn=4)
    club.do("Red", "report", node="Nifleheim", winner="Blue")

    club.do("Red", "offer_alliance", to="Blue")
    club.do("Blue", "accept_alliance", player="Red")

    assert club.battle()["filing"]


def test_nobody_falls_back_across_a_closed_border():
    club = skirmish("is", "is", "is")
    club.ally("Red", "Gold")
    club.give("Gold", "Northtown", "Ford")
    club.give("Red", "Pass")

    club.fight("Blue")

    assert club.unit("A1")["node"] == "Pass"
