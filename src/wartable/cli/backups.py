"""The commands for backups."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wartable.cli.terminal import print_json, print_sheet
from wartable.engine.sheets import Sheet
from wartable.referee import backups
from wartable.store.backups import Backup, backups_of, folder_for
from wartable.store.rows import StoreError

GameFile = Annotated[Path, Argument(metavar="FILE", help="The game's file.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]


def _described(backup: Backup) -> dict[str, Any]:
    return {"file": str(backup.path), "seq": backup.seq, "taken": backup.taken.isoformat(timespec="seconds")}


def backup(file: GameFile, as_json: AsJson = False) -> None:
    """Back a game up now, as the server does by itself."""
    made = backups.back_up(file)
    if as_json:
        print_json(_described(made))
    else:
        print(f"{made.path} holds the game up to step {made.seq}.")


def restore(
    file: GameFile,
    which: Annotated[
        str | None, Argument(metavar="[BACKUP]", help="Its number in the list, or its file. Without it, the list.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a game's backups, or put one in its place. The present file is kept."""
    found = backups_of(file)
    if which is None:
        _list(file, found, as_json)
        return
    restored = backups.restore(file, _chosen(file, found, which))
    if as_json:
        aside = restored.set_aside and str(restored.set_aside)
        print_json({"seq": restored.seq, "replaced": aside, "links_kept": restored.links_kept})
        return
    print(f"{file} is restored, and is at step {restored.seq}.")
    if restored.set_aside:
        print(f"The file that it replaces is kept as {restored.set_aside}.")
    if not restored.links_kept:
        print("Its links are those of the backup: replace any that you have revoked since.")


def _list(file: Path, found: list[Backup], as_json: bool) -> None:
    if as_json:
        print_json({"backups": list(map(_described, found))})
    elif found:
        rows = [(number, f"{each.taken.astimezone():%Y-%m-%d %H:%M}", each.seq) for number, each in enumerate(found, 1)]
        print_sheet(Sheet(f"Backups in {folder_for(file)}", ("No.", "Taken", "Step"), rows))
        print(f"\nTo restore the newest: wartable restore {file} 1")
    else:
        print(f"{file} has no backups in {folder_for(file)}.")


def _chosen(file: Path, found: list[Backup], which: str) -> Path:
    if not which.isdecimal():
        return Path(which)
    numbered = {str(number): each.path for number, each in enumerate(found, 1)}
    if which not in numbered:
        raise StoreError(f"{file} has no backup no. {which}. Leave out the number to list those that it has.")
    return numbered[which]
