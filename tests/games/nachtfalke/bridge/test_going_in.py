"""Agreeing to a fight, and what the units take into it: rulings 30 to 32."""

import pytest

import wartable
from tests.games.nachtfalke.bridge.helpers import CARD, NODE, amend, begin, fight, fighter, hold, shoot
from tests.games.nachtfalke.helpers import MAP, campaign, melee, refused, skirmish

GENIUS = [{"ability": "tactical_genius"}]
TWO = {"players": [{"name": "Red"}, {"name": "Blue"}], "map": MAP}


def bonuses(club, unit):
    return sum(modifier["value"] for modifier in fighter(club, unit)["initiative"])


def test_it_takes_everybody_to_agree_and_choices_never_offers_it():
    club = skirmish()
    club.do("Red", "agree_to_mechops", node=NODE)
    assert "agree_to_mechops" not in {choice["type"] for seat in club.seats for choice in club.game.choices(seat)}

    club.do("Red", "agree_to_mechops", node=NODE, agree=False)
    club.do("Blue", "agree_to_mechops", node=NODE)

    assert not club.view()["links"]


@pytest.mark.parametrize("order", ["withdraw", "report", "agree_to_mechops", "hide_units"])
def test_a_fight_that_has_begun_is_off_the_table(order):
    club = begin(skirmish())

    with refused("combat", "on the phones"):
        club.do("Blue", order, node=NODE)


@pytest.mark.parametrize(
    ("rating", "skills"), [("ultra_green", (1, 2, 1)), ("regular", (3, 4, 3)), ("ultra_elite", (6, 7, 6))]
)
def test_a_skill_is_8_minus_the_battletech_skill(rating, skills):
    club = skirmish()
    club.correct("correct_pilot", pilot="pA1", rating=rating, name="Ilse")

    unit = fighter(begin(club), "A1")

    assert (unit["piloting"], unit["gunnery"], unit["operations"], unit["pilot"]) == (*skills, "Ilse")


def test_every_class_has_a_generic_card():
    mechs = {15: "Light", 35: "Light", 40: "Medium", 75: "Heavy", 100: "Assault", 105: "Superheavy"}
    vehicles = {35: "Light", 55: "Medium", 75: "Heavy", 80: "Assault"}
    classes = {("mech", tons): f"{weight} 'Mech" for tons, weight in mechs.items()}
    classes |= {("vehicle", tons): f"{weight} vehicle" for tons, weight in vehicles.items()}
    classes |= {("vtol", 0): "VTOL", ("battle_armor", 0): "Battle armor", ("protomech", 0): "ProtoMech point"}
    club = skirmish("is", "wob")
    cards = {club.add("Blue", NODE, *design): card for design, card in classes.items()}

    begin(club)

    assert {unit: fighter(club, unit)["card"]["name"] for unit in cards} == cards


def test_a_units_own_card_goes_before_the_generic_one_which_the_organiser_can_change():
    club = skirmish(attackers=2)
    club.correct("correct_generic_card", card=CARD | {"name": "Medium 'Mech", "armor": 7})
    for unit in ("A1", "A2"):
        club.do("Red", "set_card", unit=unit, card=CARD | {"armor": 11})
    club.do("Red", "set_card", unit="A2")

    begin(club)

    assert [fighter(club, unit)["armor"] for unit in ("A1", "A2", "B1")] == [11, 7, 7]


def test_a_setup_replaces_generic_cards_by_their_class():
    game = wartable.new("nachtfalke", TWO | {"generic_cards": [CARD | {"name": "VTOL"}]})

    assert game.view()["generic_cards"]["VTOL"]["armor"] == 5
    with refused("ruling.31", "named for its class"):
        wartable.new("nachtfalke", TWO | {"generic_cards": [CARD]})


def test_a_card_that_no_fight_would_take_is_refused_at_once():
    club, card = skirmish(), CARD | {"name": "VTOL", "aspects": ["Jump", "Prone"]}

    with refused("ruling.31", "Prone"):
        club.do("Red", "set_card", unit="A1", card=card)
    with refused("ruling.31", "Prone"):
        club.correct("correct_generic_card", card=card)
    with refused("ruling.31", "Prone"):
        wartable.new("nachtfalke", TWO | {"generic_cards": [card]})


