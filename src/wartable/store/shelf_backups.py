"""Backups of a data folder's JSON files: the shelf's, which include the unit catalogue, and the notices'."""

from datetime import UTC, datetime
from pathlib import Path

import msgspec

from wartable.store import backups
from wartable.store.backups import FOLDER, NOTICES, SHELF, Backup
from wartable.store.files import explaining, write_whole
from wartable.store.rows import StoreError


def shelf_files(data_folder: Path) -> list[Path]:
    """Those that exist, and those of which only backups are left."""
    shelves = (data_folder / SHELF, data_folder / FOLDER / SHELF)
    names = sorted({path.name for shelf in shelves for path in shelf.glob("*.json")})
    files = [*(data_folder / SHELF / name for name in names), data_folder / NOTICES]
    return [file for file in files if file.exists() or backups.folder_for(file).exists()]


def _read(file: Path) -> bytes:
    with explaining(f"{file} can't be read"):
        return file.read_bytes()


def _verified(file: Path) -> bytes:
    content = _read(file)
    try:
        msgspec.json.decode(content, type=dict[str, msgspec.Raw] | list[msgspec.Raw])
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise StoreError(f"{file} is damaged: {error}.") from None
    return content


def back_up(file: Path) -> Backup:
    backup = backups.planned_for_shelf(file, datetime.now(UTC))
    content = _verified(file)
    with explaining(f"{backup.path} could not be written"):
        backups.require_room(file)
        write_whole(backup.path, content)
        backups.rotate(file, backup)
    return backup


def has_a_copy(file: Path) -> bool:
    content = _read(file)
    return any(_read(copy.path) == content for copy in backups.copies_of(file))


def restore(file: Path, backup: Path) -> Path | None:
    """Returns where the present file is kept, if there is one."""
    content = _verified(backup)
    if aside := backups.set_aside_name(file) if file.exists() else None:
        write_whole(aside, _read(file))
    write_whole(file, content)
    return aside
