from importlib.metadata import EntryPoint

import pytest

from wartable.registry import installed


@pytest.fixture(autouse=True)
def toy_games_installed(monkeypatch):
    group = "wartable.rulesets"
    for game in ("darts", "tug"):
        monkeypatch.setitem(installed(group), game, EntryPoint(game, f"tests.lab.{game}:PLUGIN", group))
