"""Backing a game up, restoring it and deleting it. All are safe while other programs use the file."""

import os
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
from wartable.store import backups, shelf_backups
from wartable.store.backups import Backup
from wartable.store.database import Database, exclusive_lock
from wartable.store.files import explaining, sync_folder, temporary_file
from wartable.store.links import Link, read_links
from wartable.store.rows import LogLine, Row, StoreError

RESTORED = LogLine("The host restores the game from a backup. Any later orders have to be given again.")
UNDELETED = LogLine("The host brings the game back, as it was when it was deleted.")


class Restored(Struct, frozen=True):
    seq: int | None  # a shelf's file has none
    set_aside: Path | None  # the file that was replaced, if there was one
    links_kept: bool  # or else the backup's own links apply, even those that were revoked since


def back_up(file: Path, pause: Callable[[], object] = lambda: None) -> Backup:
    """The copy counts, and older ones make way, only once it is verified. `pause` is called all along."""
    if backups.is_shelf_file(file):
        return shelf_backups.back_up(file)
    taken, folder = datetime.now(UTC), backups.folder_for(file)
    with explaining(f"A backup could not be written in {folder}"), closing(Database(file)) as source:
        backups.require_room(file)
        with temporary_file(folder) as draft:
            with closing(_verified_copy(source, draft, pause)) as copy:
                backup = backups.planned(file, copy.journal.header, copy.seq, taken)
            draft.replace(backup.path)
        sync_folder(folder)
        backups.rotate(file, backup)
    return backup


def restore(file: Path, backup: Path) -> Restored:
    """The present file, whatever its state, is moved in among the backups."""
    if backups.is_shelf_file(file):
        return Restored(None, shelf_backups.restore(file, backup), links_kept=True)
    deleted = backups.as_deleted(file)
    line = UNDELETED if deleted and deleted.path.resolve() == backup.resolve() else RESTORED
    with explaining(f"{file} could not be restored"), temporary_file(backups.folder_for(file)) as draft:
        with closing(Database(backup)) as source, closing(_verified_copy(source, draft)) as copy:
            with _errors_naming(draft, file):
                seq = resume(copy, line)
            created = copy.journal.header.created
        with exclusive_lock(deleted.path if deleted else file) as present:
            links = _links_now(present, created)
            if links is not None:
                with _errors_naming(draft, file), closing(Referee.open(draft)) as copy:
                    copy.links.replace_all(link for link in links if {*link.seats} <= {*copy.seats, ORGANISER})
            _let_windows_move(present)
            return Restored(seq, _swap(file, draft), links is not None)


def delete(file: Path) -> None:
    """Move a game's file in among its backups."""
    with explaining(f"{file} could not be deleted"), exclusive_lock(file) as present:
        backups.folder_for(file).mkdir(parents=True, exist_ok=True)
        _let_windows_move(present)
        file.replace(backups.set_aside_name(file, "deleted"))


def resume(referee: Referee[Any], line: LogLine) -> int:
    """Say why a game goes on after a break. Its deadlines start afresh, or they would pass at once."""

    def note(builder: RowBuilder[Any]) -> Row:
        builder.position.waits.clear()
        return builder.note(line)

    return referee.write(ORGANISER, note)


def adds_nothing(file: Path) -> bool:
    """Whether a backup would only push an older one out, as it would straight after a restore."""
    if backups.is_shelf_file(file):
        return shelf_backups.has_a_copy(file)
    with closing(Referee.open(file)) as referee:
        is_just_restored = referee.journal.row(referee.seq).lines in ([RESTORED], [UNDELETED])
        has_talk_since = any(remark.seq == referee.seq for remark in referee.journal.talk.all())
        has_changed_since = has_talk_since or referee.journal.photos.changed_at(referee.seq)
    return is_just_restored and not has_changed_since and bool(backups.backups_of(file))


def _let_windows_move(present: sqlite3.Connection | None) -> None:
    if present and os.name == "nt":
        present.close()  # Windows moves no open file, and so refuses if any other program has it


@contextmanager
def _errors_naming(draft: Path, name: object) -> Iterator[None]:
    """Errors name a file that the user knows, in place of the draft."""
    try:
        yield
    except StoreError as error:
        raise StoreError(str(error).replace(str(draft), str(name))) from error


def _verified_copy(source: Database, draft: Path, pause: Callable[[], object] = lambda: None) -> Referee[Any]:
    source.copy_into(draft, pause)
    with _errors_naming(draft, source.name):
        copy = Referee.open(draft)
        with copy.journal.database.closed_on_error():
            copy.verify(pause)
    return copy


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
    sync_folder(file.parent)
    return aside
