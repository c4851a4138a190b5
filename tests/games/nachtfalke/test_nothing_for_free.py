"""No order gives WP, movement or safety for nothing."""

import pytest

import wartable
from tests.games.nachtfalke.helpers import MAP, ORGANISER, calc, campaign, melee, refused, skirmish

# A base under the enemy


def test_a_base_is_not_held_by_buying_crewing_or_repairing_under_the_enemy():
    club = campaign()
    empty, wreck = club.add("Red", "Redfort", empty=True), club.add("Red", "Redfort", damage="destroyed")
    club.attack(club.add("Blue", "Northtown"), node="Redfort")
    for order, fields in [
        ("buy", {"kind": "battle_armor"}),
        ("buy", {"kind": "battle_armor", "node": "Redfort"}),
        ("buy_force", {"units": [{"type": "buy", "kind": "battle_armor"}]}),
        ("crew", {"unit": empty}),
        ("repair", {"unit": wreck}),
    ]:
        with refused("ruling.21", "stands at Redfort"):
            club.do("Red", order, **fields)
    club.finish("allocation")
    assert club.owner("Redfort") == club.unit(empty)["owner"] == "Blue"


def test_a_new_unit_goes_to_a_base_that_no_enemy_stands_on():
    club = campaign()
    club.give("Red", "Goldfort")
    club.add("Blue", "Redfort")
    club.add("Blue", "Goldfort", empty=True)
    club.do("Red", "buy", kind="battle_armor")
    assert club.unit("A1")["node"] == "Goldfort"


# Sales and pilots


@pytest.mark.parametrize("state", [{}, {"damage": "damaged"}, {"empty": True}])
def test_an_undamaged_or_damaged_unit_sells_only_at_a_base(state):
    club = campaign()
    with refused("ruling.23"):
        club.do("Red", "sell", unit=club.add("Red", "Farm", **state))


def test_a_crippled_mech_sells_anywhere_and_its_pilot_stays_there():
    club = campaign()
    assert club.cost("Red", "sell", unit=club.add("Red", "Farm", damage="crippled")) == -(100 - 45)
    with refused("ruling.24", "dismounted at Farm"):
        club.do("Red", "crew", unit=club.add("Red", "Redfort", empty=True), pilot="pA1")


@pytest.mark.parametrize(("ballistic", "missile", "wp"), [(2, 1.5, 100 - 6 - 9), (0, 20, 0)])
def test_spent_ammunition_comes_off_a_sale_at_its_list_price(ballistic, missile, wp):
    club, spent = campaign(), {"ballistic": ballistic, "missile": missile}
    club.give("Red", "Works")
    club.correct("correct_unit", unit=club.add("Red", "Redfort"), **spent)
    assert club.cost("Red", "sell", unit="A1") == -wp
    assert calc("salvage", tons=50, damage="none", **spent) == {"wp": wp}


def test_a_pilot_who_dismounts_reaches_another_node_next_turn():
    club = campaign()
    club.do("Red", "dismount", unit=club.add("Red", "Redfort"))
    far, near = club.add("Red", "Farm", empty=True), club.add("Red", "Redfort", empty=True)
    club.do("Red", "crew", unit=near, pilot="pA1")
    club.do("Red", "dismount", unit=near)
    with refused("ruling.24"):
        club.do("Red", "crew", unit=far, pilot="pA1")
    club.finish("allocation")
    club.finish("movement")
    club.do("Red", "crew", unit=far, pilot="pA1")
    assert club.pilot(far)["id"] == "pA1"


def test_empty_units_count_toward_the_24_and_salvage_past_it_stays_empty():
    club = campaign()
    for _ in range(24):
        club.add("Red", "Redfort", empty=True)
    wreck = club.add("Red", "Redfort", empty=True, damage="destroyed")
    with refused("force_size"):
        club.do("Red", "buy", kind="battle_armor")
    with refused("force_size"):
        club.do("Red", "repair", unit=wreck)
    salvage = club.add("Red", "Redfort", empty=True)
    with refused("force_size"):
        club.do("Red", "crew", unit=salvage)
    club.do("Red", "sell", unit="A1")
    club.do("Red", "crew", unit=salvage)
    assert club.pilot(salvage)


# Withdrawing and falling back


@pytest.mark.parametrize(("treasury", "left"), [(100, 80), (13, 0), (0, 0)])
def test_a_withdrawal_pays_its_fare_as_far_as_the_treasury_goes(treasury, left):
    club = skirmish(attackers=2)
    club.fund("Red", treasury)
    club.do("Red", "withdraw", node="Nifleheim")
    assert (club.wp("Red"), club.unit("A2")["node"]) == (left, "Northtown")


def test_the_fare_is_that_of_the_node_entered_and_cant_be_left_with_an_ally():
    club = skirmish("is", "is", "is")
    club.ally("Blue", "Gold")
    club.do("Blue", "withdraw", node="Nifleheim")
    with refused("ruling.17"):
        club.do("Blue", "share", ally="Gold", wp=club.wp("Blue"))
    assert club.cost("Blue", "fall_back", node="Nifleheim", to="Pass") == 20


def crossed_attacks():
    """Red has attacked Nifleheim from Northtown, and Blue the other way."""
    club = campaign()
    club.give("Red", "Northtown")
    club.give("Blue", "Nifleheim")
    club.add("Red", "Northtown")
    club.add("Blue", "Nifleheim")
    red, blue = club.add("Red", "Northtown"), club.add("Blue", "Nifleheim")
    club.start("movement")
    club.march(red, "Nifleheim")
    club.march(blue, "Northtown")
    club.finish("movement")
    return club


