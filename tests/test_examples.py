"""The worked cases in ../shared/examples.json, which isn't part of the repository."""

import json
from pathlib import Path

import pytest

import wartable

FILE = Path(__file__).parents[2] / "shared" / "examples.json"
if not FILE.is_file():
    pytest.skip("there is no ../shared/examples.json", allow_module_level=True)

EXAMPLES = [each for each in json.loads(FILE.read_bytes()) if each["game"] in wartable.games()]


def about(expected):
    if isinstance(expected, dict):
        return {key: about(value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [about(value) for value in expected]
    return pytest.approx(expected, abs=1e-5) if isinstance(expected, float) else expected


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: f"{example['game']}-{example['rule']}")
def test_example(example):
    if example.get("refused"):
        with pytest.raises(wartable.Refused):
            wartable.calc(example["game"], example["rule"], **example["args"])
    else:
        answer = wartable.calc(example["game"], example["rule"], **example["args"])
        assert {key: answer[key] for key in example["result"]} == about(example["result"])
