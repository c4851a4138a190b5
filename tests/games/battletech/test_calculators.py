"""`calc battletech`."""

import json
from pathlib import Path

import pytest

import wartable
from tests.games.battletech.helpers import RULES, STRUCTURE, refused
from tests.web.browsing import words
from wartable.cli.reading import calculator_arguments

CASES = Path(__file__).parents[4] / "shared" / "battletech" / "cases.jsonl"


def test_to_hit_adds_up_gunnery_range_movement_heat_and_terrain():
    """4, medium range 2, walking 1, five hexes 2, heat 8 is 1, woods 1."""
    shot = {"hexes": 5, "ranges": [3, 6, 9], "moved": "walked", "target_hexes": 5, "heat": 8, "terrain": 1}

    assert wartable.calc("battletech", "to_hit", gunnery=4, **shot) == {"target": 11, "chance": "1/12"}


def test_beyond_long_range_is_refused():
    with refused("range"):
        wartable.calc("battletech", "to_hit", gunnery=4, hexes=10, ranges=[3, 6, 9])


def test_transfer_names_what_is_missing():
    with refused("referee.calc", "structure of HD"):
        wartable.calc("battletech", "transfer", armor={}, structure={"CT": 5}, hits=[])


def test_the_page_shows_a_target_number_beside_its_chance(browse):
    page = words(browse().get("/calc/battletech/to_hit", params={"abilities[]": ["marksman", "brawler"]}).text)

    assert "Target number 5" in page
    assert "83.3%" in page


def test_the_command_line_takes_tables_as_json():
    pairs = [
        'armor={"LA": 3, "LT": 9}',
        f"structure={json.dumps(STRUCTURE)}",
        'hits=[{"location": "LA", "damage": 13}]',
    ]

    left = RULES.calculate("transfer", calculator_arguments(pairs, RULES.calculators["transfer"]), from_text=True)

    assert (left["armor"], left["structure"]["LA"]) == ({"LA": 0, "LT": 7}, 0)


@pytest.mark.skipif(not CASES.exists(), reason="the reference cases aren't here")
@pytest.mark.parametrize("rule", RULES.calculators)
def test_every_reference_case(rule):
    cases = [case for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()) if case["rule"] == rule]
    assert cases

    for case in cases:
        arguments = dict(case["args"])
        if "board" in arguments:
            arguments["board"] = (CASES.parent / "boards" / arguments["board"]).read_text(encoding="utf-8")
        try:
            answer = wartable.calc("battletech", rule, **arguments)
        except wartable.Refused:
            answer = None
        assert answer is case["want"] or {key: answer[key] for key in case["want"]} == case["want"], case
