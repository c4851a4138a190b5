"""Automatic backups, from a thread of its own. It rests between small steps, so that no order waits for it."""

import logging
from contextlib import suppress
from pathlib import Path
from threading import Event
from time import monotonic

from wartable.engine.refusals import WartableError
from wartable.referee.backups import back_up
from wartable.store.backups import backups_of
from wartable.web.serving.data_folder import DataFolder

POLL_SECONDS = 5
EVERY_SECONDS = 300  # for a game that has changed
REST_SECONDS = 0.005


class Stopping(Exception):
    """The server is."""


class BackupJob:
    def __init__(self, data_folder: DataFolder) -> None:
        self._data_folder = data_folder
        self._stopping = Event()
        self._saved: dict[str, object] = {}  # by game: the stamp of the file that was last backed up
        self._next_at: dict[str, float] = {}
        self.troubles: dict[str, str] = {}  # by game: why its last backup failed

    def run(self) -> None:
        with suppress(Stopping):
            while not self._stopping.wait(POLL_SECONDS):
                self.back_up_changed_games()

    def stop(self) -> None:
        self._stopping.set()

    def start_afresh(self, game_id: str) -> None:
        for known in (self.troubles, self._saved, self._next_at):
            known.pop(game_id, None)

    def back_up_changed_games(self) -> None:
        for game_id, stamp in self._data_folder.stamps().items():
            is_due = stamp != self._saved.get(game_id) and monotonic() >= self._next_at.get(game_id, 0)
            if is_due and (file := self._data_folder.file(game_id)):
                is_saved = game_id not in self._next_at and _has_a_backup_since(file, stamp[0])  # by an earlier server
                if is_saved or self._back_up(game_id, file):
                    self._saved[game_id] = stamp

    def _back_up(self, game_id: str, file: Path) -> bool:
        self._next_at[game_id] = monotonic() + EVERY_SECONDS
        try:
            back_up(file, self._rest)
        except Stopping:
            raise
        except Exception as error:  # whatever is wrong with one game, the others get their backups
            trouble = str(error) if isinstance(error, WartableError) else f"The backup of {file} failed: {error!r}."
            if trouble != self.troubles.get(game_id):
                logging.getLogger("wartable").error("No backup: %s", trouble)
            self.troubles[game_id] = trouble
            return False
        self.troubles.pop(game_id, None)
        return True

    def _rest(self) -> None:
        if self._stopping.wait(REST_SECONDS):
            raise Stopping


def _has_a_backup_since(file: Path, changed_ns: int) -> bool:
    return any(backup.taken.timestamp() > changed_ns / 1e9 for backup in backups_of(file))
