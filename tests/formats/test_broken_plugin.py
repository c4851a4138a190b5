"""A plug-in that can't be imported spoils no other game's files."""

from importlib.metadata import EntryPoint

import pytest

import wartable
from tests.installed import needs
from wartable.plugin import Plugin
from wartable.registry import installed, rule_set

pytestmark = needs("nachtfalke")

GROUP = "wartable.rulesets"


@pytest.mark.parametrize("address", ["no_such_package:PLUGIN", f"{__name__}:WITHOUT_ITS_FILES"])
@pytest.mark.parametrize("kind", [None, "nachtfalke-maps"])
def test_a_spreadsheet_is_read_beside_a_broken_plug_in(address, kind, tmp_path, monkeypatch):
    plugin = Plugin(rule_set("nachtfalke"), files="no_such_package:FILES")
    monkeypatch.setitem(globals(), "WITHOUT_ITS_FILES", plugin)
    monkeypatch.setitem(installed(GROUP), "a_broken_game", EntryPoint("a_broken_game", address, GROUP))
    path = tmp_path / "maps.csv"
    path.write_text("Map,Node,Type,X,Y,Routes\nStrait,West,MB,0,0,East\n,East,MB,300,0,\n")

    (chart,) = wartable.read(path, kind)["maps"]

    assert [node["name"] for node in chart["nodes"]] == ["West", "East"]
