"""The folder of games that one server hosts."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from django.utils.text import slugify

from wartable.engine.refusals import WartableError
from wartable.referee import backups
from wartable.referee.naming import name_of
from wartable.referee.referee import Referee
from wartable.store.backups import FOLDER, SHELF, copies_of, folder_for
from wartable.store.files import explaining, new_file, write_whole
from wartable.store.links import new_token
from wartable.store.rows import StoreError
from wartable.store.shelf import Shelf
from wartable.web.serving.verifier import Stamp, Verifier

SUFFIX = ".wartable"
ARCHIVED = ".archived"  # of an empty file beside the game's
LAST_NAME = "name.txt"  # among a deleted game's backups
PATIENCE_SECONDS = 20  # for a file that is being verified


class DataFolder:
    def __init__(self, folder: Path) -> None:
        self.path = folder
        self.shelf = Shelf(folder / SHELF)
        self._verifier = Verifier(folder)
        self._open: dict[str, Referee[Any]] = {}
        self._lock = Lock()
        self.host_token = self._read_host_token()

    def _read_host_token(self) -> str:
        """Kept in a file, so that the host's link outlasts a restart. Deleting the file makes a new link."""
        path = self.path / "host-token"
        try:
            if not path.exists():
                with new_file(path) as draft:
                    draft.write_text(new_token(), encoding="ascii")
            token = path.read_text(encoding="ascii", errors="replace").strip()
        except OSError as error:
            raise StoreError(f"{self.path} can't hold games: {error.strerror}.") from error
        if len(token) < len(new_token()) or not token.isalnum():
            raise StoreError(f"{path} is damaged. Delete it, and a new host link will be made.")
        return token

    def stamps(self, archived: bool = True) -> dict[str, Stamp]:
        left_out = set() if archived else {path.stem for path in self.path.glob(f"*{ARCHIVED}")}
        stamps = {}
        for path in self.path.glob(f"*{SUFFIX}"):
            if path.stem not in left_out:
                with suppress(OSError):
                    stamps[path.stem] = Stamp.of(path)
        return stamps

    def ids(self) -> list[str]:
        """The games, the one that was played last first."""
        stamps = self.stamps()
        return sorted(stamps, key=stamps.__getitem__, reverse=True)

    def file(self, game_id: str) -> Path | None:
        path = self.path / f"{game_id}{SUFFIX}"
        return path if path.stem == game_id and os.path.exists(path) else None  # noqa: PTH110 (it never raises)

    def file_or_its_place(self, game_id: str) -> Path | None:
        """Also for a game of which only backups are left."""
        path = self.path / f"{game_id}{SUFFIX}"
        return self.file(game_id) or (path if path.stem == game_id and copies_of(path) else None)

    def deleted_ids(self) -> list[str]:
        backed_up = sorted(folder.stem for folder in (self.path / FOLDER).glob(f"*{SUFFIX}"))
        return [game_id for game_id in backed_up if not self.file(game_id) and self.file_or_its_place(game_id)]

    def game(self, game_id: str, patience: float = PATIENCE_SECONDS) -> Referee[Any] | None:
        """A file that the server hasn't met before is verified first."""
        if not (path := self.file(game_id)):
            if self._open.pop(game_id, None):  # the next file of that name may get its inode too
                self._verifier.forget(self.path / f"{game_id}{SUFFIX}")
            return None
        known = self._open.get(game_id)
        if not known or known.journal.database.is_replaced():
            self._verifier.require_whole(path, patience)
            known = self._open[game_id] = Referee.open(path)
        return known

    def name(self, game_id: str) -> str:
        """Whatever has become of the game."""
        with suppress(WartableError, OSError):
            if referee := self.game(game_id, patience=1):
                return name_of(referee.journal)
            return (folder_for(self.path / f"{game_id}{SUFFIX}") / LAST_NAME).read_text("utf-8", "replace")
        return game_id

    def is_archived(self, game_id: str) -> bool:
        return bool((file := self.file(game_id)) and file.with_suffix(ARCHIVED).exists())

    def set_archived(self, game_id: str, archived: bool) -> None:
        mark = self.path / f"{game_id}{ARCHIVED}"
        with explaining(f"{mark} could not be changed"):
            mark.touch() if archived else mark.unlink(missing_ok=True)

    def delete(self, game_id: str) -> None:
        file, name = self.path / f"{game_id}{SUFFIX}", self.name(game_id)
        self.close_game(game_id)
        backups.delete(file)
        self._open.pop(game_id, None)
        self._verifier.forget(file)
        self.set_archived(game_id, False)
        with suppress(StoreError):  # then it is listed by its id
            write_whole(folder_for(file) / LAST_NAME, name.encode())

    def restore(self, file: Path, backup: Path) -> backups.Restored:
        self.close_game(file.stem)
        restored = backups.restore(file, backup)
        self._verifier.vouch_for(file)
        return restored

    def without_path(self, trouble: object) -> str:
        """A message without the folder, which is no player's business."""
        return str(trouble).replace(f"{self.path}{os.sep}", "")

    def close_game(self, game_id: str) -> None:
        """Close a game's file, until it is next asked for."""
        if referee := self._open.pop(game_id, None):
            referee.close()
            self._verifier.let_go(self.path / f"{game_id}{SUFFIX}")

    def add(self, referee: Referee[Any]) -> str:
        """Save a new game under an id made from its name."""
        stem = slugify(referee.journal.header.name)[:40] or referee.rules.id
        with self._lock:
            ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            files = (self.path / f"{each}{SUFFIX}" for each in ids)
            file = next(each for each in files if not each.exists() and not folder_for(each).exists())
            self.set_archived(file.stem, False)
            referee.save_as(file).close()
            self._verifier.vouch_for(file)
        return file.stem

    def close(self) -> None:
        self._verifier.stop()
        for game_id in list(self._open):
            self.close_game(game_id)
