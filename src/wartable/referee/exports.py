"""A game to an export file, and back."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats.text import decode, read_bytes
from wartable.referee.referee import Referee
from wartable.store.files import write_whole
from wartable.store.rows import StoreError
from wartable.store.transfer import export, is_export, read_export

MAX_EXPORT_BYTES = 1_000_000_000


def from_export(data: bytes, name: str) -> Referee[Any]:
    """The game in an export, verified, in memory and without links."""
    if data.startswith(b"SQLite format 3"):
        raise StoreError(f"{name} is not a wartable export. If it is a game's file, it needs no importing.")
    referee: Referee[Any] = Referee(read_export(decode(data, name), name))
    referee.verify()
    return referee


def import_file(path: Path) -> Referee[Any]:
    with suppress(OSError, ValueError):  # reading it says what is wrong
        if path.stat().st_size > MAX_EXPORT_BYTES:
            raise StoreError(f"{path} is larger than an export may be: {MAX_EXPORT_BYTES // 10**6:,} MB.")
    return from_export(read_bytes(path), str(path))


def write_export(referee: Referee[Any], path: Path) -> int:
    """Write an export, whole or not at all, and return its last row. It replaces only another export."""
    with referee.journal.database.transaction():
        referee.verify()
        seq, data = referee.journal.seq, export(referee.journal)
    try:
        if path.exists() and not _may_replace(path):
            raise StoreError(f"{path} exists and is not a wartable export, so it won't be overwritten.")
    except OSError as error:
        raise StoreError(f"{path} could not be written: {error.strerror}.") from error
    write_whole(path, data)
    return seq


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        return path.stat().st_size == 0 or is_export(decode(path.read_bytes(), str(path)))
    except Malformed:
        return False
