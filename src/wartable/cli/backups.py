"""The commands for backups."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from wartable.cli.arguments import AsJson
from wartable.cli.terminal import print_json, print_sheet
from wartable.engine.sheets import Sheet
from wartable.referee import backups
from wartable.store.backups import (
    Backup,
    SetAside,
    as_deleted,
    backups_of,
    copies_of,
    folder_for,
    is_shelf_file,
    set_aside_of,
)
from wartable.store.rows import StoreError

KeptFile = Annotated[Path, Argument(metavar="FILE", help="A game's file, shelf/KIND.json or notices.json.")]


def _described(backup: Backup | SetAside) -> dict[str, Any]:
    more = {"seq": backup.seq} if isinstance(backup, Backup) else {"why": backup.why}
    return {"file": str(backup.path), **more, "taken": backup.taken.isoformat(timespec="seconds")}


def backup(file: KeptFile, as_json: AsJson = False) -> None:
    """Back up a game, a shelf's file or notices.json now, as the server does by itself."""
    made = backups.back_up(file)
    if as_json:
        print_json(_described(made))
    elif is_shelf_file(file):
        print(f"{made.path} is a copy of {file}.")
    else:
        print(f"{made.path} holds the game up to step {made.seq}.")


def restore(
    file: KeptFile,
    which: Annotated[
        str | None, Argument(metavar="[BACKUP]", help="Its number in the list, or its file. Without it, the list.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a file's backups, or put one in its place. The present file is kept."""
    if which is None:
        _list(file, as_json)
        return
    restored = backups.restore(file, _chosen(file, which))
    if as_json:
        aside = restored.set_aside and str(restored.set_aside)
        print_json({"seq": restored.seq, "replaced": aside, "links_kept": restored.links_kept})
        return
    print(f"{file} is restored" + ("." if restored.seq is None else f", and is at step {restored.seq}."))
    if restored.set_aside:
        print(f"The file that it replaces is kept as {restored.set_aside}.")
    if not restored.links_kept:
        print("Its links are those of the backup: replace any that you have revoked since.")


def _list(file: Path, as_json: bool) -> None:
    if as_json:
        taken, set_aside = map(_described, backups_of(file)), map(_described, set_aside_of(file))
        print_json({"backups": list(taken), "set_aside": list(set_aside)})
    elif found := copies_of(file):
        rows = [
            (number, f"{each.taken.astimezone():%Y-%m-%d %H:%M}", each.gist) for number, each in enumerate(found, 1)
        ]
        print_sheet(Sheet(f"Backups in {folder_for(file)}", ("No.", "Taken", "Holds"), rows))
        newest = found.index(deleted) + 1 if (deleted := as_deleted(file)) else 1
        print(f"\nTo restore the newest: wartable restore {file} {newest}")
    else:
        print(f"{file} has no backups in {folder_for(file)}.")


def _chosen(file: Path, which: str) -> Path:
    if not which.isdecimal():
        return Path(which)
    numbered = {str(number): each.path for number, each in enumerate(copies_of(file), 1)}
    if which not in numbered:
        raise StoreError(f"{file} has no backup no. {which}. Leave out the number to list those that it has.")
    return numbered[which]
