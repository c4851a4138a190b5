"""Bringing format 1, where every row holds a whole state, up to date. The states themselves don't change."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wartable.store import states
from wartable.store.database import JOURNAL_TABLE, TOPICS_INDEX, UNDOS_INDEX, Database
from wartable.store.journal import Journal
from wartable.store.rows import FORMAT, Row, SavedRow, StoreError

MAX_SWELLING = 100  # of format 1's states, against their file; real ones stay under 10

_BACKUP = re.compile(r".*/backups/[^/]+/\d{8}T\d{12}Z-[^/]+")


def open_up_to_date(path: Path) -> Journal:
    """A file that is damaged, or can't or shouldn't be rewritten, stays as it is and works in its own format."""
    journal = Journal.open(path)
    with journal.database.closed_on_error(), suppress(StoreError, OSError):
        if _may_rewrite(path.resolve()):
            before, is_old = path.stat(), journal.database.format < FORMAT
            if is_old:
                _migrate(journal, before.st_size)
            journal.database.shrink()  # every time, in case the program that migrated it was killed
            if is_old:
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # it tells when the game was last played
    return journal


def _may_rewrite(path: Path) -> bool:
    writable = path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    return bool(writable) and not _BACKUP.fullmatch(path.as_posix())


def append_format_1(journal: Journal, rows: Iterable[SavedRow], size: int) -> None:
    """Add checked rows, from a file of `size` bytes, to a journal of today's format."""
    room = MAX_SWELLING * size
    for row in rows:
        with journal.reading_state(row.entry.seq):
            state = states.decompress_format_1(row.state)
        if (room := room - len(state)) < 0:
            raise journal.database.damaged(f"it unpacks to more than {MAX_SWELLING} times its size")
        journal.append(Row(row.entry, row.lines, state))


def _migrate(old: Journal, size: int) -> None:
    """The long part is done in memory, so that other programs can use the file meanwhile, or migrate it first."""
    old.check_structure()
    new = Journal.in_memory(old.header)

    def catch_up() -> None:
        append_format_1(new, map(old.row, range(new.seq + 1, old.seq + 1)), size)

    catch_up()  # fails at the next row if another program has migrated the file
    with old.database.transaction(write=True):
        if old.database.format < FORMAT:
            catch_up()
            _replace_journal(old.database, new.database)


def _replace_journal(old: Database, new: Database) -> None:
    with old.transaction(write=True) as sql, new.transaction() as source:
        for statement in ("DROP TABLE journal", "DROP INDEX topics", JOURNAL_TABLE, UNDOS_INDEX, TOPICS_INDEX):
            sql.execute(statement)
        sql.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", source.execute("SELECT * FROM journal"))
        sql.execute(f"PRAGMA user_version = {FORMAT}")
