"""The table in a file: its header, wherever that is, and the rows under it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.formats.delimited import SEPARATORS, split
from wartable.formats.text import decode

MAX_BYTES = 20_000_000
MAX_ROWS = 100_000
HEADER_WITHIN = 50  # rows

Grid = Callable[[], Iterable[list[str]]]


def folded(heading: str) -> str:
    """The same for "Base (mm)", "base_mm" and " BASE MM "."""
    return re.sub(r"[\s_\-().:?'’]+", "", heading.casefold())


class Row(Struct, frozen=True):
    place: str  # for messages: "fleet.csv, row 7"
    number: int
    cells: dict[str, str]  # by folded heading

    def __getitem__(self, heading: str) -> str:
        """Empty if the row is short, or the table has no such column."""
        return self.cells.get(folded(heading), "")

    def wrong(self, cause: str) -> Malformed:
        return Malformed(f"{self.place}: {cause}", "referee.setup")


class Table(Struct, frozen=True):
    header: Row  # its cells are the headings as they were typed
    rows: list[Row]

    def has(self, *headings: str) -> bool:
        return all(folded(heading) in self.header.cells for heading in headings)


def read_table(data: bytes, name: str, headings: Collection[str]) -> Table | None:
    """The table under the row that holds most of `headings`, or None if no row holds any."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.", "referee.setup")
    known, text = {folded(heading) for heading in headings}, decode(data, name)
    grids: list[Grid] = [partial(split, text, separator, name) for separator in SEPARATORS]
    (matches, number), grid = max(((_best_header(grid, known), grid) for grid in grids), key=lambda each: each[0][0])
    return _table(islice(enumerate(grid(), 1), number - 1, None), name, known) if matches else None


def _best_header(grid: Grid, known: set[str]) -> tuple[int, int]:
    """How many known headings the likeliest row has, and its number."""
    best = 0, 0
    try:
        for number, cells in enumerate(islice(grid(), HEADER_WITHIN), 1):
            if (matches := len(known & set(map(folded, cells)))) > best[0]:
                best = matches, number
    except Malformed:  # perhaps only with this separator. If not, reading the table says so.
        pass
    return best


def _table(lines: Iterator[tuple[int, list[str]]], name: str, known: set[str]) -> Table:
    number, titles = next(lines)
    keys = [folded(title) for title in titles]
    header = Row(f"{name}, row {number}", number, dict(zip(keys, titles, strict=True)))
    if twice := next((key for key in sorted(known) if keys.count(key) > 1), None):
        raise header.wrong(f"two columns are headed {header.cells[twice]}. Rename or remove one.")
    rows = []
    for number, cells in lines:
        row = Row(f"{name}, row {number}", number, dict(zip(keys, cells, strict=False)))
        if number > MAX_ROWS:
            raise row.wrong(f"that is past the limit of {MAX_ROWS:,} rows.")
        if any(cells[len(keys) :]):
            raise row.wrong("it has more cells than the header. Put quotes round a cell that holds the separator.")
        if any(cells) and list(map(folded, cells)) != keys:
            rows.append(row)
    return Table(header, rows)
