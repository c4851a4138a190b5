"""Writing a file whole or not at all, and for its owner's eyes only."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp

from wartable.store.rows import StoreError

DRAFTS = ".wartable-*.part"


@contextmanager
def temporary_file(folder: Path) -> Iterator[Path]:
    """An empty file that no list of games shows. It is deleted unless it gets its real name."""
    folder.mkdir(parents=True, exist_ok=True)
    prefix, suffix = DRAFTS.split("*")
    handle, name = mkstemp(suffix, prefix, folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    try:
        with temporary_file(path.parent) as draft:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise StoreError(f"{path} could not be written: {error.strerror}.") from error


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft to fill, which then gets a name that no other file has."""
    try:
        with temporary_file(path.parent) as draft:
            yield draft
            try:
                os.link(draft, path)
            except OSError:  # the name is taken, or this is a drive without links
                path.touch(0o600, exist_ok=False)
                draft.replace(path)
    except (OSError, ValueError) as error:
        if os.path.lexists(path):
            raise StoreError(f"{path} exists already, and won't be overwritten.") from error
        cause = (
            "part of its path is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
        )
        raise StoreError(f"{path} could not be made: {cause}.") from error
