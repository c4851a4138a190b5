"""The folder of games that one server hosts."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from django.utils.text import slugify

from wartable.referee.referee import Referee
from wartable.store.database import new_file
from wartable.store.links import new_token
from wartable.store.rows import StoreError
from wartable.store.shelf import Shelf

SUFFIX = ".wartable"


class Club:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shelf = Shelf(folder / "shelf")
        self._open: dict[str, tuple[int, Referee[Any]]] = {}
        self._lock = Lock()
        self.host_token = self._read_host_token()

    def _read_host_token(self) -> str:
        """Kept in a file, so that the host's link outlasts a restart. Deleting the file makes a new link."""
        path = self.folder / "host-token"
        try:
            if not path.exists():
                with new_file(path):
                    path.write_text(new_token(), encoding="ascii")
            token = path.read_text(encoding="ascii", errors="replace").strip()
        except OSError as error:
            raise StoreError(f"{self.folder} can't hold games: {error.strerror}.") from error
        if len(token) < len(new_token()) or not token.isalnum():
            raise StoreError(f"{path} is damaged. Delete it, and a new host link will be made.")
        return token

    def stamps(self) -> dict[str, tuple[int, int]]:
        """When each game's file last changed, and its size."""
        stamps = {}
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                status = path.stat()
                stamps[path.stem] = status.st_mtime_ns, status.st_size
        return stamps

    def ids(self) -> list[str]:
        """The games, the one that was played last first."""
        stamps = self.stamps()
        return sorted(stamps, key=stamps.__getitem__, reverse=True)

    def game(self, game_id: str) -> Referee[Any] | None:
        path = self.folder / f"{game_id}{SUFFIX}"
        if path.stem != game_id:
            return None
        try:
            inode = path.stat().st_ino  # a file that is put back from a copy has another
        except (OSError, ValueError):
            return None
        known = self._open.get(game_id)
        if not known or known[0] != inode:
            known = self._open[game_id] = inode, Referee.open(path)
        return known[1]

    def admit(self, referee: Referee[Any]) -> str:
        """Save a new game under an id made from its name."""
        stem = slugify(referee.journal.header.name)[:40] or referee.rules.id
        with self._lock:
            ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            game_id = next(each for each in ids if not (self.folder / f"{each}{SUFFIX}").exists())
            referee.save_as(self.folder / f"{game_id}{SUFFIX}").close()
        return game_id

    def close(self) -> None:
        for _, referee in self._open.values():
            referee.close()
        self._open.clear()
