"""A table's rows as records, and back.

A record with lists of parts, such as a profile with weapons, goes on over the rows below it, where its own cells are
empty or say the same again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, Generic

from msgspec import Struct

from wartable.engine.parsing import FieldError, parse
from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.sheets import Sheet
from wartable.engine.words import quoted
from wartable.formats.layouts import Column, Layout, Level, Record
from wartable.formats.spelling import Misspelt, labels, members, on_one_line, read_value
from wartable.formats.tables import Row, Table
from wartable.formats.text import RULE
from wartable.formats.tidying import with_names_respelt

MOST_FAULTS = 100  # in one refusal

_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|([^,;\n]+))')

Fault = tuple[Row, str]


class Unreadable(Struct, frozen=True):
    """In place of a cell's value."""

    causes: tuple[str, ...]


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
    """Reads a table whose cells are keyed by the layout's own headings. A refusal has a line for each fault."""

    def __init__(self, layout: Layout[Record], table: Table) -> None:
        self.layout, self.table = layout, table

    def records(self) -> list[tuple[Row, Record]]:
        drafts: list[Draft] = []
        for row in self.table.rows:
            self._take(row, self.layout.top, drafts)
        records: list[tuple[Row, Record]] = []
        faults: list[Fault] = []
        for draft in drafts:
            if isinstance(found := self._finish(draft), list):
                faults += found
            else:
                records.append((draft.row, found))
            if len(faults) > MOST_FAULTS:
                break
        if faults:
            raise refusal_of(faults)
        return records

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
        values, causes = [], []
        for text in map(on_one_line, _items(row[column.heading]) if column.is_list else [row[column.heading]]):
            try:
                values.append(read_value(text, column.info, self.layout.words, self.table.decimal_mark))
            except Misspelt as fault:
                causes.append(f"{column.heading}: {quoted(text)} {fault}.")
        return Unreadable(tuple(causes)) if causes else values if column.is_list else values[0]

    def _finish(self, draft: Draft) -> Record | list[Fault]:
        if any(self._gaps(each) or _unreadable(each) for each in draft.walk()):
            return self._all_faults(draft)
        try:
            record = self._parse(draft)
        except FieldError as error:
            row, heading = _place(draft, error.path)
            return self._all_faults(draft) or [(row, f"{heading}: {error.problem}")]
        return _placed(draft, self.layout.refusals(record)) or record

    def _parse(self, draft: Draft) -> Record:
        layout = self.layout
        data = with_names_respelt({**layout.defaults, **_data(draft)}, layout.info)
        return parse(data, layout.shape, f"{draft.row.place}: the {layout.noun}", RULE)

    def _all_faults(self, record: Draft) -> list[Fault]:
        """Those of its cells, and then those of the parts that can be read."""
        faults = self._faults_of_cells(record)
        if not faults or len(faults) > MOST_FAULTS or _unreadable(record):
            return faults
        rest, left_out = Draft(record.row, record.level, record.values), list[Draft]()
        for name, parts in record.parts.items():
            rest.parts[name] = []
            for part in parts:
                (left_out if self._faults_of_cells(part) else rest.parts[name]).append(part)
        names = [each.row[each.level.columns[0].heading] for each in left_out]
        with suppress(FieldError):
            faults += _placed(rest, self.layout.refusals_of_the_rest(self._parse(rest), names))
        return faults

    def _faults_of_cells(self, record: Draft) -> list[Fault]:
        return [
            (draft.row, cause)
            for draft in record.walk()
            for cause in (*_unreadable(draft), *_out_of_range(draft), *self._gaps(draft))
        ]

    def _gaps(self, draft: Draft) -> list[str]:
        layout, level = self.layout, draft.level
        empty = [each for each in level.columns if each.heading not in draft.values and layout.needs(each)]
        absent = [part.columns[0] for name, part in level.parts.items() if part.required and not draft.parts[name]]
        return [f"{each.heading} is empty." for each in empty] + [
            f"the {layout.noun} needs a row with a {each.heading}." for each in absent
        ]


def refusal_of(faults: Sequence[Fault]) -> Malformed:
    lines = [f"{row.place}: {cause}" for row, cause in faults[:MOST_FAULTS]]
    more = ["There are more after these."] if faults[MOST_FAULTS:] else []
    return Malformed("\n".join(lines + more), RULE)


def _unreadable(draft: Draft) -> list[str]:
    return [cause for value in draft.values.values() if isinstance(value, Unreadable) for cause in value.causes]


def _out_of_range(draft: Draft) -> Iterator[str]:
    for column in draft.level.columns:
        value = draft.values.get(column.heading)
        if value is not None and column.index is None and not isinstance(value, Unreadable):
            try:
                parse(value, column.annotation, f"{draft.row.place}: {column.heading}", RULE)
            except FieldError as error:
                yield f"{column.heading}: {error.problem}"


def _data(draft: Draft) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for column in draft.level.columns:
        name, value = column.field.encode_name, draft.values.get(column.heading)
        if value is not None and column.index is not None:
            data.setdefault(name, list(column.field.default))[column.index] = value
        elif value is not None:
            data[name] = value
    return data | {name: [_data(each) for each in drafts] for name, drafts in draft.parts.items()}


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


def _placed(record: Draft, refusals: Iterable[Refusal]) -> list[Fault]:
    return [(_first_named(record, each.reason).row, each.reason) for each in islice(refusals, MOST_FAULTS + 1)]


def _first_named(record: Draft, reason: str) -> Draft:
    """The part whose name comes first in a refusal. Of two with one name, the second is at fault."""
    named = []
    for draft in record.walk():
        name = draft.values.get(draft.level.columns[0].heading)
        if (
            isinstance(name, str)
            and name in reason
            and (found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", reason))
        ):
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
