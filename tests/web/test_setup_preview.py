"""What a new-game form shows under its file field."""

import pytest

from wartable.formats.spreadsheets import layout_of, write_spreadsheet

FORCE = b'name = "Ours"\nrace = "Union"\n[[models]]\nname = "<Scout>"\npv = 20\nmp = 8\n'


def preview(browser, game, name, data):
    return browser.send_form(f"/new/{game}/preview", files=[("file", (name, data))])


@pytest.mark.parametrize(
    ("kind", "shown"),
    [("mechops-cards", "2 cards"), ("operators-forces", "1 force"), ("silentdeath-catalogues", "1 catalogue")],
)
def test_each_games_template_is_shown(served, browse, kind, shown):
    data = write_spreadsheet(layout_of(kind), None, "a.csv")

    assert f"{shown}, as read" in preview(browse(served.host_path), kind.partition("-")[0], "a.csv", data).text


def test_a_toml_file_is_shown_too_but_only_to_the_host(served, browse):
    assert "<td>&lt;Scout&gt;</td>" in preview(browse(served.host_path), "operators", "a.toml", FORCE).text
    assert preview(browse("/"), "operators", "a.toml", FORCE).status_code == 401
