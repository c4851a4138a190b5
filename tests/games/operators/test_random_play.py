"""Whole missions: at random, and one to read."""

import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.games.operators import chaos
from tests.games.operators.helpers import Game, blue, confrontation, piece, red, setup
from wartable_games.operators.rules import RULES

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


@pytest.mark.parametrize("seed", range(18))
def test_nothing_breaks_under_random_orders_and_corrections(seed):
    assert chaos.play(seed)


def test_a_short_raid_reads_as_its_transcript():
    """After a change that is meant, set UPDATE_TRANSCRIPTS=1 to write the file anew, and read the difference."""
    forces = red("Ann", mp=12), red("Sarge", leader=True, mp=10), blue("Bob", wounds=2), blue("Bea")
    raid = setup(*forces, scenario="smash_and_grab", terrain=[piece("woods", 26, 22, 32, 26)])
    game = Game(raid | {"attacker": None}, 7, 3, 2)
    game.do("place_holding_area", 3, x=24)
    game.do("deploy", model="Bob", x=28, y=24.5)
    game.do("deploy", model="Bea", x=20, y=24.5)
    game.do("deploy", model="Sarge", x=26, y=5.5)
    game.do("deploy_the_rest", 4, 4, 9, 2)

    game.do("name_first", model="Bob")
    game.end("Bob")
    game.move("Sarge", 26, 15.5)
    game.attack("Bea", "Sarge", 3, 2)
    game.end("Bea")
    game.move("Ann", 24, 14.5)
    game.attack("Ann", "Bob", 5, 8)

    game.move("Ann", 23.5, 24)
    game.end("Ann")
    game.move("Bea", 22.5, 24)
    game.attack("Bea", "Ann", 7, weapon="Knife")
    game.end("Bea")
    game.attack("Sarge", "Bea", 2, 4, 9)
    game.attack("Sarge", "Bob", 10)
    game.hold()

    game.attack("Ann", "Bob", 1, 6)
    for _ in range(3):
        game.hold()
        game.do("run_for_it")

    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text(game.log + "\n", encoding="utf-8")
    assert game.log.splitlines() == TRANSCRIPT.read_text(encoding="utf-8").splitlines()


def test_a_random_choice_is_any_of_the_choices_and_all_are_as_likely():
    game = confrontation(red("Ann", 24, 10), red("Abe", 4, 2, weapons=[]), blue("Bob", 20, 18), blue("Bea", 28, 18))
    choices = [str(order) for order in RULES.choices(game.state, "Red")]
    chance = Random(1)

    drawn = Counter(str(RULES.any_choice(game.state, "Red", chance.random)) for _ in range(100 * len(choices)))

    assert drawn.keys() == {*choices}
    assert 65 < min(drawn.values()) <= max(drawn.values()) < 135
