"""A table's rows as records, and back.

A record with lists of parts, such as a profile with weapons, goes on over the rows below it, where its own cells are
empty or say the same again.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Generic

from msgspec import Struct

from wartable.engine.parsing import FieldError, parse
from wartable.engine.sheets import Sheet
from wartable.engine.words import quoted
from wartable.formats.layouts import Column, Layout, Level, Record
from wartable.formats.spelling import Misspelt, labels, members, read_value
from wartable.formats.tables import Row, Table
from wartable.formats.text import RULE
from wartable.formats.tidying import with_names_respelt

_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|([^,;\n]+))')


class Draft(Struct):
    """A record or a part, as far as it has been read."""

    row: Row
    level: Level
    values: dict[str, object] = {}  # by heading
    parts: dict[str, list["Draft"]] = {}

    def walk(self) -> Iterator["Draft"]:
        yield self
        for drafts in self.parts.values():
            for draft in drafts:
                yield from draft.walk()


class Reader(Generic[Record]):
    """Reads a table whose cells are keyed by the layout's own headings."""

    def __init__(self, layout: Layout[Record], table: Table) -> None:
        self.layout, self.table = layout, table

    def records(self) -> list[tuple[Row, Record]]:
        drafts: list[Draft] = []
        for row in self.table.rows:
            self._take(row, self.layout.top, drafts)
        return [(draft.row, self._finish(draft)) for draft in drafts]

    def _take(self, row: Row, level: Level, drafts: list[Draft], namesakes: bool = False) -> None:
        if not _has_cells(row, level):
            return
        values = {each.heading: self._cell(row, each) for each in level.columns if row[each.heading]}
        agrees = drafts and all(drafts[-1].values.get(heading, value) == value for heading, value in values.items())
        if not (agrees and level.parts) or (namesakes and values):
            drafts.append(Draft(row, level))
        drafts[-1].values |= values
        for name, part in level.parts.items():
            self._take(row, part, drafts[-1].parts.setdefault(name, []), name in self.layout.namesakes)

    def _cell(self, row: Row, column: Column) -> object:
        values = []
        for text in _items(row[column.heading]) if column.is_list else [row[column.heading]]:
            try:
                values.append(read_value(text, column.info, self.layout.words, self.table.decimal_mark))
            except Misspelt as fault:
                raise row.wrong(f"{column.heading}: {quoted(text)} {fault}.") from None
        return values if column.is_list else values[0]

    def _data(self, draft: Draft) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for column in draft.level.columns:
            name, value = column.field.encode_name, draft.values.get(column.heading)
            if value is None and self.layout.needs(column):
                raise draft.row.wrong(f"{column.heading} is empty.")
            if value is not None and column.index is not None:
                data.setdefault(name, list(column.field.default))[column.index] = value
            elif value is not None:
                data[name] = value
        for name, part in draft.level.parts.items():
            if part.required and not draft.parts[name]:
                raise draft.row.wrong(f"the {self.layout.noun} needs a row with a {part.columns[0].heading}.")
            data[name] = [self._data(each) for each in draft.parts[name]]
        return data

    def _finish(self, draft: Draft) -> Record:
        layout = self.layout
        data = with_names_respelt({**layout.defaults, **self._data(draft)}, layout.info)
        try:
            record = parse(data, layout.shape, f"{draft.row.place}: the {layout.noun}", RULE)
        except FieldError as error:
            row, heading = _place(draft, error.path)
            raise row.wrong(f"{heading}: {error.problem}") from None
        if refusal := layout.why_not(record):
            raise _first_named(draft, refusal.reason).row.wrong(refusal.reason)
        return record


def _has_cells(row: Row, level: Level) -> bool:
    return any(row[each.heading] for each in level.columns) or any(_has_cells(row, p) for p in level.parts.values())


def _items(cell: str) -> list[str]:
    found = (within.replace('""', '"') or bare.strip() for within, bare in _ITEM.findall(cell))
    return [item for item in found if item]


def _place(draft: Draft, path: Sequence[str | int]) -> tuple[Row, str]:
    """The row and the heading of the value at the end of a path."""
    name, *rest = path
    if name not in draft.parts:
        columns = [each for each in draft.level.columns if each.field.encode_name == name]
        return draft.row, next((each for each in columns if [each.index] == rest), columns[0]).heading
    drafts = draft.parts[str(name)]
    return _place(drafts[int(rest[0])], rest[1:]) if rest else (drafts[-1].row, drafts[-1].level.columns[0].heading)


def _first_named(record: Draft, reason: str) -> Draft:
    """The part whose name comes first in a refusal. Of two with one name, the second is at fault."""
    named = []
    for draft in record.walk():
        name = draft.values.get(draft.level.columns[0].heading)
        if isinstance(name, str) and (found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", reason)):
            named.append(((-found.start(), len(name), draft.row.number), draft))
    return max(named, key=lambda each: each[0])[1] if named else record


def as_sheet(layout: Layout[Record], records: list[Record]) -> Sheet:
    rows = [cells for record in records for cells in _rows(layout, layout.top, record)]
    return Sheet(
        f"{layout.noun.capitalize()}s",
        list(layout.headings),
        [[cells.get(heading, "") for heading in layout.headings] for cells in rows],
    )


def as_filled_sheet(layout: Layout[Record], records: list[Record]) -> Sheet:
    """For showing: without the columns that are empty."""
    whole = as_sheet(layout, records)
    used = [at for at in range(len(whole.columns)) if any(row[at] != "" for row in whole.rows)]
    return Sheet(whole.title, [whole.columns[at] for at in used], [[row[at] for at in used] for row in whole.rows])


def _rows(layout: Layout[Any], level: Level, record: Struct) -> list[dict[str, object]]:
    """The first part shares its record's row."""
    own = {each.heading: _written(layout, each, getattr(record, each.field.name)) for each in level.columns}
    below = [
        row for name, part in level.parts.items() for each in getattr(record, name) for row in _rows(layout, part, each)
    ]
    return [own | below[0], *below[1:]] if below else [own]


def _written(layout: Layout[Any], column: Column, value: Any) -> object:
    names = {each: label for info in members(column.info) for each, label in labels(info, layout.words).items()}
    if column.is_list:
        items = (str(names.get(item, item)) for item in value)
        return ", ".join('"' + item.replace('"', '""') + '"' if set(item) & set(',;"') else item for item in items)
    value = value if column.index is None else value[column.index]
    if value is None or (not value and value == column.field.default and column.index is None):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return int(value) if isinstance(value, float) and value.is_integer() else names.get(value, value)
