"""Rows that add up the others, and are no record."""

import re
from typing import Any

from msgspec import inspect

from wartable.engine.words import folded
from wartable.formats.layouts import Column, Layout, levels
from wartable.formats.spelling import members
from wartable.formats.tables import Row

_TOTAL = re.compile(r"((grand |sub[ -]?)?totals?|sum|summe|gesamt)( ?\(.*\))? ?:?", re.IGNORECASE)
_FIGURE = re.compile(r"[\d\s.,'’+-]*|=.*")


def says_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def without_closing_total(rows: list[Row]) -> list[Row]:
    """For another program's table, which has no layout to tell a total from a record."""
    label = next(filter(None, rows[-1].cells.values()), "") if rows else ""
    return rows[:-1] if says_total(label) else rows


def _takes_figures(column: Column) -> bool:
    return any(isinstance(each, inspect.IntType | inspect.FloatType) for each in members(column.info))


def is_total(layout: Layout[Any], row: Row, above: Row) -> bool:
    """It says "Total", and lacks what a record or a part of that name would need."""
    label = next((key for key, text in row.cells.items() if says_total(text)), None)
    if label is None:
        return False
    if layout.top.parts and above.cells.get(label) == row.cells[label]:  # a record goes on, and says its name again
        return False
    others = [each for each in layout.columns.values() if layout.needs(each) and folded(each.heading) != label]
    if not all(_FIGURE.fullmatch(row[each.heading]) for each in others):
        return False
    if any(row[each.heading] and not _takes_figures(each) for each in others):  # such as a count under Kind
        return True
    column = next((each for each in layout.columns.values() if folded(each.heading) == label), None)
    if column and not any(isinstance(each, inspect.StrType) for each in members(column.info)):
        return True
    part = next((each for each in levels(layout.top)[1:] if folded(each.columns[0].heading) == label), None)
    return not all(row[each.heading] for each in (filter(layout.needs, part.columns) if part else layout.required))
