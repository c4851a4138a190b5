"""What is in a file that players already have, as plain data."""

from os import PathLike
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats.megamek.archives import read_limited, read_path
from wartable.formats.megamek.files import NoUnitFile
from wartable.formats.spreadsheets import Reading, Unrecognised, all_layouts, layout_of, read_spreadsheet
from wartable.formats.text import RULE


def read(source: str | PathLike[str], kind: str | None = None) -> dict[str, Any]:
    if not isinstance(source, str | PathLike):
        raise Malformed("Give the path of a file or a folder.", RULE)
    path = Path(source)
    if kind is not None:
        return _contents(read_spreadsheet(read_limited(path), str(path), [layout_of(kind)]))
    try:
        contents = read_path(path)
    except NoUnitFile as no_units:
        try:
            return _contents(read_spreadsheet(read_limited(path), str(path), list(all_layouts().values())))
        except Unrecognised:
            raise Malformed(f"{no_units.reason} It has the headings of none of the templates.", RULE) from None
    return {"units": contents.facts()} | ({"skipped": contents.skipped} if contents.skipped else {})


def _contents(reading: Reading[Any]) -> dict[str, Any]:
    layout = reading.layout
    return {"kind": layout.kind, f"{layout.noun}s": [layout.to_data(record) for record in reading.records]}
