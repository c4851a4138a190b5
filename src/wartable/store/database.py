"""The SQLite file under a journal: its schema, its transactions and its errors."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock

import msgspec

from wartable.store.rows import FORMAT, StoreError

APPLICATION_ID = int.from_bytes(b"WarT")
LOCK_SECONDS = 10

# Step n takes a file from format n to n + 1.
MIGRATIONS = (
    (
        "CREATE TABLE game (header TEXT NOT NULL, seq INTEGER NOT NULL)",
        """CREATE TABLE journal (
            seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, key TEXT UNIQUE,
            entry TEXT NOT NULL, checksum TEXT NOT NULL, state BLOB NOT NULL)""",
        "CREATE INDEX undos ON journal (seq) WHERE kind = 'undo'",
        """CREATE TABLE lines (
            seq INTEGER NOT NULL, number INTEGER NOT NULL, topic TEXT NOT NULL, line TEXT NOT NULL,
            PRIMARY KEY (seq, number)) WITHOUT ROWID""",
        "CREATE INDEX topics ON lines (topic, seq, number, line) WHERE topic != ''",
        "CREATE TABLE links (token TEXT PRIMARY KEY, seats TEXT NOT NULL)",
    ),
)

_TROUBLES = {
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_FULL": "can't be written, because the disk is full",
    "SQLITE_READONLY": "can't be written, because it is read-only or has been moved",
    "SQLITE_CANTOPEN": "can't be opened",
    "SQLITE_IOERR": "can't be read or written",
    "SQLITE_NOTADB": "is not a wartable game",
}


class Database:
    """One connection, shared by threads. With the rollback journal, the file alone is the whole game."""

    def __init__(self, path: Path | None) -> None:
        self.name = str(path) if path else "The game"
        self._lock = RLock()
        self._closed = False
        if path and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise StoreError(f"There is no game file {path}.")
        with self._explaining():
            self._connection = sqlite3.connect(
                path.resolve() if path else ":memory:",
                timeout=LOCK_SECONDS,
                isolation_level=None,
                check_same_thread=False,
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
            self._connection.execute("PRAGMA synchronous = FULL")
        with self.transaction() as sql:
            if is_new:
                sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise StoreError(f"{self.name} is not a wartable game.")
            if self._format(sql) == FORMAT:
                return
        with self.transaction(write=True) as sql:
            for step in MIGRATIONS[self._format(sql) :]:
                for statement in step:
                    sql.execute(statement)
            sql.execute(f"PRAGMA user_version = {FORMAT}")

    def _format(self, sql: sqlite3.Connection) -> int:
        found: int = sql.execute("PRAGMA user_version").fetchone()[0]
        refuse_newer(self.name, found)
        return found

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. One that is opened inside another is part of it."""
        with self._lock, self._explaining():
            if self._closed:
                raise StoreError(f"{self.name} has been closed.")
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                yield self._connection

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            raise StoreError(f"{self.name} {_TROUBLES.get(code, 'is damaged')} ({error}).") from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.damaged(str(error)) from error

    def damaged(self, how: str) -> StoreError:
        return StoreError(f"{self.name} is damaged: {how}.")

    def copy_to(self, path: Path) -> None:
        with new_file(path), self._lock, self._explaining(), closing(sqlite3.connect(path.resolve())) as copy:
            self._connection.backup(copy)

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
def new_file(path: Path) -> Iterator[None]:
    """Claim an unused name, for its owner's eyes only, and give it back if filling the file fails."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
    except (OSError, ValueError) as error:
        if os.path.lexists(path):
            raise StoreError(f"{path} exists already, and won't be overwritten.") from error
        cause = (
            "part of its path is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
        )
        raise StoreError(f"{path} could not be made: {cause}.") from error
    try:
        yield
    except BaseException:
        path.unlink()
        raise
