"""The arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

GameId = Annotated[str, Argument(metavar="GAME", help="A game's id, such as nachtfalke.")]
GameFile = Annotated[Path, Argument(metavar="FILE", help="The game's file.")]
NewFile = Annotated[Path, Argument(metavar="FILE", help="The file to make, such as club.wartable.")]
Seat = Annotated[str, Option(metavar="SEAT", help="A player's name, or organiser.")]
Reader = Annotated[str | None, Option(metavar="SEAT", help="A player's name, or organiser. Without it, a spectator.")]
HouseRules = Annotated[Path | None, Option(metavar="FILE", help="Play by this house rule set, as CSV or XLSX.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]


def option(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)
