import pytest

from tests.referee.playing import BAZAAR, GROUP, start
from wartable.registry import installed


@pytest.fixture(autouse=True)
def bazaar_installed(monkeypatch):
    monkeypatch.setitem(installed(GROUP), "bazaar", BAZAAR)


@pytest.fixture
def game():
    return start()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.wartable"
