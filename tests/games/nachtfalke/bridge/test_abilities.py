"""What each special ability does in a linked fight: ruling 35. Tactical Genius is in test_going_in.py."""

import pytest

from tests.games.nachtfalke.bridge.helpers import (
    CARD,
    act,
    amend,
    begin,
    fight,
    fighter,
    filed,
    name_of,
    shoot,
    turn_of,
)
from tests.games.nachtfalke.helpers import skirmish


def linked(*abilities, pilot="pA1"):
    club = skirmish()
    talents = [each if isinstance(each, dict) else {"ability": each} for each in abilities]
    if talents:
        club.correct("correct_pilot", pilot=pilot, abilities=talents)
    begin(club)
    amend(club, "A1", zone=fighter(club, "B1")["zone"])
    return club


def specialist(weapon):
    return {"ability": "weapon_specialist", "weapon": weapon}


@pytest.mark.parametrize(
    ("abilities", "fields", "to_hit", "damage"),
    [
        (["brawler"], {}, {"Brawler": 1}, {}),
        (["sharpshooter"], {}, {"Sharpshooter": -1}, {}),
        (["marksman"], {}, {"Marksman": 1}, {}),
        (["marksman"], {"marksman": False}, {}, {}),
        ([specialist("PPC")], {}, {"Weapon Specialist": 1}, {}),
        ([specialist("PPC"), specialist("AC/5")], {}, {"Weapon Specialist": 1}, {"Weapon Specialist": 1}),
        (["brawler", specialist("PPC")], {"style": "physical"}, {}, {}),
        (["melee_specialist"], {}, {}, {}),
        (["melee_specialist"], {"style": "physical"}, {"Melee Specialist": 1}, {}),
        (["melee_specialist"], {"style": "physical", "melee_specialist": "damage"}, {}, {"Melee Specialist": 1}),
    ],
)
def test_an_attack_has_labelled_modifiers(abilities, fields, to_hit, damage):
    club = linked(*abilities)

    act(club, turn_of(club, "A1"), "attack", 2, target=name_of(club, "B1"), **fields)

    shot = fight(club)["hit"]["shot"]
    beyond_the_base = [{each["label"]: each["value"] for each in shot[part][1:]} for part in ("to_hit", "damage")]
    assert beyond_the_base == [to_hit, damage]


def test_dodge_counts_against_a_physical_attack():
    club = linked("dodge", pilot="pB1")

    act(club, turn_of(club, "A1"), "attack", 2, target=name_of(club, "B1"), style="physical")

    assert {"label": "Dodge", "value": -1} in fight(club)["hit"]["shot"]["to_hit"]


def test_cool_hand_is_one_more_tag():
    assert fighter(linked("cool_hand"), "A1")["operations"] == fighter(linked(), "A1")["operations"] + 1


def test_a_maneuvering_ace_wins_a_maneuver_that_would_fail_by_one():
    for abilities, succeeds in (([], False), (["maneuvering_ace"], True)):
        club = linked(*abilities)
        act(club, turn_of(club, "A1"), "maneuver", 0, target=name_of(club, "B1"))

        assert bool(fighter(club, "B1")["outmaneuvered_by"]) is succeeds


@pytest.mark.parametrize(("ability", "rolls"), [("speed_demon", []), ("acrobat", [4])])
def test_half_a_zone_more(ability, rolls):
    club = skirmish()
    club.correct("correct_pilot", pilot="pA1", abilities=[{"ability": ability}])
    club.submit("Red", "set_card", unit="A1", card=CARD | {"jump": True})
    start = fighter(begin(club), "A1")["zone"]
    far = next(zone for zone, away in fight(club)["zones"][start]["distance"].items() if away == 2)

    act(club, turn_of(club, "A1"), "move", *rolls, to=far, jump=True, **{ability: True})

    assert (fighter(club, "A1")["zone"], fighter(club, "A1")["heading"]) == (fighter(club, "B1")["zone"], far)


@pytest.mark.parametrize(("ruin", "fate"), [(3, "fine"), (0, "fine"), (4, "killed")])
def test_toughness_takes_off_a_wound_but_saves_no_life(ruin, fate):
    club = linked("toughness", pilot="pB1")
    amend(club, "A1", zone=fight(club)["sides"][fighter(club, "A1")["side"]]["home"])

    shoot(club, "A1", "B1", 4, ruin=ruin)

    reported = filed(club)["units"]["B1"]
    assert (reported.get("wounds", 0), reported.get("pilot", "fine")) == (0, fate)
