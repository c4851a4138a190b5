"""The Block action."""

import pytest

from tests.games.mechops.helpers import ace, brute, fight, mech, tags


@pytest.mark.parametrize(("fate", "block"), [(-4, 4), (-2, 2), (-1, 1), (0, 0), (1, 1), (2, 2), (3, 3)])
@pytest.mark.parametrize("tagged", [0, 1])
def test_a_block_is_the_roll_without_its_sign_and_a_tag_makes_it_stronger(fate, block, tagged):
    game = fight()

    game.do("block", fate, tags=tags("Grit") * tagged)

    assert game["Ace"].block == block + tagged


def test_a_block_can_cover_a_friend_anywhere():
    game = fight(ace(zone="West"), mech("Ally", "Red", zone="East"), brute())

    game.do("block", 2, target="Ally")

    assert (game["Ace"].block, game["Ally"].block) == (0, 2)


@pytest.mark.parametrize(("fate", "damage"), [(0, None), (1, 3)])
def test_a_block_counts_against_the_first_attack_only(fate, damage):
    game = fight(ace(), brute(), mech("Other", "Blue"))
    game.do("block", 2)
    game.until("Brute")

    assert game.attack(fate, "Ace") == damage
    game.until("Other")
    assert game.attack(-1, "Ace") == 3


def test_a_block_lasts_to_the_end_of_the_next_round():
    game = fight()
    game.do("block", 2)

    game.next_round()
    game.until("Brute")
    assert game["Ace"].block == 2
    game.next_round()
    assert game["Ace"].block == 0


@pytest.mark.parametrize(("second", "now", "later"), [(0, 2, 0), (1, 2, 0), (-2, 2, 2), (3, 3, 3)])
def test_the_stronger_block_stands_and_an_equal_one_renews_it(second, now, later):
    game = fight()
    game.do("block", 2)
    game.next_round()

    game.do("block", second)

    assert game["Ace"].block == now
    game.next_round()
    assert game["Ace"].block == later
