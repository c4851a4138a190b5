"""What `read` shows to people."""

import sys
from typing import Any

from wartable.cli.terminal import print_sheet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, spaced

UNSHOWN = ("id", "doubt", "sheet", "no_sheet")


def show_contents(contents: dict[str, Any]) -> None:
    (_show_board if "board" in contents else _show_units)(contents)


def _show_board(contents: dict[str, Any]) -> None:
    board = contents["board"]
    print("A board of {width} by {height} hexes, on levels {levels[0]} to {levels[1]}.".format_map(board))
    print_sheet(Sheet("", ["Terrain", "Hexes"], [[spaced(name), count] for name, count in board["terrain"].items()]))
    for name, places in board["unplayed"].items():
        print(f"Not played: {name}, in {counted(len(places), 'hex', 'hexes')}, from {places[0]}.")


def _show_units(contents: dict[str, Any]) -> None:
    units = contents["units"]
    columns = [key for key in dict.fromkeys(key for unit in units for key in unit) if key not in UNSHOWN]
    print(f"{counted(len(units), 'unit')}.")
    if units:
        rows = [[_cell(key, unit.get(key)) for key in columns] for unit in units]
        print_sheet(Sheet("", [spaced(key).capitalize() for key in columns], rows))
    for unit in units:
        if "doubt" in unit:
            print(f"{unit['chassis']} {unit['model']}".strip() + f": {unit['doubt']}")
        if "no_sheet" in unit:
            print(unit["no_sheet"])
    for cause in contents.get("skipped", ()):
        print(f"Skipped: {cause}", file=sys.stderr)


def _cell(key: str, value: object) -> object:
    return "yes" if value is True else spaced(str(value)) if key == "kind" and value else value
