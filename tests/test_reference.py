"""Every game's rule reference and manual keep up with its code."""

import re
from itertools import groupby
from pathlib import Path

import pytest

import wartable
from wartable.registry import rule_set

SOURCE = Path(wartable.__file__).parents[1]
MANUALS = Path(__file__).parents[1] / "docs"

every_game = pytest.mark.parametrize("game", wartable.games())


@every_game
def test_every_rule_that_is_cited_is_in_the_reference(game):
    code = "".join(
        path.read_text(encoding="utf-8") for kind in ("*.py", "*.html") for path in SOURCE.glob(f"wartable*/**/{kind}")
    )
    cited = set(re.findall(rf'"((?:{game}|referee)\.[\w.]+)"', code))

    assert cited
    assert cited - set(rule_set(game).reference) == set()


@every_game
def test_the_manual_lists_every_order_with_its_fields(game):
    rows = [
        line for line in (MANUALS / f"{game}.md").read_text(encoding="utf-8").splitlines() if line.startswith("| `")
    ]

    for name, order in rule_set(game).order_types.items():
        fields = [field for field in order.__struct_fields__ if field != "note"]
        named = [row for row in rows if f"`{name}`" in row.split("|")[1]]
        assert named, name
        assert [field for field in fields if f"`{field}`" not in "".join(named)] == [], name


@every_game
def test_no_two_chapters_have_one_name(game):
    rules = (rule for key, rule in rule_set(game).reference.items() if key.partition(".")[0] in (game, "referee"))
    chapters = [name for name, _ in groupby(rule.section for rule in rules)]

    assert sorted(chapters) == sorted(set(chapters))
