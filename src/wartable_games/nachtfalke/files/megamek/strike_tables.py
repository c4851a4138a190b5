"""MegaMek's tables of Alpha Strike values, in both layouts."""

import re
from collections.abc import Callable, Collection

from wartable.engine.words import listed, quoted
from wartable.formats.file_positions import FilePosition
from wartable.formats.spelling import YES
from wartable.formats.tables import Row, Table, read_table
from wartable.formats.text import decode
from wartable.formats.totals import without_closing_total
from wartable_games.battletech.files.unit_files import list_number
from wartable_games.nachtfalke.files.megamek.alpha_strike import Rated, design_of
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.rows import read_each

MOVE, ARMOR, STRUCTURE = ("Movement", "MV", "MV (THR)"), ("Armor", "Arm"), ("Structure", "Str")
SIZE, SPECIALS = ("Size", "SZ"), ("Abilities", "Specials")
ALL_RANGES, RANGES = "Dmg S/M/L", ("S", "M", "L")
HEADINGS = ("Chassis", "Model", "Type", "MUL ID", *MOVE, *ARMOR, *STRUCTURE, ALL_RANGES, *RANGES, "S*", "M*", "L*")
SPACECRAFT = ("SC", "DS", "DA", "JS", "WS", "SS")  # their damage is by arc, and the usual columns hold 0
NEEDED = (("Chassis",), ("Type",), ARMOR, STRUCTURE, *((band, ALL_RANGES) for band in RANGES))
TELLING = 5  # so many of those and the move make it such a table, and not a roster with a few columns added

_BARE_INCHES = re.compile(r'\t[0-9]+\\?"')
_OPENS_WITH_A_QUOTE = re.compile(r'(?<![^\t\n])"[^\t\n]*')
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # by MegaMek's export to the clipboard, for a spreadsheet program's sake
_ONCE_IN_BRACKETS = re.compile(r"-([0-9]{4})")  # such a program takes the model (3084) for a negative number,
_A_DATE = re.compile(r"[0-9]{4}|\A0[1-9]/|/0[1-9]\Z")  # and the damage 3/2/1 for a date


def find_table(
    data: bytes, name: str, other_headings: Collection[str], is_other: Callable[[Table], bool]
) -> Table | None:
    """One of MegaMek's, or one with the other headings."""
    headings = (*HEADINGS, *other_headings)
    return read_table(
        _with_proper_quotes(data, name),
        name,
        headings,
        at_least=3,
        open_ended=SPECIALS,
        wanted=lambda table: is_strike_table(table) or is_other(table),
    )


def is_strike_table(table: Table) -> bool:
    return sum(any(map(table.has, names)) for names in (*NEEDED, MOVE)) >= TELLING


def read_strike_table(table: Table) -> tuple[list[Design], list[str]]:
    """The designs, and why each other row was left out."""
    if missing := [names[0] for names in NEEDED if not any(map(table.has, names))]:
        raise table.header.wrong(f"the header has no column {listed(missing, 'or')}.")
    return read_each(without_closing_total(table.rows), _design)


def model_in(cell: str) -> str:
    return f"({year[1]})" if (year := _ONCE_IN_BRACKETS.fullmatch(cell)) else cell


def _with_proper_quotes(data: bytes, name: str) -> bytes:
    """MegaMek quotes nothing, so in its own files a quotation mark that opens a cell is part of a name."""
    if data.startswith(b"PK") or not _BARE_INCHES.search(text := decode(data, name)):
        return data
    return _OPENS_WITH_A_QUOTE.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text).encode()


def _design(row: Row) -> Design:
    def cell(*headings: str) -> str:
        return _cell(row, *headings)

    spot = FilePosition(row.place)
    rated = Rated(
        chassis=cell("Chassis"),
        model=model_in(cell("Model")),
        code=spot.name("the type", cell("Type"), needed=True),
        move=cell(*MOVE),
        armor=cell(*ARMOR),
        structure=cell(*STRUCTURE),
        damage=() if row["Front Arc"] and row["Type"].upper() in SPACECRAFT else _damage(row),
        size=cell(*SIZE),
        specials=cell(*SPECIALS),
        tons=cell("Tonnage", "Tons"),
        tech="",
        number=list_number(cell("MUL ID")),
        may_be_unrated=not cell(*ARMOR, *STRUCTURE),
    )
    return design_of(rated, spot)


def _cell(row: Row, *headings: str) -> str:
    text = next(filter(None, map(row.__getitem__, headings)), "").replace('\\"', '"')
    return kept[1].strip() if (kept := _KEPT_AS_TEXT.fullmatch(text)) else text


def _damage(row: Row) -> tuple[str, ...]:
    if together := _cell(row, ALL_RANGES):
        values = ["-"] * len(RANGES) if together == "-" else together.split("/")
        if _A_DATE.search(together):
            advice = "Load the table into the spreadsheet program again, with that column as text."
            raise row.wrong(f"{ALL_RANGES} has been turned into a date, {quoted(together)}. {advice}")
        if not 3 <= len(values) <= 4:
            raise row.wrong(f"{ALL_RANGES} must be like 3/2/0*, not {quoted(together)}.")
        return tuple(values)
    if not any(row[band] for band in RANGES):
        return ()
    return tuple(row[band] + "*" * (row[f"{band}*"].casefold() in YES) for band in (*RANGES, "E"))
