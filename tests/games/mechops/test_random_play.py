"""Whole fights: at random, by rote, and one to read."""

import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.chaos import set_up
from tests.games.mechops import chaos
from tests.games.mechops.helpers import GUN, ORGANISER, Skirmish, ace, brute, mech, setup, tags
from wartable.engine.dice import SeededRoller, no_dice
from wartable.engine.state import copied
from wartable.engine.table import QuietTable, Table
from wartable_games.mechops.rules import RULES

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


def test_nothing_breaks_under_random_orders_concessions_and_corrections():
    done = sum(map(chaos.play, range(20)), Counter())

    assert set(done) == set(RULES.order_types)


@pytest.mark.parametrize("seed", range(3))
def test_an_order_leaves_nothing_that_needs_no_decision(seed):
    rng, table = Random(seed), QuietTable(SeededRoller(seed))
    state = set_up(RULES, chaos.random_setup(rng))
    RULES.advance(state, table)

    while not state.result:
        again = copied(state)
        RULES.advance(again, Table(no_dice))
        assert again == state
        (seat,) = RULES.waiting(state)
        RULES.play(state, seat, RULES.any_choice(state, seat, rng.random), table)


@pytest.mark.parametrize("place", [0, -1], ids=["first", "last"])
def test_always_taking_the_same_choice_ends_the_game(place):
    game = wartable.new("mechops", seed=1)

    while not game.result:
        assert game.seq < 2000
        (seat,) = game.waiting
        game.submit(seat, game.choices(seat)[place])


def test_a_short_fight_reads_as_its_transcript():
    """After a change that is meant, set UPDATE_TRANSCRIPTS=1 to write the file anew, and read the difference."""
    jumper = ace(card={"walk": 6, "jump": True}, zone="West")
    game = Skirmish(setup(jumper, mech("Ally", "Red", zone="Woods"), brute(card={"walk": 3}, zone="Lake")))

    game.roll(10, 2, 6, 4)
    game.do("move", to="Hill")
    game.do("maneuver", -1, target="Brute")
    game.do("maneuver", 1, target="Brute")
    game.do("attack", 1, target="Brute", tags=[{"aspect": GUN, "line": "Right between the shoulders."}])
    game.do("deal", 5, give_up=1)
    game.do("stand_up")
    game.do("block", -2)

    game.roll(5, 4, 7)
    game.do("attack", 3, target="Ace", tags=tags("Rain"))
    game.do("strike_tag", by=ORGANISER, number=2, note="Rain doesn't aim")
    game.do("deal")
    game.do("move", to="Hill")
    game.do("move", to="Lake", jump=True)
    game.do("attack", 1, target="Brute", style="death_from_above")
    game.do("systems", aspect="Target Lock")
    game.do("attack", 4, target="Brute")
    game.do("deal", -2, tags=tags(GUN))

    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text(game.log + "\n", encoding="utf-8")
    assert game.log.splitlines() == TRANSCRIPT.read_text(encoding="utf-8").splitlines()
