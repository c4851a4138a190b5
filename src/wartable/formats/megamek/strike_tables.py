"""MegaMek's tables of Alpha Strike values, in both layouts."""

import re

from wartable.engine.words import listed, quoted
from wartable.formats.megamek.alpha_strike import Rated, design_of
from wartable.formats.megamek.designs import Design, list_number
from wartable.formats.megamek.spots import Spot
from wartable.formats.tables import Row, Table, read_table
from wartable.formats.text import decode

MOVE, ARMOR, STRUCTURE = ("Movement", "MV", "MV (THR)"), ("Armor", "Arm"), ("Structure", "Str")
SIZE, SPECIALS = ("Size", "SZ"), ("Abilities", "Specials")
ALL_RANGES, RANGES = "Dmg S/M/L", ("S", "M", "L")
HEADINGS = ("Chassis", "Model", "Type", "MUL ID", *MOVE, *ARMOR, *STRUCTURE, ALL_RANGES, *RANGES, "S*", "M*", "L*")
SPACECRAFT = ("SC", "DS", "DA", "JS", "WS", "SS")  # their damage is by arc, and the usual columns hold 0
YES = ("true", "1", "yes", "wahr", "vrai")  # a spreadsheet program saves TRUE in its own language

_BARE_INCHES = re.compile(r'\t[0-9]+\\?"')
_OPENS_WITH_A_QUOTE = re.compile(r'(?<![^\t\n])"[^\t\n]*')


def find_strike_table(data: bytes, name: str) -> Table | None:
    """None if the file is some other table, or none at all."""
    table = read_table(_with_proper_quotes(data, name), name, HEADINGS)
    if table and table.has("Chassis") and any(map(table.has, (*MOVE, *ARMOR, *STRUCTURE, ALL_RANGES, *RANGES))):
        return table
    return None


def read_strike_table(table: Table) -> list[Design]:
    needed = [("Type",), ARMOR, STRUCTURE, *((band, ALL_RANGES) for band in RANGES)]
    if missing := [names[0] for names in needed if not any(map(table.has, names))]:
        raise Spot(table.header.place).wrong(f"the header has no column {listed(missing, 'or')}.")
    return [_design(row) for row in table.rows]


def _with_proper_quotes(data: bytes, name: str) -> bytes:
    """MegaMek quotes nothing, so in its own files a quotation mark that opens a cell is part of a name."""
    if data.startswith(b"PK") or not _BARE_INCHES.search(text := decode(data, name)):
        return data
    return _OPENS_WITH_A_QUOTE.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text).encode()


def _design(row: Row) -> Design:
    def cell(*headings: str) -> str:
        return next(filter(None, map(row.__getitem__, headings)), "").replace('\\"', '"')

    spot = Spot(row.place)
    rated = Rated(
        chassis=cell("Chassis"),
        model=cell("Model"),
        code=spot.name("the type", cell("Type"), needed=True),
        move=cell(*MOVE),
        armor=cell(*ARMOR),
        structure=cell(*STRUCTURE),
        damage=() if row["Front Arc"] and row["Type"].upper() in SPACECRAFT else _damage(row, spot),
        size=cell(*SIZE),
        specials=cell(*SPECIALS),
        tons=cell("Tonnage", "Tons"),
        tech="",
        number=list_number(cell("MUL ID")),
    )
    return design_of(rated, spot)


def _damage(row: Row, spot: Spot) -> tuple[str, ...]:
    if together := row[ALL_RANGES]:
        if not 3 <= len(values := together.split("/")) <= 4:
            raise spot.wrong(f"{ALL_RANGES} must be like 3/2/0*, not {quoted(together)}.")
        return tuple(values)
    if not any(row[band] for band in RANGES):
        return ()
    return tuple(row[band] + "*" * (row[f"{band}*"].lower() in YES) for band in (*RANGES, "E"))
