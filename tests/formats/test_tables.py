"""Tables, as people's programs save them."""

import pytest

from wartable import Refused
from wartable.formats.delimited import write_csv
from wartable.formats.tables import read_table
from wartable.formats.text import decode

CLEAN = 'Name,Base (mm)\nGötz,40\n"Ada, the Red",60\n'


def cells(data: bytes) -> list[tuple[str, str]]:
    return [(row["Name"], row["Base (mm)"]) for row in read_table(data, "a.csv", ["Name", "Base (mm)"]).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end(encoding, line_end):
    assert decode(f"„{CLEAN}".replace("\n", line_end).encode(encoding), "a.csv") == f"„{CLEAN}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["", "Götz", "Name,Cost\nCafé,€5\n", "Name;X\nÅÄÖ;½\n ", 'x="§±×°¿"\n '])
def test_short_and_odd_texts_are_read_rightly(text, encoding):
    assert decode(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_symbols_and_mixed_scripts_are_read_rightly(encoding):
    text = "★☆♠♣☠⚔→,🚀,李,Иван\n"
    assert decode(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize(
    "data",
    [bytes(100), "Name,Base\nGöt\0z,40\n".encode(), b"SQLite format 3" + bytes(85), b"\xef\xbb\xbfName\nG\xf6tz\n"],
)
def test_binary_or_damaged_data_is_refused(data):
    with pytest.raises(Refused, match="not a text file"):
        decode(data, "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "sep=;\nName;Base (mm)\nGötz;40\nAda, the Red;60",
        "NAME\tbase_mm\nGötz\t40\nAda, the Red\t60\n\t\n",
        'Our ships, by name\n\n Name , Base (mm) \n\n Götz , 40\n,\n "Ada, the Red" , 60\n',
        "Painted;Base (mm);Name\nyes;40;Götz\nPainted;Base (mm);Name\nno;60;Ada, the Red;;\n",
    ],
)
def test_untidy_tables_read_like_the_clean_one(text):
    assert cells(text.encode()) == [("Götz", "40"), ("Ada, the Red", "60")]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b'Name,Base (mm)\n\n"Ada,40\nBo,60\n', "row 3: a quotation mark is never closed"),
        (b"Name,Base (mm)\nAda,40,5\n", "row 2: it has more cells than the header"),
        (b"Ships\nName,Base (mm),name\n", "row 2: two columns are headed name"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0\0\0\0", "not a text file"),
    ],
)
def test_a_broken_table_is_refused_with_its_row(data, complaint):
    with pytest.raises(Refused, match=complaint):
        cells(data)


def test_text_like_a_formula_is_written_as_text_and_read_back_unchanged():
    data = write_csv([["Name", "Base (mm)"], ["=1+1", -4], ["'@home", 1], ["'Mech", 2]])

    assert data.decode("utf-8-sig").splitlines()[1:] == ["'=1+1,-4", "''@home,1", "'Mech,2"]
    assert cells(data) == [("=1+1", "-4"), ("'@home", "1"), ("'Mech", "2")]
