"""Other people's real files in ../shared/samples, which aren't part of the repository."""

import json
from pathlib import Path

import pytest

import wartable

FOLDER = Path(__file__).parents[5] / "shared" / "samples"
if not FOLDER.is_dir():
    pytest.skip("there is no ../shared/samples", allow_module_level=True)

EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(name):
    units, expected = wartable.read(FOLDER / name)["units"], EXPECTED[name]

    assert [{key: unit.get(key) for key in keys} for unit, keys in zip(units, expected, strict=True)] == expected
