"""Writing a file whole or not at all, and by default for its owner's eyes only."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from wartable.store.rows import StoreError

DRAFTS = ".wartable-*.part"
OPEN_STREAMS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


@contextmanager
def temporary_file(folder: Path, private: bool = True) -> Iterator[Path]:
    """An empty file that no list of games shows. It is deleted unless it gets its real name."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / DRAFTS.replace("*", secrets.token_hex(8))
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # whose fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive can do no more
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make a file's new name outlast a power cut, where the system has a way to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure}: {error.strerror or error}.") from error


@contextmanager
def writing(path: Path, private: bool = True) -> Iterator[BinaryIO]:
    """What is written replaces the file, or a link's target, only once it is whole. A pipe or device just gets it."""
    with explaining(f"{path} could not be written"):
        if path.parent in OPEN_STREAMS or (path.exists() and not path.is_file()):
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        with temporary_file(target.parent, private) as draft:
            if not private and target.exists():
                with suppress(OSError):  # a drive without permissions
                    shutil.copymode(target, draft)
            with draft.open("wb") as file:
                yield file
                file.flush()
                _sync(file.fileno())
            draft.replace(target)
        sync_folder(target.parent)


def write_whole(path: Path, data: bytes, private: bool = True) -> None:
    with writing(path, private) as file:
        file.write(data)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft to fill, which then gets a name that no other file has."""
    try:
        with temporary_file(path.parent) as draft:
            yield draft
            with draft.open("r+b") as file:
                _sync(file.fileno())
            try:
                os.link(draft, path)
            except OSError:  # the name is taken, or this is a drive without links
                path.touch(0o600, exist_ok=False)
                draft.replace(path)
        sync_folder(path.parent)
    except (OSError, ValueError) as error:
        if os.path.lexists(path):
            raise StoreError(f"{path} exists already, and won't be overwritten.") from error
        cause = (
            "part of its path is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
        )
        raise StoreError(f"{path} could not be made: {cause}.") from error
