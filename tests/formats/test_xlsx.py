"""Workbooks, as programs save them and as vandals make them."""

import io
from contextlib import suppress
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from tests.formats.mangling import mangled
from tests.installed import needs
from wartable import Refused
from wartable.formats.spreadsheets import layout_of, read_spreadsheet, write_spreadsheet

pytestmark = needs("nachtfalke")

ROSTER = "nachtfalke-roster"
SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["Our lance"], [], [None, "TONS", "Kind", "Unit", "Omni"], [None, 50.0, "Mech", 1984, True]]


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.sheet_state = "hidden" if title == "Old" else "visible"
        for row in rows:
            page.append(row)
    book.save(out)
    return out.getvalue()


def repacked(data, change, part=SHEET):
    with ZipFile(io.BytesIO(data)) as old, ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def units(data):
    return [(each.name, each.tons, each.omni) for each in read_spreadsheet(data, "a.xlsx", [layout_of(ROSTER)]).records]


def test_the_table_is_found_on_any_sheet_that_is_shown():
    assert units(workbook(Notes=[["Bring dice"]], Old=ROWS, Lance=ROWS)) == [("1984", 50, True)]


def test_a_formula_gives_its_saved_value_and_without_one_is_no_empty_cell():
    data = workbook(Lance=[["Kind", "Tons"], ["Mech", "=5*10"]])

    assert units(repacked(data, lambda xml: xml.replace(b"</f>", b"</f><v>50</v>"))) == [(None, 50, False)]
    with pytest.raises(Refused, match=r"sheet Lance, row 2: Tons: '=5\*10' isn't a number"):
        units(data)


def test_text_like_a_formula_is_written_as_text():
    data = write_spreadsheet(layout_of(ROSTER), [{"name": "=1+1", "kind": "mech", "tons": 50}], "a.xlsx")
    cell = load_workbook(io.BytesIO(data)).active["B2"]

    assert (cell.value, cell.data_type, cell.quotePrefix) == ("=1+1", "s", True)


LAUGHS = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;&a;&a;">]>'
WIDE = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (number, number) for number in range(5, 200))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda xml: LAUGHS.encode() + xml, "defines XML entities"),
        (lambda xml: (LAUGHS + xml.decode()).encode("utf-16"), "defines XML entities"),
        (lambda xml: xml + b" " * 21_000_000, "more than the limit of 20 MB"),
        (lambda xml: xml + b" " * 5_000_000, "more than the limit of 100 times its size"),
        (lambda xml: xml.replace(b"</sheetData>", WIDE + b"</sheetData>"), "the limit of 1,500,000 cells"),
        (lambda xml: xml[:-40], "is damaged"),
    ],
)
def test_a_bomb_or_a_broken_workbook_is_refused(change, complaint):
    with pytest.raises(Refused, match=complaint):
        units(repacked(workbook(Lance=ROWS), change))


def test_two_sheets_of_units_are_ambiguous():
    with pytest.raises(Refused, match="has such a table on sheet Red and sheet Blue"):
        units(workbook(Red=ROWS, Blue=ROWS))


def test_a_mangled_workbook_is_read_or_refused():
    data, random, sound = workbook(Lance=ROWS), Random(1), 0
    parts = ZipFile(io.BytesIO(data)).namelist()
    for _ in range(40):
        for broken in mangled(data, random), repacked(data, lambda xml: mangled(xml, random), random.choice(parts)):
            with suppress(Refused):
                sound += bool(units(broken))
    assert 0 < sound < 80


def test_a_workbook_that_began_as_our_csv_loses_the_apostrophe_before_a_formula():
    rows = [["Unit", "Kind", "Tons"], ["'=1+1", "Mech", 50], ["'Mech", "Mech", 50]]

    assert [name for name, _, _ in units(workbook(Lance=rows))] == ["=1+1", "'Mech"]
