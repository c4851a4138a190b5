from importlib.metadata import EntryPoint

import pytest

from wartable.registry import installed


@pytest.fixture(autouse=True)
def darts_installed(monkeypatch):
    group = "wartable.rulesets"
    monkeypatch.setitem(installed(group), "darts", EntryPoint("darts", "tests.lab.darts:PLUGIN", group))
