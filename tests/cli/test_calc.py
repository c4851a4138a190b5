"""`wartable calc`."""

import subprocess
import sys

import pytest

from tests.installed import needs
from tests.referee.bazaar import Bazaar
from wartable.engine.ruleset import Calculator

SALVAGE = ["calc", "nachtfalke", "salvage", "tons=85", "tech=Clan", "damage=destroyed"]


class Echo(Calculator):
    """Says it back."""

    ships: list[int] = []
    early: bool = False
    inches: float = 0

    def answer(self):
        return {"ships": self.ships, "early": self.early, "inches": self.inches, "damage": {"2": "50/81"}}


@pytest.fixture(autouse=True)
def echo(monkeypatch):
    monkeypatch.setattr(Bazaar, "calculators", {"echo": Echo})


@needs("nachtfalke")
def test_the_answer_is_for_a_person_or_a_script(run):
    assert run(*SALVAGE) == "wp  60\n"
    assert run.json(*SALVAGE) == {"wp": 60}
    assert run("calc", "--json", "--", *SALVAGE[1:]) == '{"wp": 60}\n'
    assert run("calc", "bazaar", "echo", "ships=1,2").splitlines() == [
        "ships   1, 2",
        "early   no",
        "inches  0",
        "damage",
        "  2  50/81 (about 0.6173)",
    ]


@pytest.mark.parametrize(
    ("pair", "value"),
    [
        ("ships=10,20, 30", [10, 20, 30]),
        ("ships=[10, 20]", [10, 20]),
        ("ships=-10", [-10]),
        ("ships=", []),
        ("early=TRUE", True),
        ("early=False", False),
        ("inches=-2.5", -2.5),
        ("inches=3", 3),
    ],
)
def test_values_are_read_by_their_fields_type(run, pair, value):
    assert run.json("calc", "bazaar", "echo", pair)[pair.partition("=")[0]] == value


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["ecco"], "It has echo"),
        (["echo", "inches"], "key=value"),
        (["echo", "inches=1", "inches=2"], "given twice"),
        (["echo", "inch=1"], "Did you mean inches?"),
        (["echo", "inches=1,5"], "inches: expected a number"),
        (["echo", "inches=nan"], "NaN"),
        (["echo", "early=maybe"], "early: expected true or false"),
        (["echo", "ships=1,x"], "ships no. 2: expected a whole number"),
        (["echo", "ships=[1,"], "neither a,b,c nor a JSON list"),
        (["echo", "--setup", "demo"], "Leave out --setup"),
        (["echo", "--fast"], "No such option"),
    ],
)
def test_a_faulty_argument_is_named(run, arguments, complaint):
    assert complaint in run.error("calc", "bazaar", *arguments)


@needs("nachtfalke")
def test_without_a_rule_the_rules_are_listed(run):
    assert "salvage: What a 'Mech sells for." in run("calc", "nachtfalke")
    assert run.json("calc", "bazaar")["echo"]["about"] == "Says it back."


@needs("nachtfalke")
def test_calc_imports_nothing_slow():
    code = f"import sys; from wartable.cli import main; main({SALVAGE}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert loaded[:2] == ["wp", "60"]
    assert not {"typer", "rich", "django", "sqlite3", "charset_normalizer", "shapely"} & set(loaded)
