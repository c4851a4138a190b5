"""Where the backups of a game or a shelf's file lie, and which are kept. Each is a plain copy."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time
from typing import Literal

from msgspec import Struct

from wartable.store.files import DRAFTS
from wartable.store.rows import Header, StoreError

LATEST_KEPT, DAYS_KEPT = 4, 6
FOLDER, SHELF, NOTICES = "backups", "shelf", "notices.json"  # in a data folder
SPARE_BYTES = 100_000_000  # a backup leaves this much of the disk for orders
ABANDONED_SECONDS = 3600  # a draft this old was left by a program that died

_TIME = "%Y%m%dT%H%M%S%fZ"
_NAME = re.compile(r"(\d{8}T\d{12}Z)(?:-step-(\d+)-([0-9a-f]{8})\.wartable|\.json)")
_SET_ASIDE = re.compile(r"(\d{8}T\d{12}Z)-(replaced|deleted)\.(?:wartable|json)")


class Backup(Struct, frozen=True, order=True):
    taken: datetime
    seq: int  # 0, for a shelf's file
    game: str  # tells apart games that have had the same file name
    path: Path

    @property
    def gist(self) -> str:
        return f"Step {self.seq}" if self.game else "A backup"


class SetAside(Struct, frozen=True, order=True):
    """A file that was replaced by a backup, or deleted. No rotation removes it."""

    taken: datetime
    why: str
    path: Path

    @property
    def gist(self) -> str:
        return "As it was when it was deleted" if self.why == "deleted" else "As it was before a restore"


def is_shelf_file(file: Path) -> bool:
    return file.name == NOTICES or _is_on_shelf(file)


def _is_on_shelf(file: Path) -> bool:
    return file.suffix == ".json" and file.absolute().parent.name == SHELF


def folder_for(file: Path) -> Path:
    if _is_on_shelf(file):
        return file.absolute().parent.parent / FOLDER / SHELF / file.name
    return file.parent / FOLDER / file.name


def planned(file: Path, header: Header, seq: int, taken: datetime) -> Backup:
    game = header.checksum[:8]
    return Backup(taken, seq, game, folder_for(file) / f"{taken:{_TIME}}-step-{seq}-{game}.wartable")


def planned_for_shelf(file: Path, taken: datetime) -> Backup:
    return Backup(taken, 0, "", folder_for(file) / f"{taken:{_TIME}}.json")


def set_aside_name(file: Path, why: Literal["replaced", "deleted"] = "replaced") -> Path:
    return folder_for(file) / f"{datetime.now(UTC):{_TIME}}-{why}.{'json' if is_shelf_file(file) else 'wartable'}"


def _named(file: Path, pattern: re.Pattern[str]) -> Iterator[tuple[datetime, re.Match[str], Path]]:
    with suppress(OSError, ValueError):
        for path in folder_for(file).iterdir():
            if name := pattern.fullmatch(path.name):
                with suppress(ValueError):
                    yield datetime.strptime(name[1], _TIME).replace(tzinfo=UTC), name, path


def backups_of(file: Path) -> list[Backup]:
    """The newest first."""
    found = [Backup(taken, int(name[2] or 0), name[3] or "", path) for taken, name, path in _named(file, _NAME)]
    return sorted(found, reverse=True)


def set_aside_of(file: Path) -> list[SetAside]:
    """The newest first."""
    return sorted((SetAside(taken, name[2], path) for taken, name, path in _named(file, _SET_ASIDE)), reverse=True)


def copies_of(file: Path) -> list[Backup | SetAside]:
    """All that can be restored."""
    return [*backups_of(file), *set_aside_of(file)]


def as_deleted(file: Path) -> SetAside | None:
    """The file as it was when the host deleted it, unless it has come back since."""
    latest = next(iter(set_aside_of(file)), None)
    return latest if latest and latest.why == "deleted" and not file.exists() else None


def require_room(file: Path) -> None:
    if shutil.disk_usage(file.parent).free < file.stat().st_size + SPARE_BYTES:
        raise StoreError(f"{file} is not backed up, because the disk is nearly full.")


def rotate(file: Path, newest: Backup) -> None:
    """Keep a game's latest few, and the last of each of its latest days of play."""
    own = [backup for backup in backups_of(file) if backup.game == newest.game]
    last_of_day = {backup.taken.date(): backup for backup in reversed(own)}
    kept = {newest, *own[:LATEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for path in [*(backup.path for backup in own if backup not in kept), *_abandoned(folder_for(file))]:
        path.unlink(missing_ok=True)


def _abandoned(folder: Path) -> Iterator[Path]:
    for draft in folder.glob(f"{DRAFTS}*"):
        with suppress(FileNotFoundError):  # another backup's, which has just finished
            if time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                yield draft
