"""A player brings a fleet in a spreadsheet."""

import wartable
from tests.browser.phone import choose


def test_spreadsheets_go_in_after_a_preview_and_come_out(phone, served, tmp_path):
    game_id, referee = served.start("silentdeath")
    red = phone(served.join_path(game_id, "Red")).tab("Shipyard").tap("Buy from a spreadsheet").look("sheets")
    fleet = "Our fleet\nShip;Class;Piloting;Gunnery;Painted\n=Zoë;dart;5;4;yes\nGnat;Midge;3;x"
    choose(red, "A CSV or XLSX file", "fleet.csv", fleet.encode("cp1252")).tap("Preview it")
    red.sees("fleet.csv, row 4: Gunnery: 'x' isn't a whole number.").look("sheets-refused")
    choose(red, "A CSV or XLSX file", "fleet.csv", fleet.replace("x", "3").encode("cp1252")).tap("Preview it")
    red.sees("Red buys =Zoë").sees("Columns that were not read: 'Painted'").look("sheets-preview")
    assert not referee.seat_view(None).state.ships

    red.tap("Buy them all").tab("Standings").open("as spreadsheets")
    with red.page.expect_download() as download:
        red.tap("Roster as XLSX")
    download.value.save_as(tmp_path / "roster.xlsx")
    assert [ship["name"] for ship in wartable.read(tmp_path / "roster.xlsx")["ships"]] == ["=Zoë", "Gnat"]
