"""Who beats whom?"""

from pathlib import Path

import pytest

import wartable


def misses(view, choices):
    return {"type": "throw", "wide": True}


def aims(view, choices):
    return {"type": "throw"}


def table(*names, **options):
    return {"players": [{"name": name, "needs": 1} for name in names], "options": options}


def test_swapping_seats_cancels_the_first_players_edge():
    """Every aimed dart hits, so the first to aim wins."""
    found = wartable.tournament("darts", table("Ann", "Bob"), bots=[misses, "heuristic", aims], games=40)
    scores = {(one, other): score["value"] for one, row in found["scores"].items() for other, score in row.items()}
    assert (scores["aims", "heuristic"], scores["aims", "misses"], scores["misses", "aims"]) == (0.5, 1, 0)
    standings = [(name, each["value"], each["games"]) for name, each in found["standings"].items()]
    assert standings == [("heuristic", 0.75, 80), ("aims", 0.75, 80), ("misses", 0, 80)]
    assert found["verdict"] == ["The heuristic bot beats misses.", "The aims bot beats misses."]
    assert 0.85 < found["scores"]["aims"]["misses"]["low"] < 1


def test_with_three_seats_each_bot_has_every_seat_once():
    found = wartable.tournament("darts", table("Ann", "Bob", "Cy"), bots=["heuristic", aims], games=5)
    assert (found["games"], found["standings"]["aims"]["value"]) == (6, 0.5)
    assert found["verdict"] == ["These games can't tell any two of the bots apart."]


def test_failed_games_count_as_drawn_and_are_named():
    found = wartable.tournament("darts", table("Ann", "Bob", goal=99, breaks_on=6), bots=[misses, aims], games=4)
    assert found["standings"]["aims"]["value"] == 0.5
    assert found["verdict"][-1].startswith("4 games had no result, and count as drawn. ZeroDivisionError")
    assert [(each["end"], each["matchup"], each["seeds"]) for each in found["troubles"]] == [
        ("failed", "misses against aims", [0, 1]),
        ("failed", "aims against misses", [0, 1]),
    ]
    assert found.replay("aims against misses", 1).result is None


def test_the_first_bot_of_a_matchup_has_the_first_seat_in_its_replays():
    found = wartable.tournament("darts", table("Ann", "Bob"), bots=[misses, aims], games=4)
    for seed in (None, 0, 1):
        assert found.replay("aims against misses", seed).result["winners"] == ["Ann"]
        assert found.replay("misses against aims", seed).result["winners"] == ["Bob"]


def test_the_command_keeps_a_matchups_typical_game(run):
    asked = ("tournament", "darts", "--set", "goal=9", "--matchup", "random against heuristic", "--save", "a.wartable")
    seed = run.json(*asked)["typical"]["random against heuristic"]
    with wartable.load("a.wartable") as game:
        assert game.result["winners"] == ["Bob"]
    assert f"b.wartable holds Game {seed + 1} (seed {seed}) · random against heuristic · " in run(
        *asked[:-1], "b.wartable"
    )


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--save a.wartable", '--matchup "random against heuristic"'),
        ("--save a.wartable --matchup random-vs-heuristic", "Did you mean random against heuristic?"),
        ("--save a.wartable --matchup x", "such as 'random against heuristic' or"),
        ("--matchup x", "give --save FILE"),
        ("--replay 3", "give --save FILE"),
    ],
)
def test_a_game_that_is_badly_named_is_explained(run, flags, complaint):
    assert complaint in run.error("tournament", "darts", *flags.split())


@pytest.mark.parametrize(
    ("bots", "complaint"),
    [("random,random", "two different bots"), ("normal,heuristic", "two different bots"), ("random,x", "no bot")],
)
def test_bad_entrants_are_refused(bots, complaint):
    with pytest.raises(wartable.WartableError, match=complaint):
        wartable.tournament("darts", bots=bots)


def test_the_command_gives_text_json_and_files(run):
    out = run("tournament", "darts", "--set", "goal=9", "--report", "r.html", "--csv", "r.csv")
    for text in (out, Path("r.html").read_text(encoding="utf-8")):
        assert "The heuristic bot beats random." in text
    score = run.json("tournament", "darts", "--set", "goal=9")["scores"]["heuristic"]["random"]["value"]
    assert f"heuristic,random,100,{score}," in Path("r.csv").read_text(encoding="utf-8")
