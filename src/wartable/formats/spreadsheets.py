"""The games' spreadsheets, in and out, as CSV or XLSX."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import pairwise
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
from wartable.formats.tables import Grid, Row, Table, find_table, grids_of
from wartable.formats.text import RULE
from wartable.formats.totals import is_total
from wartable.formats.xlsx import write_xlsx
from wartable.registry import game_ids, load_part, plugin

SUFFIXES = (".csv", ".tsv", ".xlsx")
MAX_ROWS = 5_000
GUIDE = "Guide"  # the sheet that explains a template
LIKE_A_SLIP = 0.86  # how alike a heading must be to a known one, to be taken for a slip of the pen


class Unrecognised(Malformed):
    """The file is of no kind that this reader knows. It may be a sound one of another."""


class Reading(Struct, Generic[Record], frozen=True):
    layout: Layout[Record]
    rows: list[tuple[Row, Record]]  # each record with its first row
    ignored: list[str]  # headings
    totals: list[int] = []  # the numbers of rows

    @property
    def records(self) -> list[Record]:
        return [record for _, record in self.rows]

    @property
    def remarks(self) -> list[str]:
        left_out: dict[str, Sequence[object]] = {
            "Columns that were not read": [*map(quoted, self.ignored)],
            "Rows left out as totals": self.totals,
        }
        return [f"{what}: {listed(items)}." for what, items in left_out.items() if items]


def files_of(game: str) -> GameFiles[Any]:
    return load_part(plugin(game).files, GameFiles())


def all_files() -> list[GameFiles[Any]]:
    """Of the games whose files can be imported. A broken one says why when it is opened."""
    working = []
    for game in game_ids():
        with suppress(Exception):
            working.append(files_of(game))
    return working


def all_layouts() -> dict[str, Layout[Any]]:
    return {each.kind: each for files in all_files() for each in files.layouts}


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
    foreign = [each for files in all_files() for each in files.foreign_tables if each.kind in kinds]
    headings = {spelling for layout in layouts for spelling in _spellings(layout)}
    grids = grids_of(data, name)
    is_workbook = not any(grid.separator for grid in grids)
    apart = {spelling for layout in layouts for spelling in _on_second_sheet(layout) if is_workbook}
    table = find_table(
        grids, name, headings.union(*(each.headings for each in foreign)), max_rows=MAX_ROWS, uncounted=apart
    )
    if not table:
        wanted = (
            f"with {listed(each.heading for each in layouts[0].required)}" if len(layouts) == 1 else "that is known"
        )
        raise Unrecognised(f"{name} has no row of headings {wanted}. A template shows them.", RULE)
    if table.rows and (other := next((each for each in foreign if table.has(*each.headings)), None)):
        return Reading(kinds[other.kind], other.records(table), list(filter(table.has, other.unread)))
    layout = _recognised(table.header, layouts)
    rows, totals, ignored = _rows(table, layout)
    found = set(_columns(table.header, layout))
    if second := _second_table(grids, name, layout, table, rows):
        more_rows, more_totals, more_ignored = _rows(second, layout)
        rows, totals, ignored = _merged(layout, rows, more_rows), totals + more_totals, ignored + more_ignored
        found |= _columns(second.header, layout).keys()
    if missing := [each.heading for each in layout.required if each.heading not in found]:
        raise table.header.wrong(f"there is no column headed {listed(missing, 'or')}, which a {layout.noun} needs.")
    records = Reader(layout, Table(table.header, rows, table.decimal_mark)).records()
    if not records:
        raise table.header.wrong(f"there is no {layout.noun} under these headings.")
    return Reading(layout, records, ignored, totals)


def _rows(table: Table, layout: Layout[Any]) -> tuple[list[Row], list[int], list[str]]:
    """The rows, keyed by the layout's own headings; the numbers of those with totals; the headings that it lacks."""
    keys = {key: folded(heading) for heading, key in _columns(table.header, layout).items()}
    unread = {key: f" {key}" for key in table.header.cells if key not in keys}  # no folded heading has a space
    renamed = keys | unread
    rows = [replace(row, cells={renamed[key]: text for key, text in row.cells.items() if text}) for row in table.rows]
    totals = [row.number for above, row in pairwise(rows) if is_total(layout, row, above)]
    left_out = set(totals)
    return (
        [row for row in rows if row.number not in left_out],
        totals,
        [table.header.cells[key] for key in unread if key],
    )


def _on_second_sheet(layout: Layout[Any]) -> set[str]:
    part = layout.top.parts.get(layout.second_sheet)
    headings = {column.heading for column in part.columns} if part else set()
    return {spelling for spelling, heading in _spellings(layout).items() if heading in headings}


def _second_table(grids: list[Grid], name: str, layout: Layout[Any], first: Table, rows: list[Row]) -> Table | None:
    """The parts that may have a sheet of their own, if the first has none of them."""
    headings = _on_second_sheet(layout)
    if not headings or any(headings & row.cells.keys() for row in rows):
        return None
    others = [grid for grid in grids if not grid.place.endswith(f", sheet {GUIDE}")]
    others = [grid for grid in others if first.header.place != f"{grid.place}, row {first.header.number}"]
    return find_table(others, name, headings, max_rows=MAX_ROWS)


def _merged(layout: Layout[Any], first: list[Row], second: list[Row]) -> list[Row]:
    """Each row of the second sheet goes under the record that it, or a row above it, names."""
    heading, records = layout.top.columns[0].heading, dict[str, list[Row]]()
    for rows in first, second:
        name = next(iter(records), "")
        for row in rows:
            name = row[heading] or name
            records.setdefault(name, []).append(row)
    return [row for rows in records.values() for row in rows]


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
    return Sheet(GUIDE, ("Heading", "In every file", "What it holds"), rows)
