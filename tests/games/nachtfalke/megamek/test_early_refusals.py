"""What is past a limit is refused before its rows are parsed."""

import io

import pytest
from openpyxl import Workbook

from wartable.engine.refusals import Malformed
from wartable.formats import tables, xlsx_limits
from wartable_games.nachtfalke.files.megamek import archives


def test_the_units_of_a_collection_are_counted_before_any_is_read(monkeypatch):
    monkeypatch.setattr(archives, "read_file", lambda *_: pytest.fail("A file was read."))
    table = b"Chassis,Type,Armor,Structure\n" + b"A,BM,1,1\n" * 70_000
    with pytest.raises(Malformed, match="limit of 200,000 units"):
        archives.read_uploads([(f"{number}.csv", table) for number in range(3)])


def test_the_rows_of_a_workbook_are_counted_before_any_is_read(monkeypatch):
    monkeypatch.setattr(xlsx_limits, "MAX_ROWS", 10)
    book, saved = Workbook(), io.BytesIO()
    for number in range(100):
        book.active.append([number])
    book.save(saved)
    with pytest.raises(Malformed, match="limit of 10 rows"):
        tables.grids_of(saved.getvalue(), "long.xlsx")
