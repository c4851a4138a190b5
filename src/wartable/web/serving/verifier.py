"""Verifies each game's file that the server hasn't met before, in a thread of its own."""

import sqlite3
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple

from wartable.engine.refusals import WartableError
from wartable.referee.referee import Referee
from wartable.store.files import write_whole
from wartable.store.rows import StoreError

FOLDER = "verified"
REST_SECONDS = 0.0005  # after each row, so that other games' requests get their turn


class Stamp(NamedTuple):
    """What shows that a game's file has changed."""

    changed_at: int
    size: int
    inode: int

    @classmethod
    def of(cls, file: Path) -> "Stamp":
        status = file.stat()
        return cls(status.st_mtime_ns, status.st_size, status.st_ino)


class BeingVerified(StoreError):
    """Nothing is known to be wrong with the file. Ask again soon."""


class Verifier:
    """A note on disk vouches for a file: by its inode while a server has it, and by its whole stamp once let go."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / FOLDER
        self._lock = Lock()
        self._stopping = Event()
        self._verdicts: dict[Path, tuple[Stamp, Future[None]]] = {}

    def vouch_for(self, file: Path) -> None:
        """For a file that is verified or of our own making, and that orders will now change."""
        with suppress(OSError):
            self._write_note(file, str(Stamp.of(file).inode))

    def let_go(self, file: Path) -> None:
        """From now on, a change to the file is somebody else's."""
        with suppress(OSError):
            if self._note(file) == str((stamp := Stamp.of(file)).inode):
                self._write_note(file, str(tuple(stamp)))

    def forget(self, file: Path) -> None:
        with suppress(OSError):
            (self._folder / file.stem).unlink()

    def _note(self, file: Path) -> str:
        try:
            return (self._folder / file.stem).read_text("ascii", "replace")
        except OSError:
            return ""

    def _write_note(self, file: Path, note: str) -> None:
        if note != self._note(file):
            with suppress(StoreError):  # at worst, the file is verified once more
                write_whole(self._folder / file.stem, note.encode())

    def require_whole(self, file: Path, patience: float) -> None:
        """Raises what is wrong with the file, or `BeingVerified` if that isn't known within `patience` seconds."""
        verdict = self._verdict(file)
        if not wait([verdict], patience).done:
            raise BeingVerified(f"{file} is new here, and is being verified. Try again in a moment.")
        if error := verdict.exception():
            raise StoreError(str(error))

    def _verdict(self, file: Path) -> Future[None]:
        verdict: Future[None] = Future()
        with self._lock:
            try:
                stamp = Stamp.of(file)
            except OSError as error:
                raise StoreError(f"{file} can't be opened: {error.strerror}.") from error
            if (known := self._verdicts.get(file)) and (known[0] == stamp or not known[1].done()):
                return known[1]
            if self._note(file) in (str(stamp.inode), str(tuple(stamp))):
                self.vouch_for(file)
                verdict.set_result(None)
            else:
                self._verdicts[file] = stamp, verdict
                Thread(target=self._verify, args=[file, verdict], daemon=True).start()
        return verdict

    def _verify(self, file: Path, verdict: Future[None]) -> None:
        try:
            with closing(Referee.open(file)) as referee:
                referee.verify(self._rest)
                is_replaced = referee.journal.database.is_replaced()
            if is_replaced:
                return self._verify(file, verdict)
        except Exception as error:  # a stranger's file may hold anything
            if isinstance(error.__cause__, sqlite3.OperationalError):  # such as a lock, which passes
                del self._verdicts[file]
            verdict.set_exception(error if isinstance(error, WartableError) else StoreError(f"{file} is damaged."))
        else:
            self.vouch_for(file)
            del self._verdicts[file]
            verdict.set_result(None)

    def _rest(self) -> None:
        if self._stopping.wait(REST_SECONDS):
            raise StoreError("The server is stopping.")

    def stop(self) -> None:
        self._stopping.set()
        wait([verdict for _, verdict in list(self._verdicts.values())])
