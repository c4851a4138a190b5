import doctest
import sys
from pathlib import Path

import pytest

import wartable
from tests.installed import needs
from wartable.lab.changes import read_sweep


def test_json_has_the_agreed_keys(run):
    found = run.json("sim", "darts", "--games", 10, "--bots", "heuristic,random", "--seed", 1, "--jobs", 1)
    assert [found[key] for key in ("games", "failed", "unfinished", "draws")] == [10, 0, 0, 0]
    assert sum(found["wins_by_bot"].values()) == sum(found["wins_by_seat"].values()) == 10
    assert found["orders"] >= 10
    assert found["seconds"] > 0


def test_people_get_tables_a_verdict_and_files(run):
    Path("long.toml").write_text(
        'name = "Long"\ndice = "typed"\nplayers = [{name="Ann"}, {name="Bob"}]\noptions.goal = 4'
    )
    out = run("sim", "darts", "--versus", "long.toml", "--report", "r.html", "--csv", "r.csv", "--games-csv", "g.csv")
    assert "Long, against Darts." in out
    assert "Games are longer" in out
    assert "Games are longer" in Path("r.html").read_text(encoding="utf-8")
    assert "Long,Length,Rounds" in Path("r.csv").read_text(encoding="utf-8")
    assert len(Path("g.csv").read_bytes().splitlines()) == 1 + 2 * 100


def test_another_games_setup_is_named_as_such(run):
    Path("tug.toml").write_text("luck = 3")
    assert "a setup of Tug, not of Darts. Give another, or play it as tug" in run.error(
        "sim", "darts", "--setup", "tug.toml"
    )


def test_one_seed_can_be_saved_by_itself(run):
    saved = run.json("sim", "darts", "--bots", "heuristic,random", "--replay", 7_000_000_001, "--save", "a.wartable")
    assert saved["bots"] == {"Ann": "random", "Bob": "heuristic"}
    same = wartable.simulate("darts", games=2, bots="heuristic,random", seed=7).replay(7_000_000_001)
    with wartable.load("a.wartable") as game:
        assert game.view() == same.view()
    run("sim", "darts", "--save", "typical.wartable")
    with wartable.load("typical.wartable") as game:
        assert game.result["winners"] == ["Ann"]
    assert "exists already" in run.error("sim", "darts", "--save", "a.wartable")
    assert "exists already" in run.error("sim", "darts", "--report", "a.wartable")


def test_paths_are_listed_with_their_values(run):
    paths = run.json("sim", "darts", "--paths", "--set", "players.*.needs=6")
    assert (paths["options.goal"], paths["players.Ann.needs"], paths["players.Bob.needs"]) == (1, 6, 6)


@pytest.mark.parametrize(
    ("values", "read"),
    [
        ("1..3", [1, 2, 3]),
        ("-5..6:5", [-5, 0, 5]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("a b, true,null", ["a b", True, None]),
    ],
)
def test_a_sweeps_values(values, read):
    assert read_sweep(f"x={values}") == ("x", read)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--bots search", "no bot 'search'. Use random, gentle (easy) or heuristic (normal)"),
        ("--bots random,", "no bot ''"),
        ("--bots nowhere_at_all:bot", "No module named 'nowhere_at_all'"),
        ("--games 0", "games must be at least 1"),
        ("--games many", "--games"),
        ("--jobs -1", "jobs must be at least 1"),
        ("--limit 0", "orders must be at least 1"),
        ("--setup nothing", "no setup 'nothing'"),
        ("--set goal", "should look like PATH=VALUE"),
        ("--set gaol=2", "Did you mean goal?"),
        ("--set Ann.neds=2", "Did you mean Ann.needs?"),
        ("--set Hits_to_win=2", "Did you mean options.goal?"),
        ("--set playrs.*.needs=2", "Did you mean players.*.needs?"),
        ("--set zzz=2", "no 'zzz'. `wartable sim darts --paths` lists"),
        ("--sweep goal=1-5", "more than the value '1-5'. Give 1..5"),
        ("--scheduler localhost", "Give one such as tcp://"),
        ("--set options.zzz=2", "no field zzz"),
        ("--set players.Cy.needs=2", "players has no 'Cy'. It has Ann and Bob."),
        ("--set players.Ann.needs.more=2", "single value 4"),
        ("--set dice=typed", "games with people in them"),
        ("--sweep players.Ann.needs=6..8", "“Ann's needs: 8” can't be played: expected a whole number of at most 7."),
        ("--sweep goal=5..1", "from a lower number"),
        ("--sweep goal=1..5:0", "steps above 0"),
        ("--sweep goal=1..999999999", "2 to 50 values"),
        ("--sweep goal=1..2 --compare goal=3", "not both"),
        ("--report nowhere/r.html", "no folder nowhere"),
        ("--report r --csv r", "a file of its own"),
        ("--replay 3", "--save"),
    ],
)
def test_bad_input_is_explained(run, flags, complaint):
    assert complaint in run.error("sim", "darts", *flags.split())


def test_a_scheduler_needs_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in run.error("sim", "darts", "--scheduler", "unused")


@needs("mechops")
def test_the_manuals_examples():
    manual = Path(__file__).parents[2] / "docs" / "lab.md"
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
