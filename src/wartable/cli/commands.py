"""The list of commands, and those that need no game's file."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from wartable.cli import backups, game_files, lab_questions, playing, spreadsheets
from wartable.cli.arguments import AsJson, GameId
from wartable.cli.calculating import calculate
from wartable.cli.chronicling import chronicle
from wartable.cli.read_command import show_contents
from wartable.cli.simulating import sim
from wartable.cli.terminal import print_json

app = Typer(
    help="A referee for tabletop wargames.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def serve(
    data: Annotated[Path | None, Option(metavar="DIR", help="The folder of games. By default, your own.")] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port to listen on.")] = 8420,
    lan: Annotated[bool, Option("--lan", help="Let phones on this network join.")] = False,
    host: Annotated[str | None, Option(metavar="ADDRESS", help="Listen on this address only.")] = None,
    demo: Annotated[bool, Option("--demo", help="Start a demo game.")] = False,
) -> None:
    """Serve a folder of games, and print the host's link."""
    if lan and host:
        raise BadParameter("give --lan or --host, not both.")

    from platformdirs import user_data_path

    from wartable.web.serving.server import serve

    folder = data.expanduser() if data else user_data_path("wartable", appauthor=False)
    serve(folder, port, host or ("0.0.0.0" if lan else "127.0.0.1"), demo)


def read(
    file: Annotated[Path, Argument(metavar="FILE", help="A file, or a zip or folder of them.")],
    kind: Annotated[
        str | None, Option("--kind", metavar="KIND", help="Of a spreadsheet, if its header doesn't say.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the units in a .mul, .mtf or .blk file or an Alpha Strike list, or what a spreadsheet or .board holds."""
    from wartable.formats.reading import read as read_contents

    contents = read_contents(file, kind)
    (print_json if as_json else spreadsheets.show_records if "kind" in contents else show_contents)(contents)


def calc(
    game: GameId,
    rule: Annotated[str | None, Argument(metavar="[RULE]", help="Without it, the rules are listed.")] = None,
    pairs: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", help="The rule's arguments.")] = None,
    setup: Annotated[str | None, Option(metavar="FILE", help="Use the group's figures in this setup.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out one rule, without a game."""
    calculate(game, rule, pairs or [], as_json, setup)


app.command()(serve)
app.command()(game_files.new)
app.command()(playing.show)
app.command()(playing.orders)
app.command()(playing.do)
app.command()(playing.undo)
app.command()(playing.bot)
app.command()(playing.suggest)
app.command()(playing.log)
app.command()(playing.talk)
app.command()(game_files.verify)
app.command()(game_files.export)
app.command("import")(game_files.import_)
app.command()(read)
app.command()(calc)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(spreadsheets.template)
app.command()(spreadsheets.sheet)
app.command()(spreadsheets.enlist)
app.command()(chronicle)
app.command()(sim)
app.command()(lab_questions.worth)
app.command()(lab_questions.tournament)
