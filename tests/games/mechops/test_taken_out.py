"""The Taken Out table."""

import pytest

from tests.games.mechops.helpers import GUN, ace, brute, fight, mech, tags

TABLE = [
    (4, "pilot_killed", "pilot_killed"),
    (3, "pilot_wounded", "pilot_severely_wounded"),
    (2, "gyro_damaged", "gyro_destroyed"),
    (1, "engine_damaged", "engine_destroyed"),
    (0, "heavily_damaged", "heavily_damaged"),
]


def frail(*others):
    return fight(ace(), brute(card={"armor": 1, "structure": 2}), *others)


@pytest.mark.parametrize(("fate", "plain", "worse"), TABLE)
@pytest.mark.parametrize("sign", [1, -1])
def test_each_row_with_and_without_a_weapon_tagged_to_hit_or_for_damage(fate, plain, worse, sign):
    game = frail()

    for to_hit, for_damage, expected in [
        ([], [], plain),
        (["Grit"], ["Rain"], plain),
        ([GUN], [], worse),
        ([], [GUN], worse),
    ]:
        with game.trying():
            game.do("attack", 0, target="Brute", tags=tags(*to_hit))
            game.do("deal", tags=tags(*for_damage))
            assert game.game.waiting == ["Blue"]
            game.roll(sign * fate)
            assert (game["Brute"].status, game["Brute"].structure, game["Brute"].ruin) == ("taken_out", 0, expected)


def test_a_weapon_tagged_in_an_earlier_action_does_not_count():
    game = frail()
    game.do("block", 0, tags=tags(GUN))

    game.do("attack", 0, target="Brute")
    game.do("deal", 2)

    assert game["Brute"].ruin == "gyro_damaged"


def test_a_weapon_can_still_be_tagged_after_a_critical_hit():
    game = fight()

    game.do("attack", 4, target="Brute")
    game.do("deal", 2, tags=tags(GUN))

    assert game["Brute"].ruin == "gyro_destroyed"


@pytest.mark.parametrize(("operations", "tagged"), [(0, []), (3, [GUN])])
def test_a_critical_hit_goes_straight_to_the_table_if_no_tag_could_matter(operations, tagged):
    game = fight(ace(operations=operations), brute())

    game.do("attack", 4, 0, target="Brute", tags=tags(*tagged))

    assert game["Brute"].status == "taken_out"


def test_a_unit_that_is_taken_out_loses_its_turn_and_rolls_no_more_initiative():
    game = frail(mech("Other", "Blue"))

    game.attack(0)
    game.do("hold")

    assert game.actor == "Other"
    game.next_round()
    assert game.view["order"] == ["Ace", "Other"]
