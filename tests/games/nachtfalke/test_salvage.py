"""Salvage, selling and prisoners."""

import pytest

from tests.games.nachtfalke.helpers import campaign, refused, skirmish


def test_a_destroyed_masakari_sells_for_60_wp():
    """190 WP to buy, less 130 WP to repair. It is a Clan 'Mech whoever sells it, and a mine changes nothing."""
    club = campaign("is", "clan", wp=0)
    club.give("Red", "Mine")
    masakari = club.add("Red", "Farm", tons=85, built_by="clan", damage="destroyed")

    club.do("Red", "sell", unit=masakari)

    assert club.wp("Red") == 60
    assert (club.view()["units"], club.spares("Red")) == ({}, ["pA1"])


@pytest.mark.parametrize(
    ("kind", "tons", "damage", "wp"),
    [
        *(("mech", 50, None, 110), ("mech", 15, "destroyed", 0)),
        *(("vehicle", 50, None, 65), ("vehicle", 50, "damaged", 32), ("vehicle", 50, "destroyed", 0)),
    ],
)
def test_what_a_clan_unit_sells_for(kind, tons, damage, wp):
    """Ruling 23."""
    club = campaign("clan", "is")

    assert club.cost("Red", "sell", unit=club.add("Red", "Redfort", kind, tons, damage=damage)) == -wp


def test_under_the_base_option_only_wrecks_sell_in_the_field():
    club = campaign(sell_at="base")

    with refused("ruling.23"):
        club.do("Red", "sell", unit=club.add("Red", "Farm"))
    club.do("Red", "sell", unit=club.add("Red", "Redfort"))
    club.do("Red", "sell", unit=club.add("Red", "Farm", damage="destroyed"))


def test_taking_the_pilot_out_does_not_get_round_the_base_option():
    club = campaign(sell_at="base")
    club.do("Red", "dismount", unit=club.add("Red", "Farm"))

    with refused("ruling.23"):
        club.do("Red", "sell", unit="A1")


@pytest.mark.parametrize(
    ("report", "spares"),
    [
        *(({"damage": "destroyed"}, ["pA1"]), ({"left": True}, ["pA1"])),
        *(({"pilot": "escaped"}, ["pA1"]), ({"pilot": "killed"}, []), ({"pilot": "captured"}, [])),
    ],
)
def test_a_mech_left_on_the_field_goes_to_the_nodes_controller(report, spares):
    club = skirmish("clan", "is")

    club.fight("Blue", {"A1": report})

    mech = club.unit("A1")
    assert (mech["owner"], mech["node"], mech["tech"], mech["pilot"]) == ("Blue", "Nifleheim", "clan", None)
    assert club.spares("Red") == spares


def test_the_winner_keeps_its_own_wrecks_and_gets_those_that_lay_there():
    club = skirmish(attackers=2)
    old = club.add("Blue", "Nifleheim", damage="destroyed")

    club.fight("Red", {"A1": {"damage": "destroyed"}, "B1": {"damage": "destroyed"}})

    assert [club.unit(unit)["owner"] for unit in ("A1", "B1", old)] == ["Red"] * 3
    assert club.pilot("A1")


def test_a_destroyed_vehicle_leaves_no_salvage():
    club = skirmish()
    tank = club.add("Blue", "Nifleheim", "vehicle")

    club.fight("Blue", {tank: {"damage": "destroyed"}})

    assert tank not in club.view()["units"]
    assert club.spares("Blue") == ["pB2"]


def test_a_headless_mech_is_repaired_as_crippled_and_is_back_next_turn():
    club = skirmish()
    club.fight("Red", {"B1": {"headless": True, "pilot": "killed"}})

    assert club.cost("Red", "repair", unit="B1") == 45
    club.do("Red", "crew", unit="B1")
    club.finish("allocation")

    assert club.unit("B1")["node"] == "Nifleheim"
    club.march("B1", "Ford")


