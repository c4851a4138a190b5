"""The rule reference and the manual keep up with the code."""

import re
from pathlib import Path

from wartable.bridges import nachtfalke_mechops
from wartable.registry import rule_set
from wartable.rulesets import nachtfalke

RULES = rule_set("nachtfalke")
MANUAL = Path(__file__).parents[2] / "docs" / "nachtfalke.md"


def test_every_rule_that_is_cited_is_in_the_reference():
    folders = [Path(package.__file__).parent for package in (nachtfalke, nachtfalke_mechops)]
    code = "".join(path.read_text(encoding="utf-8") for folder in folders for path in folder.glob("*.py"))
    cited = set(re.findall(r'"((?:nachtfalke|referee)\.[\w.]+)"', code))

    assert cited
    assert cited <= set(RULES.reference)


def test_every_ruling_is_there_and_none_passes_for_the_authors():
    for number in range(1, 33):
        origin = "stand-in" if number in (1, 30, 31, 32) else "ruling"
        assert RULES.reference[f"nachtfalke.ruling.{number}"].origin == origin
    assert {rule.origin for key, rule in RULES.reference.items() if ".umpire." in key} == {"ruling"}


def test_the_manual_lists_every_order_with_its_fields():
    rows = [line for line in MANUAL.read_text(encoding="utf-8").splitlines() if line.startswith("| `")]

    for name, order in RULES.order_types.items():
        row = next((row for row in rows if f"`{name}`" in row.split("|")[1]), "")
        assert row, name
        assert [field for field in order.__struct_fields__ if field != "note" and f"`{field}`" not in row] == []
