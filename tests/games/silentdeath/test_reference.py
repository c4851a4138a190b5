"""The rule reference and the manual have all that this game promises."""

import re
from pathlib import Path

from wartable_games.silentdeath import rules
from wartable_games.silentdeath.rules import RULES


def test_the_twenty_rulings_are_there_with_their_stand_ins():
    origins = {number: RULES.reference[f"silentdeath.ruling.{number}"].origin for number in range(1, 21)}

    assert origins == dict.fromkeys(range(1, 21), "ruling") | {1: "stand-in", 13: "stand-in", 20: "stand-in"}
    assert RULES.reference["silentdeath.movement_groups"].origin == "stand-in"


def test_every_rule_that_the_code_cites_is_there():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(rules.__file__).parent.rglob("*.py"))

    assert set(re.findall(r'"((?:silentdeath|referee)\.[\w.]+)"', code)) <= set(RULES.reference)


def test_the_manual_has_every_order_with_its_fields():
    manual = (Path(__file__).parents[3] / "docs" / "silentdeath.md").read_text(encoding="utf-8").splitlines()
    for name, order in RULES.order_types.items():
        (row,) = (line for line in manual if line.startswith(f"| `{name}`"))
        assert all(f"`{field}`" in row for field in order.__struct_encode_fields__ if field != "note"), name


def test_the_movement_groups_go_by_the_groups_ships_a_round():
    text = RULES.reference_with((("battle.ships_a_round", 3),))["silentdeath.movement_groups"].text

    assert "Divide the largest force by 3" in text
