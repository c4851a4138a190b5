"""What a new-game form shows under its file field."""

import pytest

from tests.installed import case, needs
from wartable.formats.spreadsheets import layout_of, write_spreadsheet

FORCE = b'name = "Ours"\nrace = "Union"\n[[models]]\nname = "<Scout>"\npv = 20\nmp = 8\n'


def preview(browser, game, name, data):
    return browser.send_form(f"/new/{game}/preview", files=[("file", (name, data))])


@pytest.mark.parametrize(
    ("game", "kind", "shown"),
    [
        case("mechops", "cards", "2 cards"),
        case("operators", "forces", "1 force"),
        case("silentdeath", "catalogues", "1 catalogue"),
    ],
)
def test_each_games_template_is_shown(served, browse, game, kind, shown):
    data = write_spreadsheet(layout_of(f"{game}-{kind}"), None, "a.csv")

    assert f"{shown}, as read" in preview(browse(served.host_path), game, "a.csv", data).text


@needs("operators")
def test_a_toml_file_is_shown_too_but_only_to_the_host(served, browse):
    assert "<td>&lt;Scout&gt;</td>" in preview(browse(served.host_path), "operators", "a.toml", FORCE).text
    assert preview(browse("/"), "operators", "a.toml", FORCE).status_code == 401