def test_cards_are_fixed_once_another_player_has_agreed_but_only_those_in_the_battle():
    club = skirmish()
    wreck = club.add("Red", NODE, damage="destroyed")
    club.do("Blue", "agree_to_mechops", node=NODE)

    club.do("Red", "set_card", unit=wreck, card=CARD)
    with refused("ruling.31", "stay as they are"):
        club.do("Red", "set_card", unit="A1", card=CARD)


def test_a_damaged_unit_has_half_its_armor_and_a_crippled_one_none():
    club = skirmish(attackers=3)
    club.correct("correct_unit", unit="A2", damage="damaged")
    club.correct("correct_unit", unit="A3", damage="crippled")

    units = [fighter(begin(club), "A1"), fighter(club, "A2"), fighter(club, "A3")]

    assert [(unit["armor"], unit["structure"]) for unit in units] == [(5, 4), (2, 4), (0, 4)]


def test_abilities_are_aspects_that_can_be_tagged():
    club = skirmish()
    abilities = [{"ability": "marksman"}, {"ability": "weapon_specialist", "weapon": "PPC"}]
    club.correct("correct_pilot", pilot="pA1", abilities=abilities)

    shoot(begin(club), "A1", "B1", -4, tags=["Weapon Specialist (PPC)"])

    assert "Marksman" in fighter(club, "A1")["aspects"]
    assert fighter(club, "A1")["operations"] == 0


def test_an_hpg_and_one_tactical_genius_count_for_the_whole_side():
    club = skirmish(attackers=3)
    club.give("Red", "Relay")
    for pilot in ("pA1", "pA2"):
        club.correct("correct_pilot", pilot=pilot, abilities=GENIUS)

    begin(club)

    assert [bonuses(club, unit) for unit in ("A1", "A2", "A3", "B1")] == [4, 4, 4, 0]


def test_tactical_genius_lasts_until_the_last_such_pilot_is_gone():
    club = skirmish(attackers=3)
    for pilot in ("pA1", "pA2"):
        club.correct("correct_pilot", pilot=pilot, abilities=GENIUS)
    begin(club)
    amend(club, "A1", status="fled")
    assert bonuses(club, "A3") == 2

    shoot(club, "B1", "A2", 4, ruin=0)
    while fight(club)["round"] == 1:
        hold(club)

    assert "Tactical Genius" not in club.log().rpartition("Round 2")[2]
    amend(club, "A1", status="fighting")
    assert bonuses(club, "A3") == 2


def test_allies_are_one_side_and_a_mixed_alliance_has_its_penalty():
    club = melee(3, ("Blue", "Gold"), factions=["is", "is", "clan"])
    club.do("Gold", "take_side", node=NODE, ally="Blue")

    begin(club)

    assert [side["seats"] for side in fight(club)["sides"].values()] == [["Red"], ["Blue", "Gold"]]
    assert [(fighter(club, unit)["seat"], bonuses(club, unit)) for unit in ("A1", "B1", "C1")] == [
        ("Red", 0),
        ("Blue", -2),
        ("Gold", -2),
    ]


def test_the_defender_starts_in_the_middle_and_each_attacker_at_their_edge():
    club = begin(melee(5))

    zones = [unit["zone"] for unit in fight(club)["units"].values()]

    assert zones == ["Downtown", "South woods", "East glade", "West glade", "North woods"]


def test_units_of_the_same_name_are_told_apart():
    club = campaign()
    club.add("Blue", NODE, name="Atlas")
    club.attack(club.add("Red", "Northtown", name="Atlas"), club.add("Red", "Northtown", name="Atlas"))

    begin(club)

    assert club.view()["links"][NODE]["units"] == {"Atlas (Blue)": "B1", "Atlas (Red)": "A1", "Atlas (Red) 2": "A2"}


def malformed(order):
    with pytest.raises(wartable.Refused) as caught:
        wartable.new("nachtfalke", TWO).submit("Red", {"type": "in_fight", "node": NODE, "order": order})
    return caught.value.reason


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("attack", "order: expected a table of fields"),
        ({}, "order: the field type is missing"),
        ({"type": "atack"}, "order, type: "),
        ({"type": "attack"}, "order: the field target is missing"),
        ({"type": "attack", "target": 3}, "order, target: expected text"),
        ({"type": "attack", "target": "X", "tags": [{}]}, "order, tags no. 1: the field aspect is missing"),
        ({"type": "attack", "targt": "X"}, "order: there is no field targt"),
        ({"type": "attack", "target": "X", "style": "kick"}, "order, style: "),
    ],
)
def test_a_malformed_order_names_its_field(order, words):
    assert words in malformed(order)
