"""The lab on the real games."""

import csv

import pytest

import wartable
from wartable.lab.variants import Variant
from wartable.registry import rule_set

GAMES = wartable.games()


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_the_one_that_was_simulated(run, game):
    found = run.json(
        "sim", game, "--games", 1, "--seed", 4, "--bots", "random", "--games-csv", "games.csv", "--save", "a.wartable"
    )
    with open("games.csv", encoding="utf-8-sig") as file, wartable.load("a.wartable") as saved:  # noqa: PTH123
        (row,) = csv.DictReader(file)
        assert (found["failed"], found["unfinished"]) == (0, 0)
        assert (saved.seq, saved.result["reason"]) == (found["orders"], row["reason"])


@pytest.mark.parametrize("game", GAMES)
def test_writing_out_a_setups_tables_changes_no_game(game):
    first, *_, last = Variant.of(game, rule_set(game).shipped_setup("demo")).settings()
    same = {first.path: first.value, last.path: last.value}
    before, after = wartable.simulate(game, games=1, bots="random", compare=same)["variants"]
    assert (before["orders"], before["curves"], before["failed"]) == (after["orders"], after["curves"], 0)
