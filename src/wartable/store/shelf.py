"""What a club makes once and uses in many games, such as scenes and cards. A game copies what it takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec

from wartable.store.files import write_whole
from wartable.store.rows import StoreError


class Shelf:
    """One JSON file for each kind of thing, with the things by name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()

    def read(self, kind: str) -> dict[str, Any]:
        path = self.folder / f"{kind}.json"
        try:
            return msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            raise StoreError(f"{path} can't be read: {error}.") from None

    @contextmanager
    def changing(self, kind: str) -> Iterator[dict[str, Any]]:
        with self._lock:
            things = self.read(kind)
            yield things
            write_whole(self.folder / f"{kind}.json", msgspec.json.format(msgspec.json.encode(things)))
