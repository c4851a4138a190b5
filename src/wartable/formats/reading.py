"""What is in a file that players already have, as plain data."""

from os import PathLike
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats.layouts import Layout
from wartable.formats.spreadsheets import Unrecognised, all_files, all_layouts, layout_of, read_spreadsheet
from wartable.formats.tables import MAX_BYTES
from wartable.formats.text import RULE, read_bytes


def read(source: str | PathLike[str], kind: str | None = None) -> dict[str, Any]:
    if not isinstance(source, str | PathLike):
        raise Malformed("Give the path of a file or a folder.", RULE)
    path = Path(source)
    if kind is not None:
        return _read_spreadsheet(path, [layout_of(kind)])
    tried = []
    for files in all_files():
        try:
            if contents := files.read(path):
                return contents
        except Unrecognised as other_kind:
            tried.append(other_kind.reason)
    try:
        return _read_spreadsheet(path, list(all_layouts().values()))
    except Unrecognised:
        subject = " ".join([*tried, "It"]) if tried else path
        raise Malformed(f"{subject} has the headings of none of the templates.", RULE) from None


def _read_spreadsheet(path: Path, layouts: list[Layout[Any]]) -> dict[str, Any]:
    reading = read_spreadsheet(read_bytes(path, MAX_BYTES), str(path), layouts)
    layout = reading.layout
    return {"kind": layout.kind, f"{layout.noun}s": [layout.to_data(record) for record in reading.records]}
