import random
import sys
from pathlib import Path

import pytest

import wartable
from tests.installed import case
from wartable import WartableError, simulate


class Gambler:
    def decide(self, view, choices):
        return random.choice(choices)


@pytest.mark.parametrize("game_id", [case("mechops"), case("tcs")])
def test_a_bot_gets_what_the_library_gives_a_player(game_id):
    asked = []

    def first_choice(view, choices):
        asked.append((view, choices))
        return choices[0]

    simulate(game_id, games=1, bots=[first_choice], limit=25)
    game = wartable.new(game_id, seed=0)
    for view, choices in asked:
        assert (view, choices) == (game.view(view["seat"]), game.choices(view["seat"]))
        game.submit(view["seat"], choices[0])
    assert len(asked) == 25


def test_a_bot_that_uses_the_random_module_plays_the_same_games_again():
    before = random.getstate()
    first = simulate("darts", games=30, bots=[Gambler])
    assert random.getstate() == before
    random.random()
    assert simulate("darts", games=30, bots=[Gambler()])["curves"] == first["curves"]
    assert first["wins_by_bot"] == {"Gambler": 30}


def test_a_bots_bad_answer_fails_its_game_and_not_the_run():
    found = simulate("darts", games=2, bots=[lambda view, choices: {"type": "thrown"}])
    assert found["failed"] == 2
    assert "There is no order 'thrown'" in found["troubles"][0]["cause"]


def test_the_command_line_finds_a_bot_in_the_working_directory(run, monkeypatch):
    monkeypatch.setattr("sys.path", [entry for entry in sys.path if entry])
    Path("my_darts.py").write_text("def wide(view, choices):\n    return choices[1]\n")
    found = run.json("sim", "darts", "--games", 4, "--bots", "my_darts:wide, heuristic")
    assert found["wins_by_bot"] == {"my_darts:wide": 0, "heuristic": 4}


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"bots": [object()]}, "has no decide"),
        ({"bots": []}, "at least one bot"),
        ({"bots": [lambda view, choices: None], "jobs": 2}, "can't be sent to other processes"),
        ({"games": 2.5}, "whole number"),
        ({"sweep": "goal=1..3"}, "a path and a list"),
        ({"compare": "goal=2"}, "dict of values"),
    ],
)
def test_the_library_explains_bad_arguments(asked, complaint):
    with pytest.raises(WartableError, match=complaint):
        simulate("darts", **asked)
