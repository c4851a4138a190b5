"""The commands that write spreadsheets, and the one that takes a roster into a game."""

import os
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wartable.cli.arguments import AsJson, GameFile
from wartable.cli.terminal import print_json, print_sheet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted
from wartable.formats.records import as_filled_sheet
from wartable.formats.spreadsheets import layout_of, write_spreadsheet
from wartable.formats.text import read_bytes
from wartable.referee import spreadsheets
from wartable.referee.referee import Referee
from wartable.store.files import write_whole
from wartable.store.rows import StoreError

WIDEST = 9  # columns that fit a terminal

Out = Annotated[Path, Argument(metavar="OUT", help="The .csv or .xlsx file to make.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite OUT if it exists.")]


def template(
    kind: Annotated[str, Argument(metavar="KIND", help="Such as nachtfalke-roster. A wrong one lists them all.")],
    out: Out,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Write a spreadsheet to fill in, with a few examples."""
    write_new(out, write_spreadsheet(layout_of(kind), None, out.name), replace, as_json)


def sheet(
    file: GameFile,
    name: Annotated[str, Argument(metavar="SHEET", help="roster, ledger or standings.")],
    out: Out,
    seat: Annotated[str | None, Option(metavar="SEAT", help="A player's name. Without it, a spectator.")] = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Write a game's roster, ledger or standings as a spreadsheet."""
    with closing(Referee.open(file)) as referee:
        write_new(out, spreadsheets.write_game_sheet(referee, name, seat, out.name), replace, as_json)


def write_new(out: Path, data: bytes, replace: bool, as_json: bool) -> None:
    if os.path.lexists(out) and not replace:
        raise StoreError(f"{out} exists already. To overwrite it, add --replace.")
    write_whole(out, data)
    print_json({"file": str(out)}) if as_json else print(f"Wrote {out}.")


def enlist(
    file: GameFile,
    roster: Annotated[Path, Argument(metavar="ROSTER", help="A .csv or .xlsx file.")],
    seat: Annotated[str, Option(metavar="SEAT", help="A player, who buys the units, or organiser, who adds them.")],
    preview: Annotated[bool, Option("--preview", help="Say what would happen, and change nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take a roster's units into a campaign, all or none."""
    with closing(Referee.open(file)) as referee:
        done = (spreadsheets.rehearse if preview else spreadsheets.enlist)(
            referee, seat, read_bytes(roster), str(roster)
        )
        if as_json:
            print_json({"seq": referee.journal.seq, "orders": done.orders, "lines": done.lines})
        else:
            print(*done.lines, *done.remarks, *["Nothing has changed."] * preview, sep="\n")


def show_records(contents: dict[str, Any]) -> None:
    """What `read` found in a spreadsheet."""
    layout = layout_of(contents["kind"])
    things = contents[f"{layout.noun}s"]
    found = as_filled_sheet(layout, [layout.from_data(thing) for thing in things])
    print(f"{counted(len(things), layout.noun)} ({layout.kind}).")
    if len(found.columns) <= WIDEST:
        print_sheet(Sheet("", found.columns, found.rows))
        return
    for row in found.rows:
        print("; ".join(f"{heading}: {cell}" for heading, cell in zip(found.columns, row, strict=True) if cell != ""))
