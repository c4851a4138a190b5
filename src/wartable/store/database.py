"""The SQLite file under a journal: its schema, its transactions and its errors."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from threading import RLock
from time import monotonic

import msgspec

from wartable.store.files import new_file
from wartable.store.rows import FORMAT, StoreError

APPLICATION_ID = int.from_bytes(b"WarT")
LOCK_SECONDS = 10
MOST_UNUSED = 0.2  # of a file's pages
CACHE_KB = 256  # a server has many games open, and the system caches their files anyway
PAGES_AT_A_TIME = 256  # of a copy; orders get their turn in between
MOST_FRESH_STARTS = 3

JOURNAL_TABLE = """CREATE TABLE journal (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, key TEXT UNIQUE,
    entry TEXT NOT NULL, checksum TEXT NOT NULL, state BLOB NOT NULL)"""
UNDOS_INDEX = "CREATE INDEX undos ON journal (seq) WHERE kind = 'undo'"
TOPICS_INDEX = "CREATE INDEX topics ON lines (topic, seq, number) WHERE topic != ''"
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE game (header TEXT NOT NULL, seq INTEGER NOT NULL)",
    JOURNAL_TABLE,
    UNDOS_INDEX,
    """CREATE TABLE lines (
        seq INTEGER NOT NULL, number INTEGER NOT NULL, topic TEXT NOT NULL, line TEXT NOT NULL,
        PRIMARY KEY (seq, number)) WITHOUT ROWID""",
    TOPICS_INDEX,
    "CREATE TABLE links (token TEXT PRIMARY KEY, seats TEXT NOT NULL)",
)

_TROUBLES = {
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_FULL": "can't be written, because the disk is full",
    "SQLITE_READONLY": "can't be written, because it is read-only or has been moved",
    "SQLITE_CANTOPEN": "can't be opened",
    "SQLITE_IOERR": "can't be read or written: the disk may be full, or failing",
    "SQLITE_NOTADB": "is not a wartable game",
}


def _code(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _explained(name: str, error: sqlite3.Error) -> StoreError:
    return StoreError(f"{name} {_TROUBLES.get(_code(error), 'is damaged')} ({error}).")


@contextmanager
def _write_errors_as_os_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if _code(error) in ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN") and "READ" not in error.sqlite_errorname:
            raise OSError(errno.EIO, f"the disk may be full, or failing ({error})") from error
        raise


def _inode(path: Path | None) -> int | None:
    try:
        return path.stat().st_ino if path else None
    except OSError:
        return None


def sync_fully(sql: sqlite3.Connection) -> None:
    """For every connection that writes, so that a commit outlives a power cut."""
    sql.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
    sql.execute("PRAGMA synchronous = EXTRA")  # with FULL, a power cut can undo the last commit


class Database:
    """One connection, shared by threads. With the rollback journal, the file alone is the whole game."""

    def __init__(self, path: Path | None) -> None:
        self.name = str(path) if path else "The game"
        self._lock = RLock()
        self.format = FORMAT  # as the latest transaction found it
        self._closed = False
        self._found_locked_at = float("-inf")
        if path and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise StoreError(f"There is no game file {path}.")
        self._path = path and path.resolve()
        self._inode = _inode(self._path)
        with self._explaining():
            self._connection = sqlite3.connect(
                self._path or ":memory:", timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
        with self.closed_on_error():
            self._prepare(is_new=path is None)

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        """For opening a game: Windows can't move or delete a file that was left open."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _prepare(self, is_new: bool) -> None:
        with self._explaining():
            sync_fully(self._connection)
            self._connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
        with self.transaction() as sql:
            if is_new:
                for statement in _SCHEMA:
                    sql.execute(statement)
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise StoreError(f"{self.name} is not a wartable game.")
            if sql.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
                raise self.damaged("it holds a program of its own")
            if self.format < 1:
                raise self.damaged("it has no format")

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. One that is opened inside another is part of it."""
        asked_at = monotonic()
        with self._lock, self._explaining():
            if self._closed:
                raise StoreError(f"{self.name} has been closed.")
            if self._connection.in_transaction:
                yield self._connection
                return
            if asked_at < self._found_locked_at:  # or each thread in the queue would wait its own LOCK_SECONDS
                raise StoreError(f"{self.name} {_TROUBLES['SQLITE_BUSY']}.")
            if self.is_replaced():
                raise StoreError(f"{self.name} has been replaced by another file. Open it again.")
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                if self._path:
                    self.format = self._connection.execute("PRAGMA user_version").fetchone()[0]
                    refuse_newer(self.name, self.format)  # another wartable may have had the file meanwhile
                yield self._connection

    def size(self) -> int:
        with self.transaction() as sql:
            return int(sql.execute("PRAGMA page_count").fetchone()[0] * sql.execute("PRAGMA page_size").fetchone()[0])

    def shrink(self) -> None:
        """Give the space of a dropped table back to the disk, all or nothing."""
        with self.transaction() as sql:
            free, pages = (sql.execute(f"PRAGMA {what}_count").fetchone()[0] for what in ("freelist", "page"))
        if free > pages * MOST_UNUSED:
            with self._lock, self._explaining():
                self._connection.execute("VACUUM")

    def is_replaced(self) -> bool:
        return _inode(self._path) not in (self._inode, None)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if _code(error) == "SQLITE_BUSY":
                self._found_locked_at = monotonic()
            raise _explained(self.name, error) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.damaged(str(error)) from error

    def damaged(self, how: str) -> StoreError:
        return StoreError(f"{self.name} is damaged: {how}.")

    def copy_to(self, path: Path) -> None:
        with new_file(path) as draft:
            self.copy_into(draft)

    def copy_into(self, draft: Path, pause: Callable[[], object] = lambda: None) -> None:
        """A little at a time. A write by anybody else starts that afresh, so a busy game is copied in one go.

        Trouble with the copy, and not with the game, is an OSError: the caller knows the name that it is meant for.
        """
        steps = count(1)

        def refuse_a_lock(status: int, *_: int) -> None:
            if status == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self.name} {_TROUBLES['SQLITE_BUSY']}.")

        def after_a_step(status: int, left: int, pages: int) -> None:
            refuse_a_lock(status)
            if left and next(steps) > MOST_FRESH_STARTS * (pages // PAGES_AT_A_TIME + 1):
                raise TimeoutError
            pause()

        with self._lock, self._explaining(), _write_errors_as_os_errors(), closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            copy.execute("PRAGMA journal_mode = MEMORY")  # a draft that fails is thrown away
            try:
                self._connection.backup(copy, pages=PAGES_AT_A_TIME, progress=after_a_step)
            except TimeoutError:
                self._connection.backup(copy, progress=refuse_a_lock)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._connection.close()

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()


def refuse_newer(name: str, version: int) -> None:
    if version > FORMAT:
        raise StoreError(
            f"{name} was saved by a newer wartable (format {version}; this one reads up to {FORMAT}). "
            "Upgrade wartable to open it."
        )


@contextmanager
def exclusive_lock(path: Path) -> Iterator[sqlite3.Connection | None]:
    """Keep every other program out of a file. There is no connection if it is missing, or past being used by any."""
    with ExitStack() as held:
        try:
            sql = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", LOCK_SECONDS, isolation_level=None, uri=True)
            sync_fully(held.enter_context(closing(sql)))  # it may have to roll back a killed program's write
            sql.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if _code(error) == "SQLITE_BUSY":
                raise _explained(str(path), error) from error
            held.close()
            yield None
        else:
            yield sql
