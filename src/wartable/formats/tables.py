"""The table in a file: its header, wherever that is, and the rows under it."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.engine.words import folded, listed
from wartable.formats.delimited import SEPARATORS, split
from wartable.formats.text import RULE, TooLarge, decode, too_large
from wartable.formats.xlsx import read_sheets
from wartable.formats.xlsx_limits import HEADER_WITHIN, MAX_CELLS, MAX_ROWS

MAX_BYTES = 20_000_000

_DECIMAL_COMMA = re.compile(r"-?\d+,(\d{1,2}|\d{4,})")


class Grid(Struct, frozen=True):
    """One way to read a file as rows of cells: a sheet of a workbook, or text cut at a separator."""

    place: str
    rows: Callable[[], Iterable[list[str]]]
    separator: str = ""


class Row(Struct, frozen=True):
    place: str  # for messages: "fleet.csv, row 7"
    number: int
    cells: dict[str, str]  # by folded heading

    def __getitem__(self, heading: str) -> str:
        """Empty if the row is short, or the table has no such column."""
        return self.cells.get(folded(heading), "")

    def wrong(self, cause: str) -> Malformed:
        return Malformed(f"{self.place}: {cause}", RULE)


class Table(Struct, frozen=True):
    header: Row  # its cells are the headings as they were typed
    rows: list[Row]
    decimal_mark: str = "."

    def has(self, *headings: str) -> bool:
        return all(folded(heading) in self.header.cells for heading in headings)


def read_table(
    data: bytes,
    name: str,
    headings: Collection[str],
    at_least: int = 1,
    open_ended: Collection[str] = (),
    wanted: Callable[[Table], bool] | None = None,
) -> Table | None:
    """The table of a CSV or XLSX file under the row that holds most of `headings`, if one holds `at_least` so many.

    A last column that is `open_ended` may spill over into the cells after it. `wanted` judges the header alone,
    so that the rows of another kind of table aren't read.
    """
    return find_table(grids_of(data, name), name, headings, at_least, open_ended, wanted=wanted)


def find_table(
    grids: Iterable[Grid],
    name: str,
    headings: Collection[str],
    at_least: int = 1,
    open_ended: Collection[str] = (),
    max_rows: int = MAX_ROWS,
    uncounted: Collection[str] = (),
    wanted: Callable[[Table], bool] | None = None,
) -> Table | None:
    """As `read_table`. Headings that are `uncounted` don't help to choose the header."""
    known = {folded(heading) for heading in headings}
    found = [(*_best_header(grid, known - set(uncounted)), grid) for grid in grids]
    most = max((matches for matches, _, _ in found), default=0)
    best = [(number, grid) for matches, number, grid in found if matches == most >= at_least]
    if best[1:] and most > 1 and not best[0][1].separator:
        titles = listed(grid.place.removeprefix(f"{name}, ") for _, grid in best)
        raise Malformed(f"{name} has such a table on {titles}. Keep one, and hide the rest.", RULE)
    if not best:
        return None
    number, grid = best[0]
    header_alone = Grid(grid.place, lambda: islice(grid.rows(), number), grid.separator)
    if wanted and not wanted(_table(number, header_alone, known, set(), max_rows)):
        return None
    return _table(number, grid, known, set(map(folded, open_ended)), max_rows)


def grids_of(data: bytes, name: str) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise too_large(name, MAX_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed(f"{name} is an old .xls file, or has a password. Save it as .xlsx or .csv.", RULE)
    if data.startswith(b"PK\x03\x04"):
        return [Grid(f"{name}, sheet {title}", rows) for title, rows in read_sheets(data, name).items()]
    text = decode(data, name)
    return [Grid(name, partial(split, text, separator, name), separator) for separator in SEPARATORS]


def _best_header(grid: Grid, known: set[str]) -> tuple[int, int]:
    """How many known headings the likeliest row has, and its number."""
    best = 0, 0
    try:
        for number, cells in enumerate(islice(grid.rows(), HEADER_WITHIN), 1):
            if (matches := len(known & set(map(folded, set(cells))))) > best[0]:
                best = matches, number
    except Malformed as error:  # perhaps only with this separator. If not, reading the table says so.
        if isinstance(error, TooLarge) or not grid.separator:
            raise
    return best


def _table(header_number: int, grid: Grid, known: set[str], open_ended: set[str], max_rows: int) -> Table:
    lines = islice(enumerate(grid.rows(), 1), header_number - 1, None)
    number, titles = next(lines)
    keys = [folded(title) for title in titles]
    header = Row(f"{grid.place}, row {number}", number, dict(zip(keys, titles, strict=True)))
    if twice := next((key for key in sorted(known) if keys.count(key) > 1), None):
        raise header.wrong(f"two columns are headed {header.cells[twice]}. Rename or remove one.")
    last, rows = max(at for at, key in enumerate(keys) if key), []
    size = 0
    for number, cells in lines:
        if not any(cells) or cells == titles:
            continue
        if keys[last] in open_ended:
            cells = [*cells[:last], ", ".join(filter(None, cells[last:]))]
        rows.append(row := Row(f"{grid.place}, row {number}", number, dict(zip(keys, cells, strict=False))))
        if len(rows) > max_rows:
            raise row.wrong(f"that is past the limit of {max_rows:,} rows.")
        if (size := size + len(row.cells)) > MAX_CELLS:
            raise row.wrong(f"that is past the limit of {MAX_CELLS:,} cells.")
        if grid.separator and any(cells[len(keys) :]):
            raise row.wrong("it has more cells than the header. Put quotes round a cell that holds the separator.")
    typed = (row.cells.get(key, "") for row in rows for key in known & row.cells.keys())
    commas = grid.separator == ";" or (grid.separator and any(map(_DECIMAL_COMMA.fullmatch, typed)))
    return Table(header, rows, "," if commas else ".")
