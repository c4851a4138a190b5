"""Where a game's backups lie, and which are kept. Each is a game's file like any other."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time

from msgspec import Struct

from wartable.store.files import DRAFTS
from wartable.store.rows import Header

LATEST_KEPT, DAYS_KEPT = 4, 6
ABANDONED_SECONDS = 3600  # a draft this old was left by a program that died

_TIME = "%Y%m%dT%H%M%S%fZ"
_NAME = re.compile(r"(\d{8}T\d{12}Z)-step-(\d+)-([0-9a-f]{8})\.wartable")


class Backup(Struct, frozen=True, order=True):
    taken: datetime
    seq: int
    game: str  # tells apart games that have had the same file name
    path: Path


def folder_for(file: Path) -> Path:
    return file.parent / "backups" / file.name


def planned(file: Path, header: Header, seq: int, taken: datetime) -> Backup:
    game = header.checksum[:8]
    return Backup(taken, seq, game, folder_for(file) / f"{taken:{_TIME}}-step-{seq}-{game}.wartable")


def set_aside_name(file: Path) -> Path:
    """For a file that a backup replaces. No rotation deletes it."""
    return folder_for(file) / f"{datetime.now(UTC):{_TIME}}-replaced.wartable"


def backups_of(file: Path) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in folder_for(file).iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    taken = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(taken, int(name[2]), name[3], path))
    return sorted(found, reverse=True)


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
