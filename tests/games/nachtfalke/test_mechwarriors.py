"""Ratings, healing, crews and special piloting abilities."""

import pytest

from tests.games.nachtfalke.helpers import campaign, refused
from wartable_games.nachtfalke.rules import RULES


@pytest.fixture
def club():
    """Red's pilot pA1 sits in the 'Mech A1."""
    club = campaign()
    club.add("Red", "Redfort")
    return club


@pytest.mark.parametrize(
    ("rating", "skills", "wp"),
    [
        *(("ultra_green", "7/6", 0), ("green", "6/5", 30), ("regular", "5/4", 60)),
        *(("veteran", "4/3", 120), ("elite", "3/2", 200), ("ultra_elite", "2/1", 400)),
    ],
)
def test_a_pilots_full_cost_is_added_to_the_units(club, rating, skills, wp):
    assert club.cost("Red", "buy", kind="mech", tons=50, rating=rating) == 100 + wp
    assert skills in club.log().splitlines()[-1]


def test_training_costs_the_difference_once_a_turn_up_to_ultra_elite(club):
    for turn, wp in enumerate([30, 30, 60, 80], 1):
        assert club.cost("Red", "train", pilot="pA1") == wp
        with refused("ruling.25"):
            club.do("Red", "train", pilot="pA1")
        club.start("allocation", turn + 1)

    assert club.cost("Red", "train", pilot="pA1") == 200
    with refused("mechwarriors", "no further"):
        club.do("Red", "train", pilot="pA1")


@pytest.mark.parametrize(("nodes", "wp"), [([], 10), (["Farm"], 5)])
def test_healing_costs_10_wp_a_wound_or_5_with_a_produce_field(club, nodes, wp):
    club.give("Red", *nodes)
    club.correct("correct_pilot", pilot="pA1", wounds=3)

    assert club.cost("Red", "heal", pilot="pA1", wounds=1) == wp
    assert club.cost("Red", "heal", pilot="pA1") == 2 * wp
    with refused("mechwarriors", "0 wounds"):
        club.do("Red", "heal", pilot="pA1")


def test_nobody_trains_another_players_pilot(club):
    with refused("mechwarriors"):
        club.do("Blue", "train", pilot="pA1")


def test_a_spare_pilot_takes_an_empty_unit_of_their_own_kind(club):
    """Ruling 24."""
    mech, tank = club.add("Red", "Redfort"), club.add("Red", "Redfort", "vehicle")
    club.do("Red", "dismount", unit="A1")
    with refused("ruling.24", "has a pilot"):
        club.do("Red", "crew", unit=mech, pilot="pA1")
    club.do("Red", "dismount", unit=mech)
    club.do("Red", "dismount", unit=tank)

    with refused("ruling.24", "can't take"):
        club.do("Red", "crew", unit=tank, pilot="pA1")
    club.do("Red", "crew", unit=mech, pilot="pA1")

    assert (club.pilot(mech)["id"], club.spares("Red")) == ("pA1", ["pA2", "pA3"])


@pytest.mark.parametrize(("rating", "wp"), [("ultra_green", 0), ("veteran", 120)])
def test_an_empty_unit_can_get_a_new_pilot(club, rating, wp):
    club.do("Red", "dismount", unit="A1")

    assert club.cost("Red", "crew", unit="A1", rating=rating) == wp
    assert club.pilot("A1")["rating"] == rating


# ability, WP, the figures of its effect, type
ABILITIES = [
    ("acrobat", 10, "1-4", "Piloting"),
    ("brawler", 20, "-1, +2 and +5", "Gunnery"),
    ("cool_hand", 30, "2 less heat", "Other"),
    ("dodge", 20, "+2", "Piloting, Melee"),
    ("maneuvering_ace", 30, "2 MP", "Piloting"),
    ("marksman", 50, "-1", "Gunnery"),
    ("melee_specialist", 40, "-1", "Melee"),
    ("sharpshooter", 60, "+1, +2 and +3", "Gunnery"),
    ("speed_demon", 30, "2 MP", "Piloting"),
    ("tactical_genius", 40, "adds 2", "Command"),
    ("toughness", 30, "-2", "Other"),
    ("weapon_specialist", 60, "-2", "Gunnery"),
]


@pytest.mark.parametrize(("ability", "wp", "figures", "kind"), ABILITIES)
def test_each_ability_has_its_cost_effect_and_type(club, ability, wp, figures, kind):
    weapon = "PPC" if ability == "weapon_specialist" else None
    effects = {name: effect for name, _, effect in RULES.rule_tables_with(())["nachtfalke.abilities"][0].rows}
    effect = effects[ability.replace("_", " ").title()]

    assert club.cost("Red", "buy_ability", pilot="pA1", ability=ability, weapon=weapon) == wp
    assert figures in effect
    assert effect.endswith(f"({kind})")


def test_a_pilot_has_two_different_abilities_and_can_give_one_up(club):
    club.do("Red", "buy_ability", pilot="pA1", ability="dodge")
    with refused("ruling.25"):
        club.do("Red", "buy_ability", pilot="pA1", ability="dodge")
    club.do("Red", "buy_ability", pilot="pA1", ability="brawler")
    with refused("abilities", "2 abilities at most"):
        club.do("Red", "buy_ability", pilot="pA1", ability="acrobat")

    assert club.cost("Red", "drop_ability", pilot="pA1", ability="dodge") == 0
    club.do("Red", "buy_ability", pilot="pA1", ability="acrobat")


def test_a_weapon_specialist_names_a_weapon_and_may_add_another(club):
    specialist = {"pilot": "pA1", "ability": "weapon_specialist"}

    with refused("abilities", "names a weapon"):
        club.do("Red", "buy_ability", **specialist)
    club.do("Red", "buy_ability", **specialist, weapon="PPC")
    with refused("ruling.25"):
        club.do("Red", "buy_ability", **specialist, weapon="ppc")
    club.do("Red", "buy_ability", **specialist, weapon="AC/20")
