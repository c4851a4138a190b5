"""A game to an export file, and back."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats.text import decode, read_bytes
from wartable.referee.position import inflated
from wartable.referee.referee import Referee
from wartable.store.files import write_whole
from wartable.store.journal import Journal
from wartable.store.rows import StoreError
from wartable.store.transfer import export, is_export, read_export

MAX_EXPORT_BYTES = 1_000_000_000
MAX_SWELLING = 100  # of the saved states, against the export; real ones stay under 10


def from_export(data: bytes, name: str) -> Referee[Any]:
    """The game in an export, verified, in memory and without links."""
    if data.startswith(b"SQLite format 3"):
        raise StoreError(f"{name} is not a wartable export. If it is a game's file, it needs no importing.")
    journal = read_export(decode(data, name), name)
    _refuse_a_bomb(journal, MAX_SWELLING * len(data))
    referee: Referee[Any] = Referee(journal)
    referee.verify()
    return referee


def import_file(path: Path) -> Referee[Any]:
    with suppress(OSError, ValueError):  # reading it says what is wrong
        if path.stat().st_size > MAX_EXPORT_BYTES:
            raise StoreError(f"{path} is larger than an export may be: {MAX_EXPORT_BYTES // 10**6:,} MB.")
    return from_export(read_bytes(path), str(path))


def _refuse_a_bomb(journal: Journal, room: int) -> None:
    for row in journal.rows():
        with suppress(zlib.error):  # verifying says which row
            room -= len(inflated(row.state))
        if room < 0:
            raise journal.database.damaged(f"it unpacks to more than {MAX_SWELLING} times its size")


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
