"""The units of a long list, where one impossible row doesn't spoil the rest."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from wartable.engine.refusals import Malformed
from wartable.formats.file_positions import tidy

Given = TypeVar("Given")
Read = TypeVar("Read")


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
