"""Tables for people to read, on a page or in a terminal."""

from collections.abc import Sequence

from msgspec import Struct


class Sheet(Struct, frozen=True):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
