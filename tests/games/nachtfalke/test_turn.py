"""The turn sequence, resources, and doing without a base."""

import pytest

from tests.games.nachtfalke.helpers import campaign, muster, refused


def test_resources_are_2d10_times_10_plus_taxes():
    club = muster()
    club.do("Red", "done")
    club.submit("Blue", "done")

    club.roll(13, 20)
    club.roll_as_usual()

    assert (club.wp("Red"), club.wp("Blue")) == (200 + 130 + 20, 200 + 200 + 20)


@pytest.mark.parametrize(
    ("node", "tax"),
    [
        *(("Northtown", 5), ("Nifleheim", 10), ("Works", 10), ("Goldfort", 20), ("Farm", 3)),
        *(("Mine", 10), ("Ford", 0), ("Pass", 0), ("Relay", 5)),
    ],
)
def test_each_node_pays_its_tax(node, tax):
    club = campaign(wp=0)
    club.give("Red", node)

    club.start("resources")

    assert club.wp("Red") - club.wp("Blue") == tax


def test_the_four_phases_follow_in_order():
    club = campaign()
    club.add("Red", "Redfort")

    club.finish("allocation")
    club.finish("movement")

    headings = [line["text"] for line in club.game.log() if line["topic"] == "heading"]
    assert headings[-4:] == ["Turn 2: Resources", "Turn 2: Movement", "Turn 2: Combat", "Turn 2: Allocation"]


def test_an_order_belongs_to_its_phase():
    club = campaign()
    mech = club.add("Red", "Redfort")

    with refused("turn"):
        club.do("Red", "move", unit=mech, to="Northtown")
    club.start("movement")
    with refused("turn"):
        club.do("Red", "buy", kind="battle_armor")
    with refused("turn"):
        club.do("Red", "done")


def test_players_allocate_at_the_same_time_until_each_is_done():
    """Ruling 21."""
    club = campaign()
    assert club.waiting == ["Red", "Blue"]

    club.do("Blue", "done")
    club.do("Red", "buy", kind="battle_armor")

    with refused("ruling.21"):
        club.do("Blue", "buy", kind="battle_armor")


def test_a_player_with_nothing_left_sits_out_allocation():
    club = campaign("is", "is", "is")
    club.give(None, "Goldfort")

    club.start("allocation")

    assert club.waiting == ["Red", "Blue"]


@pytest.fixture
def baseless():
    club = campaign()
    club.add("Red", "Northtown", damage="damaged")
    club.give("Red", "Northtown")
    club.give(None, "Redfort")
    return club


def test_without_a_base_only_taxes_come_in(baseless):
    baseless.start("resources")

    assert baseless.wp("Red") == 1000 + 5


def test_without_a_base_there_are_no_new_units_or_abilities(baseless):
    with refused("losing_a_base"):
        baseless.do("Red", "buy", kind="battle_armor")
    with refused("losing_a_base"):
        baseless.do("Red", "buy_ability", pilot="pA1", ability="dodge")


def test_without_a_base_pilots_still_train_and_heal(baseless):
    baseless.correct("correct_pilot", pilot="pA1", wounds=1)

    assert baseless.cost("Red", "train", pilot="pA1") == 30
    assert baseless.cost("Red", "heal", pilot="pA1") == 10


def test_without_a_base_only_recruits_can_be_hired(baseless):
    baseless.do("Red", "dismount", unit="A1")

    with refused("losing_a_base"):
        baseless.do("Red", "crew", unit="A1", rating="green")
    assert baseless.cost("Red", "crew", unit="A1") == 0


@pytest.mark.parametrize("node", ["Mine", "Nifleheim"])
def test_without_a_base_repairs_need_a_mine_or_a_large_city(baseless, node):
    with refused("ruling.22"):
        baseless.do("Red", "repair", unit="A1")

    baseless.give("Red", node)
    baseless.do("Red", "repair", unit="A1")

    assert baseless.unit("A1")["damage"] == "none"


def test_any_other_base_restores_everything(baseless):
    baseless.give("Red", "Goldfort")

    baseless.do("Red", "buy", kind="battle_armor")
    baseless.start("resources")

    assert baseless.wp("Red") == 1000 - 10 + 20 + 25
