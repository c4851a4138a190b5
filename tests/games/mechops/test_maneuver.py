"""The Maneuver action. Ace and Brute are alike, so a Fate roll of +1 just reaches the target value."""

import pytest

from tests.games.mechops.helpers import ace, brute, fight, mech, tags

NOTHING, OUTMANEUVERED, FLANKED, BOTH = (False, False), (True, False), (False, True), (True, True)


def marks(game, name="Brute"):
    return bool(game[name].outmaneuvered_by), game[name].flanked


def maneuver(game, fate, **fields):
    game.do("maneuver", fate, target="Brute", **fields)
    return marks(game)


@pytest.mark.parametrize(
    ("margin", "result"), [(-1, NOTHING), (0, OUTMANEUVERED), (2, OUTMANEUVERED), (3, FLANKED), (4, BOTH), (6, BOTH)]
)
def test_piloting_speed_and_fate_against_piloting_speed_and_one_at_any_range(margin, result):
    game = fight(ace(piloting=5, card={"walk": 7}, zone="West"), brute(piloting=4, card={"walk": 5}, zone="East"))

    assert maneuver(game, (4 + 5 + 1) + margin - (5 + 7)) == result


def test_jumping_adds_one_and_costs_no_tag():
    game = fight(ace(card={"jump": True}), brute())

    assert maneuver(game, -1, jump=True) == NOTHING
    assert maneuver(game, 0, jump=True) == OUTMANEUVERED
    assert game["Ace"].operations == 3


def test_each_tag_adds_one():
    assert maneuver(fight(), 2, tags=tags("Grit", "Rain")) == FLANKED


def test_being_flanked_now_and_last_round_costs_just_one():
    game = fight()
    game.correct("Ace", flanked=True)

    assert maneuver(game, 1) == NOTHING
    game.next_round()
    assert maneuver(game, 1) == NOTHING
    assert maneuver(game, 2) == OUTMANEUVERED


def test_flanked_last_turn_costs_one_for_one_round():
    game = fight()
    game.until("Brute")
    game.do("maneuver", 4, target="Ace")
    game.attack(-4, "Ace")

    assert (game.view["round"], game["Ace"].flanked) == (2, False)
    assert maneuver(game, 1) == NOTHING
    game.next_round()
    assert maneuver(game, 1) == OUTMANEUVERED


@pytest.mark.parametrize(("margin", "still"), [(2, True), (3, False), (4, False)])
def test_winning_by_three_clears_ones_own_flanked(margin, still):
    game = fight(ace(piloting=5), brute())
    game.correct("Ace", flanked=True)

    maneuver(game, margin)

    assert game["Ace"].flanked is still


@pytest.mark.parametrize(("margin", "result"), [(-1, OUTMANEUVERED), (0, FLANKED), (2, FLANKED), (3, BOTH), (4, BOTH)])
@pytest.mark.parametrize("side", ["Red", "Gold"])
def test_a_second_unit_trades_outmaneuvered_for_flanked_on_a_narrow_win(margin, result, side):
    game = fight(ace(), mech("Second", side, piloting=4), brute())
    maneuver(game, 1)
    game.until("Second")

    assert maneuver(game, margin) == result


def test_a_narrow_win_as_second_unit_does_not_clear_ones_own_flanked():
    game = fight(ace(), mech("Second", "Red"), brute())
    game.correct("Brute", outmaneuvered_by="Second")
    game.correct("Ace", flanked=True)

    assert maneuver(game, 2) == FLANKED
    assert game["Ace"].flanked


def test_a_unit_is_not_its_own_second_unit_and_time_clears_nothing():
    game = fight()
    maneuver(game, 1)

    assert maneuver(game, 1) == OUTMANEUVERED
    game.next_round()
    assert maneuver(game, 4) == BOTH
    game.next_round()
    game.next_round()
    assert marks(game) == BOTH