@pytest.mark.parametrize("step", [1, -1])
def test_crossed_attackers_both_get_home_whoever_confirms_first(step):
    club = crossed_attacks()
    (winner, node), (next_winner, next_node) = [("Blue", "Nifleheim"), ("Red", "Northtown")][::step]
    treasuries = club.wp("Red"), club.wp("Blue")
    club.fight(winner, node=node)
    with refused("ruling.18", "until every battle is settled"):
        club.do(next_winner, "fall_back", node=node, to=next_node)
    club.fight(next_winner, node=next_node)
    homes = [(club.unit(unit)["owner"], club.unit(unit)["node"]) for unit in ("A2", "B2")]
    assert homes == [("Red", "Northtown"), ("Blue", "Nifleheim")]
    assert (club.wp("Red"), club.wp("Blue")) == treasuries


def test_the_winners_ally_on_a_side_of_its_own_stays_and_is_not_captured_by_the_winner():
    club = melee(3, ("Red", "Gold"))
    club.do("Gold", "take_side", node="Nifleheim")
    club.fight("Red")
    assert [club.unit(unit)["node"] for unit in ("B1", "C1")] == ["Southtown", "Nifleheim"]

    club = melee(3, ("Red", "Gold"))
    club.do("Gold", "take_side", node="Nifleheim")
    club.fight("Red", {"C1": {"pilot": "captured"}})
    assert club.view()["prisoners"]["pC1"]["captor"] == "Blue"


# WP between players


def holding_a_prisoner(*factions):
    """Red holds Blue's pilot, and has asked 50 WP."""
    club = campaign(*factions, turn=4)
    club.correct("add_pilot", owner="Blue")
    club.correct("place_pilot", pilot="pB1", captor="Red")
    club.do("Red", "demand_ransom", pilot="pB1", wp=50)
    return club


def test_a_player_without_a_base_gains_nothing_from_sales_ransoms_or_allies():
    club = holding_a_prisoner()
    club.ally("Red", "Blue")
    club.give(None, "Redfort")
    for seat, order, fields in [
        ("Red", "sell", {"unit": club.add("Red", "Farm", damage="crippled")}),
        ("Red", "demand_ransom", {"pilot": "pB1", "wp": 1}),
        ("Blue", "pay_ransom", {"pilot": "pB1", "wp": 50}),
        ("Blue", "share", {"ally": "Red", "wp": 1}),
    ]:
        with refused("ruling.25", "Red has no base"):
            club.do(seat, order, **fields)


def test_between_clan_and_inner_sphere_allies_a_prisoner_can_only_go_free():
    club = holding_a_prisoner("is", "clan")
    club.ally("Red", "Blue")
    with refused("ruling.26"):
        club.do("Blue", "pay_ransom", pilot="pB1", wp=50)
    club.do("Red", "demand_ransom", pilot="pB1", wp=0)
    club.do("Blue", "pay_ransom", pilot="pB1", wp=0)
    assert club.spares("Blue") == ["pB1"]


def test_nor_do_wp_pass_in_the_turn_in_which_they_part():
    club = holding_a_prisoner("is", "clan")
    club.ally("Red", "Blue")
    club.start("resources", 5)
    club.do("Red", "end_alliance", ally="Blue")
    with refused("ruling.26", "part"):
        club.do("Blue", "pay_ransom", pilot="pB1", wp=50)
    club.start("allocation", 6)
    assert club.cost("Blue", "pay_ransom", pilot="pB1", wp=50) == 50


def test_nor_does_a_unit_that_could_be_sold():
    club = melee(3, ("Red", "Gold"), factions=("is", "is", "clan"))
    club.do("Gold", "take_side", node="Nifleheim", ally="Red")
    club.fight("Red", {"C1": {"left": True}})
    assert (club.owner("Nifleheim"), club.unit("C1")["owner"]) == ("Red", "Gold")


# Wounds


@pytest.mark.parametrize("lethal", [3, 10])
def test_orders_follow_a_house_rule_on_lethal_wounds(lethal):
    position = {
        "turn": 1,
        "phase": "allocation",
        "players": [{"player": seat, "wp": 500, "nodes": [f"{seat}fort"]} for seat in ("Red", "Blue")],
        "units": [{"player": "Red", "kind": "mech", "tons": 50, "wounds": lethal - 1}],
    }
    setup = {"players": [{"name": "Red"}, {"name": "Blue"}], "map": MAP, "position": position}
    game = wartable.new("nachtfalke", setup | {"tables": {"lethal_wounds": lethal}}, seed=1)
    with refused("ruling.25"):
        game.submit(ORGANISER, {"type": "correct_pilot", "pilot": "pA1", "wounds": lethal})
    game.submit("Red", {"type": "heal", "pilot": "pA1", "wounds": lethal - 1})
    game.submit(ORGANISER, {"type": "add_unit", "owner": "Blue", "node": "Redfort", "kind": "battle_armor"})
    game.submit(ORGANISER, {"type": "correct_phase", "turn": 1, "phase": "combat"})
    game.submit("Blue", {"type": "choose_edge", "node": "Redfort", "edge": "north"})
    with refused("ruling.25"):
        game.submit(ORGANISER, {"type": "settle", "node": "Redfort", "units": {"A1": {"wounds": 11}}})
    game.submit(ORGANISER, {"type": "settle", "node": "Redfort", "units": {"A1": {"wounds": lethal}}})
    assert game.view()["units"]["A1"]["pilot"] is None
