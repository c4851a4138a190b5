"""What is past a limit is refused before it is parsed."""

import pytest

from tests.formats.test_xlsx import ROWS, repacked, workbook
from wartable import Refused, WartableError
from wartable.formats import xlsx, xlsx_limits
from wartable.formats.tables import read_table
from wartable.formats.text import read_toml
from wartable.lab.changes import places, read_value

KEY = ".".join("a" * 100_000)
TOML = {
    "key": (f"x = 1\n{KEY} = 1", "16 parts, on line 2"),
    "header": (f"[[{KEY}]]", "16 parts"),
    "quoted": ("x = {" + " . ".join(['"a"', "'b'"] * 9) + " = 1}", "16 parts"),
    "after a text": ('x = """a""""\n' + KEY + " = 1", "16 parts"),
    "many keys": ("".join(f"k{number}.a.a.a.a.a.a.a = 1\n" for number in range(20_000)), "100,000 keys and values"),
    "nested": ("x = " + "{a = [" * 9 + "]}" * 9, "16 brackets"),
}


@pytest.mark.parametrize("kind", TOML)
def test_toml_past_a_limit_is_refused(kind):
    text, limit = TOML[kind]
    with pytest.raises(Refused, match=f"the limit of {limit}"):
        read_toml(text.encode(), "a.toml")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'" * 3])
def test_texts_and_comments_count_towards_no_limit(quote):
    text = "a." * 50 + "[" * 50
    assert read_toml(f"x = {quote}{text}{quote} # {text}".encode(), "a.toml") == {"x": text}


def test_the_labs_paths_and_values_have_the_same_limit():
    with pytest.raises(WartableError, match="limit of 16 parts"):
        places({"a": {}}, KEY)
    assert isinstance(read_value(f"{{{KEY} = 1}}"), str)


@pytest.mark.parametrize("row", [b"<row><c/><c/><c/></row>", b'<row r="5"><c r="C5"/></row>'])
def test_cells_are_counted_before_a_workbook_is_parsed(row, monkeypatch):
    data = repacked(workbook(Lance=ROWS), lambda xml: xml.replace(b"</sheetData>", row + b"</sheetData>"))
    monkeypatch.setattr(xlsx_limits, "MAX_CELLS", 1 + 1 + 5 + 5 + 3)
    assert read_table(data, "a.xlsx", ["Kind"]).rows

    monkeypatch.setattr(xlsx_limits, "MAX_CELLS", 13)
    monkeypatch.delattr(xlsx, "_sheets")
    with pytest.raises(Refused, match="limit of 13 cells"):
        read_table(data, "a.xlsx", ["Kind"])


@pytest.mark.parametrize(("commas", "limit"), [(20_000, "16,384 cells"), (1_000_000, "1,000,000 characters")])
def test_a_long_line_is_refused_as_that(commas, limit):
    with pytest.raises(Refused, match=limit):
        read_table(b"Kind" + b"," * commas, "a.csv", ["Kind"])
