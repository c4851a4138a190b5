"""What a fight's end reports, and what becomes of the report: rulings 17 to 20 and 32."""

import pytest

from tests.games.nachtfalke.bridge.helpers import (
    CARD,
    NODE,
    act,
    amend,
    begin,
    confirm,
    fight,
    filed,
    hold,
    name_of,
    shoot,
    turn_of,
)
from tests.games.nachtfalke.helpers import ORGANISER, campaign, melee, refused, skirmish

WEAPON = "Weapon: Autocannon"


def harms(club):
    """The report's units, without the fields that are 0."""
    return {unit: {key: value for key, value in harm.items() if value} for unit, harm in filed(club)["units"].items()}


def against(kind, damage=None):
    """Red's A1 against B1, which has 5 armor and 4 structure when new."""
    club = campaign("is", "clan")
    club.give("Blue", NODE)
    club.do("Blue", "set_card", unit=club.add("Blue", NODE, kind, damage=damage), card=CARD)
    club.attack(club.add("Red", "Northtown"))
    return begin(club)


@pytest.mark.parametrize(
    ("ruin", "tags", "harm"),
    [
        (0, [], {"damage": "crippled"}),
        (1, [], {"damage": "crippled"}),
        (-1, [WEAPON], {"damage": "destroyed"}),
        (2, [], {"damage": "crippled"}),
        (2, [WEAPON], {"damage": "destroyed"}),
        (3, [], {"damage": "crippled", "wounds": 1}),
        (3, [WEAPON], {"damage": "crippled", "wounds": 3}),
        (4, [], {"damage": "crippled", "pilot": "killed"}),
    ],
)
def test_each_row_of_the_taken_out_table(ruin, tags, harm):
    club = against("mech")

    shoot(club, "A1", "B1", 4, ruin, tags)

    assert harms(club) == {"B1": harm | {"left": True}, "A1": {"ballistic": 1}}
    confirm(club)
    assert (club.owner(NODE), club.unit("B1")["owner"], club.unit("B1")["damage"]) == ("Red", "Red", harm["damage"])
    assert not club.view()["links"]


@pytest.mark.parametrize("kind", ["vehicle", "vtol", "battle_armor", "protomech"])
def test_any_other_unit_that_is_taken_out_is_destroyed(kind):
    club = against(kind)

    shoot(club, "A1", "B1", 4, ruin=0)
    confirm(club)

    assert "B1" not in club.view()["units"]


@pytest.mark.parametrize(
    ("kind", "before", "left", "reported", "after"),
    [
        ("mech", None, {}, None, "none"),
        ("mech", None, {"armor": 4}, "damaged", "damaged"),
        ("mech", None, {"armor": 0, "structure": 3}, "crippled", "crippled"),
        ("mech", "damaged", {}, None, "damaged"),
        ("mech", "damaged", {"structure": 3}, "crippled", "crippled"),
        ("mech", "crippled", {}, None, "crippled"),
        ("vehicle", None, {"armor": 4}, "damaged", "damaged"),
        ("vehicle", None, {"armor": 0, "structure": 1}, "damaged", "damaged"),
    ],
)
def test_a_unit_that_concedes_falls_back_with_the_worse_of_its_old_and_new_damage(kind, before, left, reported, after):
    club = against(kind, before)
    if left:
        amend(club, "B1", **left)

    act(club, "Blue", "concede")

    assert harms(club) == ({"B1": {"damage": reported}} if reported else {})
    confirm(club)
    club.do("Blue", "fall_back", node=NODE, to="Southtown")
    assert (club.unit("B1")["damage"], club.unit("B1")["owner"]) == (after, "Blue")


def test_a_unit_that_fired_has_spent_a_ton_of_each_kind_however_often_it_did():
    club = skirmish()
    club.do("Red", "set_card", unit="A1", card=CARD | {"ammunition": ["ballistic", "missile"]})
    begin(club)
    for _ in range(2):
        shoot(club, "A1", "B1", -4)
        hold(club)
    amend(club, "B1", zone="North woods")
    act(club, turn_of(club, "B1"), "attack", -4, target=name_of(club, "A1"), style="physical")

    act(club, "Blue", "concede")

    assert harms(club) == {"A1": {"ballistic": 1, "missile": 1}, "B1": {"left": True}}


