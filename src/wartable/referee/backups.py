"""Backing a game up, and putting a backup in its place. Both are safe while other programs use the file."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from wartable.engine.refusals import WartableError
from wartable.engine.state import ORGANISER
from wartable.referee.referee import Referee
from wartable.referee.row_builder import RowBuilder
from wartable.store import backups
from wartable.store.backups import Backup
from wartable.store.database import Database, exclusive_lock
from wartable.store.files import temporary_file
from wartable.store.links import Link, read_links
from wartable.store.rows import LogLine, Row, StoreError

SPARE_BYTES = 100_000_000  # a backup leaves this much of the disk for orders


class Restored(Struct, frozen=True):
    seq: int
    set_aside: Path | None  # the file that was replaced, if there was one
    links_kept: bool  # or else the backup's own links apply, even those that were revoked since


def back_up(file: Path, pause: Callable[[], object] = lambda: None) -> Backup:
    """The copy counts, and older ones make way, only once it is verified. `pause` is called all along."""
    taken = datetime.now(UTC)
    with _explaining(f"{file} could not be backed up"), closing(Database(file)) as source:
        if shutil.disk_usage(file.parent).free < file.stat().st_size + SPARE_BYTES:
            raise StoreError(f"{file} is not backed up, because the disk is nearly full.")
        with temporary_file(backups.folder_for(file)) as draft:
            with _verified_copy(source, draft, pause) as copy:
                backup = backups.planned(file, copy.journal.header, copy.seq, taken)
            draft.replace(backup.path)
        backups.rotate(file, backup)
    return backup


def restore(file: Path, backup: Path) -> Restored:
    """The present file, whatever its state, is moved in among the backups."""
    with _explaining(f"{file} could not be restored"), temporary_file(backups.folder_for(file)) as draft:
        with closing(Database(backup)) as source, _verified_copy(source, draft) as copy:
            seq = copy.write(ORGANISER, _note_restoring)
            created = copy.journal.header.created
        with exclusive_lock(file) as present:
            links = _links_now(present, created)
            if links is not None:
                with closing(Referee.open(draft)) as copy:
                    copy.links.replace_all(link for link in links if {*link.seats} <= {*copy.seats, ORGANISER})
            if present and os.name == "nt":
                present.close()  # Windows moves no open file, and so refuses if any other program has it
            return Restored(seq, _swap(file, draft), links is not None)


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure}: {error.strerror}.") from error


@contextmanager
def _verified_copy(source: Database, draft: Path, pause: Callable[[], object] = lambda: None) -> Iterator[Referee[Any]]:
    source.copy_into(draft, pause)
    try:
        with closing(Referee.open(draft)) as copy:
            copy.verify(pause)
            yield copy
    except StoreError as error:
        raise StoreError(str(error).replace(str(draft), source.name)) from error


def _note_restoring(builder: RowBuilder[Any]) -> Row:
    builder.position.waits.clear()  # or a deadline of that time would pass at once
    return builder.note(LogLine("The host restores the game from a backup. Any later orders have to be given again."))


def _links_now(present: sqlite3.Connection | None, created: str) -> list[Link] | None:
    """None if they can't be read, or are another game's."""
    with suppress(sqlite3.Error, WartableError, ValueError):
        if present and present.execute("SELECT 1 FROM game WHERE instr(header, ?)", [created]).fetchone():
            return read_links(present) or None
    return None


def _swap(file: Path, draft: Path) -> Path | None:
    """SQLite would apply a leftover rollback journal to the new file, so that moves with the old one."""
    aside = backups.set_aside_name(file) if file.exists() else None
    with suppress(FileNotFoundError):
        Path(f"{file}-journal").replace(f"{aside or backups.set_aside_name(file)}-journal")
    if aside:
        file.replace(aside)
    try:
        draft.replace(file)
    except OSError:
        if aside:
            aside.replace(file)
        raise
    return aside
