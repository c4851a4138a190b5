"""Every game's figures have labels, and its rules, tables and calculators follow a group's own."""

import pytest

import wartable
from tests.installed import needs
from wartable.engine.figures import filled, labelled
from wartable.registry import rule_set

with_figures = pytest.mark.parametrize("game", [game for game in wartable.games() if rule_set(game).house_tables])


def all_that_is_written(rules, changes=()):
    texts = [rule.text for rule in rules.reference_with(changes).values()]
    return texts + [sheet.rows for sheets in rules.rule_tables_with(changes).values() for sheet in sheets]


@with_figures
def test_every_figure_has_a_label_of_its_own(game):
    figures = rule_set(game).house_tables.figures.values()

    assert [each.path for each in figures if each.group == "Other" or "_" in each.label] == []
    assert len({each.label for each in figures}) == len(figures)


@with_figures
def test_the_reference_quotes_only_figures_that_exist(game):
    assert [each for each in all_that_is_written(rule_set(game)) if "{" in str(each)] == []


def ends_of_long_columns(paths):
    """All the paths, but only the first and the last row's from a table of over 50 rows."""
    columns = {}
    for path in paths:
        columns.setdefault((path.partition(".")[0], path.rpartition(".")[2]), []).append(path)
    return [path for column in columns.values() for path in ((column[0], column[-1]) if column[50:] else column)]


@with_figures
def test_the_reference_shows_every_figure(game):
    rules = rule_set(game)
    house, usual = rules.house_tables, all_that_is_written(rules)

    for path in ends_of_long_columns(house.usual):
        figure = house.usual[path]
        other = figure - 1 if house.problem_with(path, figure + 1) else figure + 1
        assert all_that_is_written(rules, ((path, other),)) != usual, path


def test_text_quotes_figures():
    figures = {"fee": 1, "bonus": 2, "fleet": 1500, "order.0": 7, "order.1": 4}

    assert filled("{fee:point}, {bonus:+}, {fleet}; {order}", figures) == "1 point, +2, 1,500; 7, 4"


def test_a_figure_without_a_label_goes_by_its_keys():
    (figure,) = labelled({"hill.pace_cost": 2}, {"hill": {"pace_cost": 2}}, {}).values()

    assert (figure.group, figure.label) == ("Other", "Hill, pace cost")


@needs("nachtfalke")
def test_a_calculation_takes_a_groups_figures(run, tmp_path):
    (tmp_path / "ours.toml").write_text("[tables]\nrepairs.assault.destroyed = 100\n")
    masakari = {"tons": 85, "tech": "clan", "damage": "destroyed"}  # 190 WP new
    pairs = [f"{key}={value}" for key, value in masakari.items()]

    assert wartable.calc("nachtfalke", "salvage", **masakari, tables={"repairs.assault.destroyed": 100}) == {"wp": 90}
    assert run.json("calc", "nachtfalke", "salvage", *pairs, "--setup", "ours.toml") == {"wp": 90}
    with pytest.raises(wartable.Refused, match="no figure healin"):
        wartable.calc("nachtfalke", "salvage", **masakari, tables={"healin": 1})


@needs("operators")
def test_operators_calculators_take_its_numbers():
    assert wartable.calc("operators", "attack", skill=5, armor=5, cover=True, numbers={"cover": -4})["hit"] == "1/10"