def test_a_unit_that_fled_goes_back_the_way_it_came():
    club = begin(skirmish())

    act(club, turn_of(club, "A1"), "flee")
    confirm(club)

    assert (club.owner(NODE), club.unit("A1")["node"], club.unit("A1")["owner"]) == ("Blue", "Northtown", "Red")


def test_after_a_draw_the_defender_keeps_the_node_and_what_lies_on_it():
    club = begin(skirmish(attackers=2))
    shoot(club, "B1", "A2", 4, ruin=0)

    while not fight(club)["result"]:
        hold(club)

    assert filed(club)["winner"] is None
    confirm(club)
    assert (club.owner(NODE), club.unit("A1")["node"], club.unit("A2")["owner"]) == ("Blue", "Northtown", "Blue")


def test_three_sides_fight_until_one_is_left_and_each_confirms():
    club = begin(melee(3))
    act(club, "Red", "concede")
    assert not filed(club)

    shoot(club, "C1", "B1", 4, ruin=0)

    assert club.waiting == ["Red", "Blue", "Gold"]
    confirm(club)
    assert (club.owner(NODE), club.unit("B1")["owner"]) == ("Gold", "Gold")


def test_an_ally_holds_the_field_for_a_side_whose_first_player_is_out():
    club = melee(3, ("Blue", "Gold"))
    club.do("Gold", "take_side", node=NODE, ally="Blue")
    shoot(begin(club), "A1", "B1", 4, ruin=0)

    act(club, "Red", "concede")
    club.do("Gold", "confirm", node=NODE)

    assert club.waiting == ["Red"]
    confirm(club)
    assert club.owner(NODE) == "Gold"


def test_the_referees_report_can_be_disputed_and_settled_but_not_played_on():
    club = begin(skirmish())
    act(club, "Blue", "concede")
    with refused("ruling.17", "a report from the referee"):
        club.do("Blue", "report", node=NODE, winner="Blue")
    with refused("bridge", "is over"):
        act(club, "Red", "hold")

    club.do("Blue", "dispute", node=NODE)
    assert club.waiting == [ORGANISER]
    club.correct("settle", node=NODE, winner="Blue")

    assert (club.owner(NODE), club.view()["links"]) == ("Blue", {})


def test_two_fights_go_on_beside_a_table_battle():
    club = campaign("is", "is", "is")
    attackers = {NODE: "Red", "Ford": "Gold", "Mine": "Red"}
    for node, attacker in attackers.items():
        club.add("Blue", node)
        club.add(attacker, node)
    club.start("combat")
    for node, attacker in attackers.items():
        club.do(attacker, "choose_edge", node=node, edge="north")
    begin(begin(club), "Ford")
    assert club.waiting == ["Red", "Blue"]
    assert {choice["node"] for choice in club.game.choices("Blue")} == {NODE, "Ford", "Mine"}
    with refused("bridge", "no part"):
        act(club, "Gold", "concede")

    club.fight("Blue", node="Mine")
    act(club, "Blue", "concede", node="Ford")
    confirm(club, "Ford")

    assert (club.owner("Mine"), club.owner("Ford"), list(club.view()["links"])) == ("Blue", "Gold", [NODE])


def test_the_organiser_can_settle_a_fight_that_is_going_on():
    club = begin(skirmish())

    club.correct("settle", node=NODE, winner="Blue")

    assert (club.view()["links"], club.phase) == ({}, "allocation")


def test_a_fight_that_is_broken_off_says_so_and_the_next_has_a_story_of_its_own():
    club = begin(skirmish(attackers=2))
    first = club.view()["links"][NODE]["thread"]

    club.correct("remove_unit", unit="A2")

    assert "The Mech Operations fight at Nifleheim is broken off." in club.log()
    assert begin(club).view()["links"][NODE]["thread"] != first


def test_moving_a_wreck_leaves_a_fight_alone():
    club = skirmish()
    wreck = club.add("Red", "Mine", damage="destroyed")
    before = fight(begin(club))

    club.correct("correct_unit", unit=wreck, node=NODE)

    assert fight(club) == before
