"""Ending the game, and ruling 29."""

import pytest

from tests.games.nachtfalke.helpers import campaign, melee, refused, skirmish


@pytest.mark.parametrize(("players", "votes"), [(2, 2), (3, 2), (4, 3), (5, 3), (6, 4)])
def test_the_game_ends_when_fewer_than_half_wish_to_continue(players, votes):
    club = campaign(*["is"] * players)
    club.give("Red", "Ford")

    for seat in club.seats[:votes]:
        assert club.game.result is None
        club.do(seat, "wish_to_stop")

    assert club.game.result["winners"] == ["Red"]
    with refused("referee.orders", "over"):
        club.do("Red", "done")


def test_a_vote_can_be_taken_back():
    club = campaign()
    club.do("Red", "wish_to_stop")

    club.do("Red", "wish_to_stop", stop=False)
    club.do("Blue", "wish_to_stop")

    assert club.game.result is None


def test_the_only_player_with_units_wins_at_the_end_of_the_turn_if_no_other_has_a_base():
    club = campaign()
    club.add("Red", "Bluefort")
    club.add("Blue", "Farm", damage="destroyed")
    club.give("Blue", "Farm", "Mine", "Works", "Ford")
    assert club.game.result is None

    club.finish("allocation")

    assert club.game.result["winners"] == ["Red"]


@pytest.mark.parametrize("left", ["a base", "a unit"])
def test_a_base_or_a_unit_keeps_a_player_in(left):
    club = campaign()
    club.add("Red", "Redfort")
    if left == "a unit":
        club.add("Blue", "Farm", "battle_armor")
        club.give("Red", "Bluefort")

    club.finish("allocation")

    assert club.game.result is None


@pytest.mark.parametrize(
    ("red", "blue", "red_wp", "winners"),
    [
        (["Ford", "Pass"], ["Goldfort"], 0, ["Red"]),
        (["Farm"], ["Northtown"], 5000, ["Blue"]),
        ([], [], 1071, ["Red"]),
        ([], [], 1069, ["Blue"]),
        ([], [], 1070, ["Red", "Blue"]),
    ],
)
def test_at_the_turn_limit_nodes_decide_then_taxes_then_worth(red, blue, red_wp, winners):
    """Blue is worth 1070 WP: 1000, and a damaged 'Mech that sells for 70."""
    club = campaign(turn=3, turn_limit=3)
    club.give("Red", *red)
    club.give("Blue", *blue)
    club.fund("Red", red_wp)
    club.add("Blue", "Bluefort", damage="damaged")

    club.finish("allocation")

    assert club.game.result["winners"] == winners


def test_a_player_who_resigns_leaves_no_units_neutral_nodes_and_no_prisoners():
    club = skirmish("is", "is", "is")
    club.fight("Blue", {"A1": {"pilot": "captured"}})

    club.do("Blue", "resign")

    assert (club.view()["units"], club.owner("Nifleheim"), club.owner("Bluefort")) == ({}, None, None)
    assert (club.spares("Red"), club.waiting) == (["pA1"], ["Red", "Gold"])
    with refused("ruling.29"):
        club.do("Blue", "wish_to_stop")


def test_the_last_player_left_wins_at_once():
    club = skirmish()

    club.do("Red", "resign")

    assert club.game.result["winners"] == ["Blue"]


def test_a_battle_goes_on_without_a_player_who_resigns():
    club = melee(3)

    club.do("Red", "resign")

    assert club.sides() == [("Blue", None), ("Gold", "east")]


def test_the_beaten_stay_if_the_winner_resigns_before_they_have_fallen_back():
    club = melee(3)
    club.fight("Blue")

    club.do("Blue", "resign")

    assert (club.phase, club.unit("A1")["node"]) == ("allocation", "Nifleheim")


def test_the_beaten_still_fall_back_from_the_ally_of_a_winner_who_resigns():
    club = melee(3, ("Blue", "Gold"))
    club.do("Gold", "take_side", node="Nifleheim", ally="Blue")
    club.fight("Blue")

    club.do("Blue", "resign")

    assert (club.phase, club.waiting) == ("combat", ["Red"])
