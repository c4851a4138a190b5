"""The folder of games that one server hosts."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from django.utils.text import slugify

from wartable.referee.referee import Referee
from wartable.store.backups import folder_for
from wartable.store.files import new_file
from wartable.store.links import new_token
from wartable.store.rows import StoreError
from wartable.store.shelf import Shelf

SUFFIX = ".wartable"


class Stamp(NamedTuple):
    """What shows that a game's file has changed."""

    changed_at: int
    size: int
    inode: int


class DataFolder:
    def __init__(self, folder: Path) -> None:
        self.path = folder
        self.shelf = Shelf(folder / "shelf")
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

    def stamps(self) -> dict[str, Stamp]:
        stamps = {}
        for path in self.path.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                status = path.stat()
                stamps[path.stem] = Stamp(status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps

    def ids(self) -> list[str]:
        """The games, the one that was played last first."""
        stamps = self.stamps()
        return sorted(stamps, key=stamps.__getitem__, reverse=True)

    def file(self, game_id: str) -> Path | None:
        path = self.path / f"{game_id}{SUFFIX}"
        return path if path.stem == game_id and os.path.exists(path) else None  # noqa: PTH110 (it never raises)

    def game(self, game_id: str) -> Referee[Any] | None:
        if not (path := self.file(game_id)):
            self._open.pop(game_id, None)
            return None
        known = self._open.get(game_id)
        if not known or known.journal.database.is_replaced():
            known = self._open[game_id] = Referee.open(path)
        return known

    def without_path(self, trouble: object) -> str:
        """A message without the folder, which is no player's business."""
        return str(trouble).replace(f"{self.path}{os.sep}", "")

    def close_game(self, game_id: str) -> None:
        """Close a game's file, until it is next asked for."""
        if referee := self._open.pop(game_id, None):
            referee.close()

    def add(self, referee: Referee[Any]) -> str:
        """Save a new game under an id made from its name."""
        stem = slugify(referee.journal.header.name)[:40] or referee.rules.id
        with self._lock:
            ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            files = (self.path / f"{each}{SUFFIX}" for each in ids)
            file = next(each for each in files if not each.exists() and not folder_for(each).exists())
            referee.save_as(file).close()
        return file.stem

    def close(self) -> None:
        for game_id in list(self._open):
            self.close_game(game_id)
