from importlib.metadata import EntryPoint

import pytest

from wartable.registry import installed


@pytest.fixture(autouse=True)
def darts_installed(monkeypatch):
    for group, name in (("wartable.rulesets", "RULES"), ("wartable.playbooks", "PLAYBOOK")):
        monkeypatch.setitem(installed(group), "darts", EntryPoint("darts", f"tests.lab.darts:{name}", group))
