"""What is written is read back, and what is mangled is refused cleanly."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.formats.mangling import mangled
from tests.installed import case, needs
from wartable import Refused
from wartable.formats.spreadsheets import all_layouts, read_spreadsheet, write_spreadsheet

LAYOUTS = all_layouts()
AWKWARD = ['Götterdämmerung "Gùn" & <李>', "=1+1", "+1", "-", "@me", "'=x", "'", "a, b; c", '"', "007", "1,5", "TRUE"]
AWKWARD += ["_x0041_", "a\uffffb", "#N/A", "a|b", "Name", "2024-01-02"]
LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])
NAMES = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=20).map(str.strip).filter(bool)
NAMED = {"name", "pilot", "unit", "frame", "squad", "aspects", "benefit"}


def names_in(data, named=False):
    if isinstance(data, dict):
        return [name for key, value in data.items() for name in names_in(value, key in NAMED)]
    if isinstance(data, list):
        return [name for value in data for name in names_in(value, named)]
    return [data] if named and data else []


def renamed(data, names):
    if isinstance(data, dict):
        return {key: renamed(value, names) for key, value in data.items()}
    return [renamed(each, names) for each in data] if isinstance(data, list) else names.get(data, data)


def through_a_file(layout, things, name):
    reading = read_spreadsheet(write_spreadsheet(layout, things, name), name, list(LAYOUTS.values()))
    assert reading.layout is layout
    return [layout.to_data(record) for record in reading.records]


@pytest.mark.parametrize("kind", LAYOUTS)
@pytest.mark.parametrize(("name", "examples"), [("a.csv", 12), ("a.xlsx", 3)])
def test_any_names_come_back_unchanged(kind, name, examples):
    layout = LAYOUTS[kind]
    things = [layout.to_data(layout.from_data(each)) for each in layout.examples()]
    old = list(dict.fromkeys(names_in(things)))

    def check(new):
        fresh = [each for each in new if each not in old]
        changed = renamed(things, dict(zip(old[::-1], fresh, strict=False)))
        assert through_a_file(layout, changed, name) == changed

    for start in range(0, len(AWKWARD), max(len(old), 4)):
        check(AWKWARD[start:])
    run = settings(max_examples=examples, deadline=None, derandomize=True, database=None)
    run(given(st.lists(NAMES, min_size=1, max_size=12, unique=True))(check))()


@needs("nachtfalke")
@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.floats(-1e6, 1e6), st.sampled_from(["a.csv", "a.xlsx"]))
def test_any_coordinate_comes_back_unchanged(x, name):
    nodes = [{"name": each, "type": "MB", "x": x, "y": y, "terrain": "plains"} for y, each in enumerate("AB")]
    (chart,) = through_a_file(LAYOUTS["nachtfalke-maps"], [{"nodes": nodes, "routes": [["A", "B"]]}], name)
    assert chart["nodes"][0]["x"] == pytest.approx(x, rel=1e-14, abs=1e-300)


@pytest.mark.parametrize("kind", LAYOUTS)
def test_a_mangled_file_is_read_or_refused(kind):
    data, random, sound = write_spreadsheet(LAYOUTS[kind], None, "a.csv"), Random(kind), 0
    for _ in range(60):
        with suppress(Refused):
            sound += bool(read_spreadsheet(mangled(data, random), "a.csv", list(LAYOUTS.values())).records)
    assert sound < 60


@pytest.mark.parametrize(
    ("game", "key", "count"), [case("mechops", "cards", 4), case("tcs", "profiles", 2), case("operators", "forces", 1)]
)
def test_a_battles_roster_can_be_read_again(tmp_path, game, key, count):
    wartable.new(game).write(tmp_path / "red.csv", "roster", "Red")

    assert len(wartable.read(tmp_path / "red.csv")[key]) == count
