"""Automatic backups, from a thread of its own. It rests between small steps, so that no order waits for it."""

import logging
from contextlib import suppress
from pathlib import Path
from threading import Event
from time import monotonic

from wartable.engine.refusals import WartableError
from wartable.referee.backups import adds_nothing, back_up
from wartable.store.backups import SHELF, backups_of, is_shelf_file
from wartable.store.shelf_backups import shelf_files
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.verifier import Stamp

POLL_SECONDS = 5
EVERY_SECONDS = 300  # for a file that has changed
REST_SECONDS = 0.005


class Stopping(Exception):
    """The server is."""


class BackupJob:
    def __init__(self, data_folder: DataFolder) -> None:
        self._data_folder = data_folder
        self._stopping = Event()
        self._saved: dict[str, object] = {}  # by key: the stamp of the file that was last backed up
        self._next_at: dict[str, float] = {}
        self.troubles: dict[str, str] = {}  # by key: why its last backup failed

    def run(self) -> None:
        with suppress(Stopping):
            while not self._stopping.wait(POLL_SECONDS):
                self.back_up_changed_files()

    def stop(self) -> None:
        self._stopping.set()

    def start_afresh(self, key: str) -> None:
        for known in (self.troubles, self._saved, self._next_at):
            known.pop(key, None)

    def key(self, file: Path) -> str:
        """A game's id, or for a shelf's file something that no id can be."""
        return f"{SHELF}/{file.name}" if is_shelf_file(file) else file.stem

    def shelf_troubles(self) -> list[str]:
        return [trouble for key, trouble in self.troubles.copy().items() if key.startswith(f"{SHELF}/")]

    def back_up_changed_files(self) -> None:
        games = filter(None, map(self._data_folder.file, self._data_folder.stamps()))
        for file in (*shelf_files(self._data_folder.path), *games):
            with suppress(OSError):  # it has been deleted
                self._back_up_if_due(self.key(file), file, Stamp.of(file))

    def _back_up_if_due(self, key: str, file: Path, stamp: Stamp) -> None:
        if stamp != self._saved.get(key) and monotonic() >= self._next_at.get(key, 0):
            is_saved = key not in self._next_at and _has_a_backup_since(file, stamp.changed_at)  # by an earlier server
            if is_saved or self._back_up(key, file):
                self._saved[key] = stamp

    def _back_up(self, key: str, file: Path) -> bool:
        self._next_at[key] = monotonic() + EVERY_SECONDS
        try:
            if not adds_nothing(file):
                back_up(file, self._rest)
        except Stopping:
            raise
        except Exception as error:  # whatever is wrong with one game, the others get their backups
            trouble = str(error) if isinstance(error, WartableError) else f"The backup of {file} failed: {error!r}."
            if trouble != self.troubles.get(key):
                logging.getLogger("wartable").error("No backup: %s", trouble)
            self.troubles[key] = trouble
            return False
        self.troubles.pop(key, None)
        return True

    def _rest(self) -> None:
        if self._stopping.wait(REST_SECONDS):
            raise Stopping


def _has_a_backup_since(file: Path, changed_ns: int) -> bool:
    return any(backup.taken.timestamp() > changed_ns / 1e9 for backup in backups_of(file))
