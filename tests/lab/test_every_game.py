"""The lab on the real games."""

import random

import pytest

import wartable
from wartable.lab.variants import Variant
from wartable.registry import rule_set

GAMES = wartable.games()


@pytest.mark.parametrize("game", GAMES)
def test_a_journal_holds_the_game_that_was_simulated(game):
    seen = []

    def quitter(view, choices):
        seen.append(view)
        if len(seen) % 40 == 0:
            raise RuntimeError("enough")
        return random.choice(choices)

    found = wartable.simulate(game, games=1, seed=4, bots=[quitter])
    last, saved = seen[-1], found.replay()
    assert found["troubles"][0]["cause"].startswith("RuntimeError: enough")
    assert (saved.seq, saved.view(last["seat"])) == (found["orders"], last)


@pytest.mark.parametrize("game", GAMES)
def test_writing_out_a_setups_tables_changes_no_game(game):
    first, *_, last = Variant.of(game, rule_set(game).shipped_setup("demo")).settings()
    same = {first.path: first.value, last.path: last.value}
    before, after = wartable.simulate(game, games=1, bots="random", compare=same)["variants"]
    assert (before["orders"], before["curves"], before["failed"]) == (after["orders"], after["curves"], 0)


@pytest.mark.parametrize("game", [game for game in GAMES if rule_set(game).house_tables])
def test_every_figure_of_a_games_tables_can_be_varied(game):
    rules = rule_set(game)
    titles = {each.path: each.title for each in Variant.of(game, rules.shipped_setup("demo")).settings()}
    for path, figure in rules.house_tables.figures.items():
        assert titles[f"{rules.house_tables.field}.{path}"] == figure.label
