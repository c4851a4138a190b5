"""The units of a long list, where one impossible row doesn't spoil the rest."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from wartable.engine.refusals import Malformed
from wartable.engine.words import folded
from wartable.formats.file_positions import tidy
from wartable.formats.tables import Row, Table

Given = TypeVar("Given")
Read = TypeVar("Read")

TOTALS = {folded(word) for word in ("Total", "Totals", "Grand total", "Sum")}


def read_each(rows: Iterable[Given], read: Callable[[Given], Read]) -> tuple[list[Read], list[str]]:
    """What could be read, and the cause for each row that couldn't. A list without one sound row is refused."""
    found, skipped, first_fault = [], [], None
    for row in rows:
        try:
            found.append(read(row))
        except Malformed as fault:
            skipped.append(tidy(fault.reason))
            first_fault = first_fault or fault
    if first_fault and not found:
        raise first_fault
    return found, skipped


def unit_rows(table: Table) -> list[Row]:
    """Without a closing row of totals."""
    label = next(filter(None, table.rows[-1].cells.values()), "") if table.rows else ""
    return table.rows[:-1] if folded(label.rstrip(": ")) in TOTALS else table.rows
