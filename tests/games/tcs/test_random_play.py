"""Whole battles: at random, and one to read."""

import os
from pathlib import Path

import pytest

from tests.games.tcs import chaos
from tests.games.tcs.helpers import battle, piece, rebels, troopers, unit

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


@pytest.mark.parametrize("seed", range(16))
def test_nothing_breaks_under_random_orders_and_corrections(seed):
    assert chaos.play(seed)


def test_a_short_battle_reads_as_its_transcript():
    """After a change that is meant, set UPDATE_TRANSCRIPTS=1 to write the file anew, and read the difference."""
    ships = unit("Red", "Red One", "X-Wing", 22, 3), unit("Blue", "Onyx", "TIE Fighter", 22, 30)
    game = battle(rebels(), troopers(gap=9), *ships, terrain=[piece("woods", 16, 14, 20, 17)], turn_limit=1)

    game.dial("Red One", speed=2)
    game.dial("Onyx", speed=2)
    game.do("move", unit="Rebels", x=20, y=14)
    game.do("hunker_down")
    game.act("Troopers", "deploy_turret")
    game.do("fly", unit="Onyx")
    game.do("focus")
    game.do("fly", unit="Red One", altitude="low")
    game.do("target_lock", target="Troopers")
    game.attack("Red One", "Troopers", 2)
    game.do("use_lock", 8, 6, 7, 9, 10, 12, spend=True)
    game.do("choose_casualty", 5, 6, role="commander")
    game.do("devotion", 11, use=True)
    game.attack("Onyx", "Red One", 10, 4, focus=True)
    game.attack("Rebels", "Troopers", 5, 2, 6, 8, 4, weapon="Grenade Launcher")
    game.attack("Troopers", "Rebels", 11, 7, 7, 4, 11, 5, weapon="WEB turret")

    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text(game.log + "\n", encoding="utf-8")
    assert game.log.splitlines() == TRANSCRIPT.read_text(encoding="utf-8").splitlines()
