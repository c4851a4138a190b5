"""The games' spreadsheets, in and out, as CSV or XLSX."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Malformed
from wartable.engine.sheets import Sheet
from wartable.engine.words import folded, listed, quoted
from wartable.formats.delimited import write_csv
from wartable.formats.layouts import GameFiles, Layout, Record
from wartable.formats.records import Reader, as_sheet
from wartable.formats.spelling import in_words, labels, members
from wartable.formats.tables import Row, Table, read_table
from wartable.formats.text import RULE
from wartable.formats.xlsx import write_xlsx
from wartable.registry import game_ids, load_part, plugin

SUFFIXES = (".csv", ".tsv", ".xlsx")
MAX_ROWS = 5_000
LIKE_A_SLIP = 0.86  # how alike a heading must be to a known one, to be taken for a slip of the pen


class Unrecognised(Malformed):
    """The file is of no kind that this reader knows. It may be a sound one of another."""


class Reading(Struct, Generic[Record], frozen=True):
    layout: Layout[Record]
    rows: list[tuple[Row, Record]]  # each record with its first row
    ignored: list[str]  # headings

    @property
    def records(self) -> list[Record]:
        return [record for _, record in self.rows]

    @property
    def remarks(self) -> list[str]:
        return [f"Columns that were not read: {listed(map(quoted, self.ignored))}."] if self.ignored else []


def files_of(game: str) -> GameFiles[Any]:
    return load_part(plugin(game).files, GameFiles())


def all_layouts() -> dict[str, Layout[Any]]:
    return {each.kind: each for game in game_ids() for each in files_of(game).layouts}


def layout_of(kind: object) -> Layout[Any]:
    layouts = all_layouts()
    if not isinstance(kind, str) or kind not in layouts:
        raise Malformed(f"There is no spreadsheet {quoted(kind)}. There is {listed(layouts, 'or')}.", RULE)
    return layouts[kind]


def _spellings(layout: Layout[Any]) -> dict[str, str]:
    """Each way to head a column, folded, with the layout's own heading for it."""
    fields = {path: heading for heading, path in layout.headings.items()}
    spellings = {**fields, **layout.synonyms, **{heading: heading for heading in layout.headings}}
    return {folded(spelling): heading for spelling, heading in spellings.items()}


def read_spreadsheet(data: bytes, name: str, layouts: Sequence[Layout[Any]]) -> Reading[Any]:
    """The records in a file, by whichever of the layouts its header fits best."""
    kinds = {layout.kind: layout for layout in layouts}
    foreign = [each for game in game_ids() for each in files_of(game).foreign_tables if each.kind in kinds]
    headings = {spelling for layout in layouts for spelling in _spellings(layout)}
    table = read_table(data, name, headings.union(*(each.headings for each in foreign)))
    if not table:
        wanted = (
            f"with {listed(each.heading for each in layouts[0].required)}" if len(layouts) == 1 else "that is known"
        )
        raise Unrecognised(f"{name} has no row of headings {wanted}. A template shows them.", RULE)
    if len(table.rows) > MAX_ROWS:
        raise table.rows[MAX_ROWS].wrong(f"that is past the limit of {MAX_ROWS:,} rows.")
    if table.rows and (other := next((each for each in foreign if table.has(*each.headings)), None)):
        return Reading(kinds[other.kind], other.records(table), list(filter(table.has, other.unread)))
    layout = _recognised(table.header, layouts)
    columns = _columns(table.header, layout)
    rows = [replace(row, cells={folded(h): row.cells.get(key, "") for h, key in columns.items()}) for row in table.rows]
    records = Reader(layout, Table(table.header, rows, table.decimal_mark)).records()
    if not records:
        raise table.header.wrong(f"there is no {layout.noun} under these headings.")
    return Reading(layout, records, [h for key, h in table.header.cells.items() if key and key not in columns.values()])


def _recognised(header: Row, layouts: Sequence[Layout[Any]]) -> Layout[Any]:
    def fit(layout: Layout[Any]) -> tuple[int, int]:
        found = {heading for spelling, heading in _spellings(layout).items() if spelling in header.cells}
        missing = sum(each.heading not in found for each in layout.required)
        return len(found) - missing, -missing

    most = max(map(fit, layouts))
    best = [layout for layout in layouts if fit(layout) == most]
    if layouts[1:] and most[0] < 1:
        raise Unrecognised(f"{header.place}: these headings are of no known spreadsheet.", RULE)
    if best[1:]:
        raise header.wrong(f"these headings would fit {listed(each.kind for each in best)} alike. Name the kind.")
    return best[0]


def _columns(header: Row, layout: Layout[Any]) -> dict[str, str]:
    """The layout's headings that the file has, each with its key in the rows."""
    spellings, columns = _spellings(layout), dict[str, str]()
    own = {folded(heading) for heading in layout.headings}
    for key in sorted(header.cells.keys() & spellings.keys(), key=lambda key: (key not in own, key)):
        if (other := columns.setdefault(spellings[key], key)) != key and other not in own:
            raise header.wrong(f"{header.cells[other]} and {header.cells[key]} both stand for {spellings[key]}.")
    absent = {folded(heading): heading for heading in layout.headings if heading not in columns}
    for key, typed in header.cells.items():
        if key not in spellings and (close := get_close_matches(key[:80], absent, 1, LIKE_A_SLIP)):
            raise header.wrong(f"is the column {quoted(typed)} meant for {absent[close[0]]}? Rename it either way.")
    if missing := [each.heading for each in layout.required if each.heading not in columns]:
        raise header.wrong(f"there is no column headed {listed(missing, 'or')}, which a {layout.noun} needs.")
    return columns


def write_sheet(sheet: Sheet, name: str, layout: Layout[Any] | None = None) -> bytes:
    """In the format that `name` ends in. A workbook of a layout has menus, and a second sheet to explain it."""
    if name.lower().endswith(".csv"):
        return write_csv([sheet.columns, *sheet.rows])
    if name.lower().endswith(".xlsx"):
        return write_xlsx([sheet, _guide(layout)], _menus(layout)) if layout else write_xlsx([sheet], {})
    raise Malformed(f"The name {quoted(name)} must end in .csv or .xlsx.", RULE)


def write_spreadsheet(layout: Layout[Any], things: Iterable[object] | None, name: str) -> bytes:
    """Without `things`, a template with a few examples."""
    records = [layout.from_data(thing) for thing in (layout.examples() if things is None else things)]
    return write_sheet(as_sheet(layout, records), name, layout)


def _menus(layout: Layout[Any]) -> dict[str, list[str]]:
    single = {heading: members(each.info) for heading, each in layout.columns.items() if not each.is_list}
    return {heading: list(labels(info[0], layout.words).values()) for heading, info in single.items() if not info[1:]}


def _guide(layout: Layout[Any]) -> Sheet:
    rows = [
        (
            heading,
            "needed" if column in layout.required else "",
            ("a list, with commas between: " if column.is_list else "") + in_words(column.info, layout.words),
        )
        for heading, column in layout.columns.items()
    ]
    return Sheet("Guide", ("Heading", "In every file", "What it holds"), rows)
