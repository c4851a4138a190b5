"""Initiative and the two actions."""

import pytest

from tests.games.mechops.helpers import Skirmish, ace, brute, fight, mech, refused, setup, tags


@pytest.mark.parametrize(
    ("skills", "dice", "first"),
    [
        ({}, (5, 4), "Ace"),
        ({}, (4, 5), "Brute"),
        ({"operations": 5}, (4, 5), "Ace"),
        ({"initiative": {"Tactical Genius": 2}}, (4, 5), "Ace"),
        ({"piloting": 4}, (5, 5), "Ace"),
        ({"piloting": 2}, (5, 5), "Brute"),
        ({}, (5, 5, 7, 7, 1, 2), "Brute"),
        ({"operations": 0}, (10, 3, 9), "Ace"),
        ({"operations": 0}, (10, 1, 9), "Brute"),
    ],
)
def test_the_highest_goes_first_then_the_better_pilot_then_a_new_roll(skills, dice, first):
    game = Skirmish(setup(ace(**skills), brute()))

    game.roll(*dice)

    assert game.actor == first


def test_a_typed_d10_explodes_on_every_ten_and_its_zero_is_a_ten():
    game = Skirmish(setup())

    game.roll([10], [0], 10)
    assert game.game.waiting == ["Red"]
    game.roll(2)

    assert "roll 32 + Mech Operations 3 = 35" in game.log
    assert game.game.waiting == ["Blue"]


def test_a_tie_is_rolled_again_only_for_its_own_places():
    game = Skirmish(setup(ace(), brute(), mech("Crow", "Gold")))

    game.roll(2, 2, 3, 8, 9)

    assert game.view["order"] == ["Crow", "Brute", "Ace"]


def test_each_round_is_rolled_anew_with_what_tags_have_left():
    game = Skirmish(setup())
    game.roll(9, 1)
    game.do("block", 0, tags=tags("Grit", "Rain"))
    game.do("hold")

    game.do("hold", 6, 5)

    assert (game.view["round"], game.view["order"]) == (2, ["Brute", "Ace"])


@pytest.mark.parametrize(
    ("order", "dice", "first", "second"),
    [
        ("move", (), {"to": "Lake"}, {"to": "East"}),
        ("maneuver", (0,), {"target": "Brute"}, {"target": "Brute"}),
        ("block", (0,), {}, {}),
        ("systems", (), {"aspect": "Smoke"}, {"aspect": "Radar"}),
    ],
)
def test_a_unit_takes_two_actions_together_which_may_be_alike(order, dice, first, second):
    game = fight()

    game.do(order, *dice, **first)
    assert game.actor == "Ace"
    game.do(order, *dice, **second)

    assert (game.actor, game.view["actions_left"]) == ("Brute", 2)


def test_a_unit_attacks_once_a_round_in_any_style():
    game = fight()
    game.attack(-4)

    for style in ("ranged", "physical"):
        with refused("actions", "already"):
            game.do("attack", target="Brute", style=style)
    game.next_round()
    assert game.attack(0) == 3


def test_actions_that_are_given_up_are_not_saved():
    game = fight()

    game.next_round()

    assert game.view["actions_left"] == 2


def test_only_the_units_own_player_gives_its_orders():
    game = fight(ace(seat="Bo"), brute(), seats={"Red": ["Ann", "Bo"]})

    assert game.game.waiting == ["Bo"]
    for seat in ("Ann", "Blue"):
        assert game.game.choices(seat) == []
        with refused("initiative", "Bo's Ace"):
            game.do("hold", by=seat)


def test_targets_are_on_the_right_side_and_still_in_the_fight():
    game = fight(ace(), brute(), mech("Ally", "Red"), mech("Gone", "Blue"))
    game.correct("Gone", status="fled")

    for order, target in [("attack", "Ally"), ("attack", "Gone"), ("maneuver", "Ace"), ("block", "Brute")]:
        with refused("umpire.targets"):
            game.do(order, target=target)
    with refused("actions", "Did you mean Brute?"):
        game.do("attack", target="Brut")


def test_a_player_with_real_dice_rolls_for_all_their_units_at_once_and_then_for_the_tens():
    game = Skirmish(setup(ace(), mech("Ally", "Red"), brute()) | {"initiative_at_once": True})

    game.game.submit("Red", {"type": "roll", "totals": [10, 4]})
    assert game.view["roll"]["why"] == "Ace's initiative, to add to 10"
    game.roll(2, 7)

    assert game.view["order"] == ["Ace", "Brute", "Ally"]
    assert "Ace's initiative: roll 12 + Mech Operations 3 = 15" in game.log
