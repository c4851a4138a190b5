"""Who beats whom?"""

from pathlib import Path

import pytest

import wartable
from tests.lab.darts import Darts, Throw
from wartable.engine.refusals import Refusal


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
    assert found["verdict"] == ["These games can't tell any two of the bots apart. To tell, play more games."]


def test_sentences_name_a_bot_in_words():
    def dead_eye(view, choices):
        return aims(view, choices)

    found = wartable.tournament("darts", table("Ann", "Bob"), bots=[misses, dead_eye], games=20)
    assert found["verdict"] == ["The dead eye bot beats misses."]
    assert list(found["typical"]) == ["misses against dead eye", "dead eye against misses"]
    assert found.replay("dead_eye against misses").result["winners"] == ["Ann"]


def crashes(view, choices):
    raise KeyError("dart")


def cheats(view, choices):
    return {"type": "set_dice", "dice": "typed"}


class NeverStarts:
    def __init__(self):
        raise OSError("no model file")

    def decide(self, view, choices):
        return choices[0]


@pytest.mark.parametrize("broken", [crashes, cheats, NeverStarts])
def test_a_bot_that_fails_a_game_loses_it(broken):
    found = wartable.tournament("darts", table("Ann", "Bob", goal=9), bots=[broken, misses], games=4)
    standings = [(name, each["value"], each["games"]) for name, each in found["standings"].items()]
    assert standings == [("misses", 1, 4), (broken.__name__, 0, 4)]
    assert f"4 games came to no end. The {broken.__name__} bot failed, which is scored as its loss." in found.html()


def test_a_bot_whose_order_is_refused_loses(monkeypatch):
    monkeypatch.setattr(Throw, "why_not", lambda order, *_: Refusal("Aim.", "referee.orders") if order.wide else None)
    found = wartable.tournament("darts", table("Ann", "Bob", goal=9), bots=[misses, aims], games=4)
    assert found["scores"]["misses"]["aims"]["value"] == 0


@pytest.mark.parametrize("proposals", [lambda *_: [], lambda *_: 1 / 0])
def test_no_bot_is_blamed_where_the_rules_give_it_no_choice(monkeypatch, proposals):
    monkeypatch.setattr(Darts, "proposals", proposals)
    assert wartable.tournament("darts", table("Ann", "Bob"), bots=["random", crashes], games=2)["standings"] == {}


def test_a_seed_on_which_the_rules_fail_is_left_out():
    found = wartable.tournament("darts", table("Ann", "Bob", goal=2, breaks_on=6), bots=[misses, aims], games=40)
    failed = {seed for each in found["troubles"] for seed in each["seeds"]}
    assert 0 < len(failed) < 20
    for score in (found["standings"]["aims"], found["scores"]["aims"]["misses"]):
        assert (score["value"], score["games"]) == (1, 40 - 2 * len(failed))


def test_if_the_rules_fail_in_every_game_nobody_has_a_score():
    found = wartable.tournament("darts", table("Ann", "Bob", goal=99, breaks_on=6), bots=[misses, aims], games=4)
    assert (found["standings"], found["scores"], len(found.csv().splitlines())) == ({}, {}, 1)
    assert "4 games came to no end. The rules failed, so both games on the seed are left out. ZeroDiv" in found.html()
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
    [
        ("random,random", "two different bots"),
        ("normal,heuristic", "two different bots"),
        ("random,x", "no bot"),
        ("random heuristic", "no bot 'random heuristic'"),
    ],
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