def test_a_repaired_wreck_takes_no_node_and_makes_no_move_until_next_turn():
    club = campaign()
    club.add("Red", "Redfort")
    wreck = club.add("Red", "Farm", damage="destroyed")
    club.do("Red", "repair", unit=wreck)

    club.start("movement")
    with refused("umpire.workshop"):
        club.march(wreck, "Nifleheim")
    club.finish("movement")
    club.finish("allocation")

    assert club.owner("Farm") is None


@pytest.fixture
def held():
    """Blue holds Red's pilot pA1."""
    club = skirmish()
    club.fight("Blue", {"A1": {"pilot": "captured"}})
    return club


def test_a_ransom_that_is_paid_brings_the_pilot_home(held):
    """Ruling 26."""
    held.do("Blue", "demand_ransom", pilot="pA1", wp=75)

    with refused("ruling.26", "is 75 WP"):
        held.do("Red", "pay_ransom", pilot="pA1", wp=70)
    assert held.cost("Red", "pay_ransom", pilot="pA1", wp=75) == 75

    assert (held.wp("Blue"), held.spares("Red"), held.view()["prisoners"]) == (1075, ["pA1"], {})


def test_a_ransom_can_be_too_dear_and_can_be_declined(held):
    held.do("Blue", "demand_ransom", pilot="pA1", wp=5000)

    with refused("ruling.26", "costs 5000 WP"):
        held.do("Red", "pay_ransom", pilot="pA1", wp=5000)
    held.do("Red", "decline_ransom", pilot="pA1")

    assert held.view()["prisoners"]["pA1"]["ransom"] is None


def test_only_the_captor_can_execute_a_prisoner(held):
    with refused("prisoners"):
        held.do("Red", "execute", pilot="pA1")

    held.do("Blue", "execute", pilot="pA1")

    assert (held.view()["prisoners"], held.spares("Red")) == ({}, [])


def test_a_prisoner_cannot_be_trained(held):
    with refused("mechwarriors", "at liberty"):
        held.do("Red", "train", pilot="pA1")


def test_the_winners_captured_pilot_goes_with_the_loser():
    club = skirmish(defenders=2)

    club.fight("Blue", {"B1": {"pilot": "captured"}})

    assert (club.view()["prisoners"]["pB1"]["captor"], club.unit("B1")["owner"]) == ("Red", "Blue")


def test_a_salvaged_unit_whose_name_clashes_is_known_by_its_old_owner():
    club = skirmish(defenders=2)
    for seat, unit, name in [("Red", "A1", "Atlas"), ("Blue", "B1", "Atlas"), ("Blue", "B2", "Locust")]:
        club.do(seat, "rename", unit=unit, name=name)

    club.fight("Red", {"B1": {"damage": "destroyed"}, "B2": {"damage": "destroyed"}})

    assert [club.unit(unit)["name"] for unit in ("A1", "B1", "B2")] == ["Atlas", "Atlas (ex-Blue)", "Locust"]


def test_a_unit_that_stood_empty_on_an_enemys_node_takes_it_a_turn_after_it_is_crewed():
    club = campaign()
    club.give("Blue", "Southtown")
    club.do("Red", "crew", unit=club.add("Red", "Southtown", empty=True))
    club.finish("allocation")
    assert club.owner("Southtown") == "Blue"

    club.finish("movement")
    club.finish("allocation")
    assert club.owner("Southtown") == "Red"


def test_neither_a_repair_nor_a_second_empty_unit_gets_round_that_delay():
    club = campaign()
    club.give("Blue", "Southtown")
    first, second = (club.add("Red", "Southtown", empty=True, damage="damaged") for _ in range(2))
    for order, unit in (("crew", first), ("dismount", first), ("crew", second), ("repair", second)):
        club.do("Red", order, unit=unit)
    club.finish("allocation")

    assert club.owner("Southtown") == "Blue"


def test_a_change_of_pilot_does_not_delay_taking_a_node():
    club = campaign()
    club.give("Blue", "Southtown")
    unit = club.add("Red", "Southtown")
    club.do("Red", "dismount", unit=unit)
    club.do("Red", "crew", unit=unit)
    club.finish("allocation")

    assert club.owner("Southtown") == "Red"
