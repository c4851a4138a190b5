"""The designs in the club's catalogue."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from wartable.store.rows import StoreError
from wartable.store.shelf import Shelf
from wartable.web.serving.site import Site
from wartable_games.battletech.files.catalogue import Designs, Listing

FILE = "unit-catalogue.json"

Entry = TypeVar("Entry", bound=Listing)
Index = TypeVar("Index")


def designs_on(shelf: Shelf) -> Designs:
    return _read(shelf.folder / FILE, Listing, Designs)


def catalogue_path(site: Site) -> Path:
    return site.data_folder.shelf.folder / FILE


def read_catalogue(site: Site | None, entry: type[Entry], index: Callable[[list[Entry]], Index]) -> Index:
    """An `index` of its entries, which is kept until the file changes."""
    return _read(catalogue_path(site), entry, index) if site else index([])


def _read(path: Path, entry: type[Entry], index: Callable[[list[Entry]], Index]) -> Index:
    if not path.exists():
        return index([])
    status = path.stat()
    found: Index = _load(path, entry, index, status.st_ino, status.st_mtime_ns, status.st_size)
    return found


@lru_cache(maxsize=2)
def _load(path: Path, entry: Any, index: Any, *version: int) -> Any:
    try:
        return index(msgspec.json.decode(path.read_bytes(), type=list[entry]))
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise StoreError(f"{path} can't be read: {error}. Delete it, and add the files again.") from None
