"""Several threads or programs on one file, and programs that die."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.referee.playing import do, everything, start, view
from wartable.referee.referee import Referee

ITEMS = [f"item {number}" for number in range(25)]
OPENING = """
import os, sys
from pathlib import Path
from tests.referee.playing import BAZAAR, GROUP, Referee, do
from wartable.registry import installed
installed(GROUP)["bazaar"] = BAZAAR
game = Referee.open(Path(sys.argv[1]))
"""


def program(code, *arguments):
    command = [sys.executable, "-c", OPENING + code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@pytest.mark.parametrize("shared", [True, False], ids=["one referee", "one each"])
def test_threads_lose_no_order(path, shared):
    game = start().save_as(path)

    def shop(seat):
        own = game if shared else Referee.open(path)
        rows = []
        for item in ITEMS:
            rows.append(do(own, seat, "buy", item=item))
            assert item in view(own)["goods"][seat]
        return rows

    with ThreadPoolExecutor(3) as pool:
        rows = [row for each in pool.map(shop, game.seats) for row in each]

    assert sorted(rows) == list(range(1, 76))
    assert view(game)["goods"] == dict.fromkeys(game.seats, ITEMS)


def test_a_double_tap_on_two_connections_acts_once(path):
    game = start().save_as(path)

    def tap(_):
        return Referee.open(path).submit("Ann", {"type": "buy", "item": "figs"}, key="tap")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(tap, range(8))) == {1}
    assert game.journal.seq == 1


def test_programs_lose_no_order(path):
    game = start().save_as(path)
    code = f"print(flush=True); input()\nfor item in {ITEMS}: do(game, sys.argv[2], 'buy', item=item)"
    with program(code, path, "Ann") as ann, program(code, path, "Bob") as bob:
        for each in (ann, bob):
            each.stdout.readline()
        for each in (ann, bob):
            each.stdin.write(b"go\n")
            each.stdin.flush()

    assert view(game)["goods"] == {"Ann": ITEMS, "Bob": ITEMS, "Cy": []}
    assert game.verify() == 51


def test_dying_while_saving_loses_only_the_unanswered_order(path):
    start().save_as(path).close()
    code = """
do(game, "Ann", "buy", item="figs")
with game.journal.database.transaction(write=True) as sql:
    sql.execute("PRAGMA cache_size = 1")  # so that the half-done work reaches the file
    for _ in range(100):
        do(game, "Bob", "buy", item="salt")
    os._exit(9)
"""
    with program(code, path) as dying:
        assert dying.wait() == 9
    assert path.with_name(f"{path.name}-journal").exists()

    game = Referee.open(path)
    assert view(game)["goods"] == {"Ann": ["figs"], "Bob": [], "Cy": []}
    assert game.verify() == 2


def test_a_copy_of_an_open_file_is_the_whole_game(path, tmp_path):
    game = start().save_as(path)
    do(game, "Ann", "gamble")

    assert everything(Referee.open(shutil.copy(path, tmp_path / "copy"))) == everything(game)
