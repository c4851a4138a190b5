"""--house-rules takes a set as the shelf downloads it."""

from pathlib import Path

import pytest

from tests.installed import needs

pytestmark = needs("nachtfalke")

SET = 'Set,Figure,Value,Usual\nLean years,"Opening WP, with 2 players",120,200\n,Weapon Specialist price,41,60\n'


def written(text):
    Path("ours.csv").write_text(text, encoding="utf-8-sig")
    return "--house-rules", "ours.csv"


def test_a_new_game_has_the_sets_figures(run):
    run("new", "nachtfalke", "a.wartable", "--setup", "duel", *written(SET))
    assert "Red opens a warchest (+120 WP)." in run("log", "a.wartable")


def test_an_accent_that_is_saved_apart_begins_no_second_set(run):
    text = "Set,Figure,Value\nCaf\u00e9,Mine tax,30\nCafe\u0301,Weapon Specialist price,41\n"
    prices = {each["name"]: each["price"] for each in run.json("worth", "nachtfalke", *written(text))}
    assert prices["Weapon Specialist"] == 41


@needs("battletech")
def test_paths_that_differ_only_in_their_dots_are_told_apart(run):
    text = "Set,Figure,Value\nOurs,clusters.2.10,1\n,Clusters.21.0,8\n"
    run("new", "battletech", "a.wartable", *written(text))

    log = " ".join(run("log", "a.wartable").split())

    assert "salvo of 2, on a roll of 12: 1 (usually 2); Hits from a salvo of 21, on a roll of 2: 8 (usually 7)" in log


def test_prices_are_the_sets(run):
    prices = {each["name"]: each["price"] for each in run.json("worth", "nachtfalke", *written(SET))}
    assert prices["Weapon Specialist"] == 41


def test_a_simulation_compares_the_set_with_the_usual_figures(run):
    flags = ("--setup", "duel", "--versus", "duel", "--games", "1", "--limit", "1", *written(SET))
    labels = [each["label"] for each in run.json("sim", "nachtfalke", *flags)["variants"]]
    assert labels == ["Nachtfalke duel [Lean years]", "Nachtfalke duel"]


def test_a_tournament_names_the_sets_figures(run):
    said = run(
        "tournament", "nachtfalke", "--bots", "rush,random", "--games", "2", "--set", "turn_limit=1", *written(SET)
    )
    assert "Opening WP, with 2 players: 120 (usually 200)" in said


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Fat years,Mine tax,30,10", "row 4: a second house rule set begins here"),
        (",Mine tacks,30,10", "Did you mean Mine tax?"),
        (",Mine tax,–3,10", "Mine tax: expected a whole number of at least 0"),
    ],
)
def test_a_bad_set_starts_no_game(run, row, complaint):
    assert complaint in run.error("new", "nachtfalke", "a.wartable", *written(SET + row))
    assert not Path("a.wartable").exists()
