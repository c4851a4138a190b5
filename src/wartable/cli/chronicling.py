"""The command that writes a campaign's chronicle."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument

from wartable.cli.arguments import AsJson, GameFile
from wartable.cli.spreadsheets import Replace, write_new
from wartable.referee.referee import Referee


def chronicle(
    file: GameFile,
    out: Annotated[Path, Argument(metavar="OUT.html", help="The file to make.")],
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Write a campaign's story as one HTML file, from what a spectator sees."""
    from wartable.web.printouts.chronicle import write_chronicle

    with closing(Referee.open(file)) as referee:
        write_new(out, write_chronicle(referee).encode(), replace, as_json)
