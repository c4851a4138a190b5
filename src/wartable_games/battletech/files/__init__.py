"""MegaMek's unit files."""

from pathlib import Path, PurePath
from typing import Any

from wartable.engine.parsing import plain
from wartable.engine.refusals import Malformed
from wartable.formats.layouts import GameFiles
from wartable.formats.text import RULE, read_bytes
from wartable_games.battletech.files import boards
from wartable_games.battletech.files.blk import read_blk
from wartable_games.battletech.files.catalogue import Listing, listing_fields
from wartable_games.battletech.files.mtf import read_mtf
from wartable_games.battletech.files.unit_files import MAX_BYTES, UnitFile
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.units.designs import Design

READERS = {".mtf": read_mtf, ".blk": read_blk}


def read_unit_file(data: bytes, name: str) -> UnitFile:
    if not (reader := READERS.get(PurePath(name).suffix.lower())):
        raise Malformed(f"{name} is not an .mtf or .blk file.", RULE)
    if not data.strip():
        raise Malformed(f"{name} is empty.", RULE)
    return reader(data, name)


def read_design(data: bytes, name: str) -> Design:
    """Refused, with what is missing, if the file makes no record sheet."""
    file = read_unit_file(data, name)
    if not file.design:
        raise Malformed(Listing(**listing_fields(file)).why_no_sheet, RULE)
    return file.design


class Files(GameFiles[Battle]):
    def read(self, path: Path) -> dict[str, Any] | None:
        if path.suffix.lower() == boards.SUFFIX:
            return {"board": boards.described(boards.read_board_at(path))}
        if path.suffix.lower() not in READERS:
            return None
        file = read_unit_file(read_bytes(path, MAX_BYTES), str(path))
        facts = {field: getattr(file, field) for field in ("chassis", "model", "kind", "tons", "tech", "walk", "jump")}
        known = {key: value for key, value in (facts | {"kind": file.kind or "other"}).items() if value is not None}
        return {"units": [known | Listing(**listing_fields(file)).sheet_facts()]}

    def read_for_setup(self, field: str, path: Path) -> Any:
        if field == "sides.units.design" and path.suffix.lower() in READERS:
            return plain(read_design(read_bytes(path, MAX_BYTES), str(path)))
        if field == "mapsheets.boards" and path.suffix.lower() == boards.SUFFIX:
            return plain(boards.read_board_at(path).board)
        return None


FILES = Files()
