"""With the demo's house rules, these play each scenario in both kinds of combat, and beside miniatures."""

import pytest

from wartable.registry import rule_set
from wartable.testing import check

VARIANTS = {
    "ransom-quick": {"combat": "quick"},
    "ransom-companion": {"play": "companion"},
    "confrontation-quick": {"combat": "quick"},
    "confrontation-companion": {"combat": "quick", "play": "companion"},
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_keeps_what_every_game_must(name):
    scenario = rule_set("operators").shipped_setup(name.partition("-")[0])

    check("operators", {name: scenario | {"options": scenario.get("options", {}) | VARIANTS[name]}})
