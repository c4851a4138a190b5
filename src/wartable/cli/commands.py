"""The commands and their flags."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import asdict
from typer import Argument, BadParameter, Option, Typer

from wartable.cli import asking, backups, display, reading, spreadsheets
from wartable.cli.calculating import calculate
from wartable.cli.chronicling import chronicle
from wartable.cli.read_command import show_contents
from wartable.cli.simulating import sim
from wartable.cli.terminal import print_json
from wartable.engine.state import ORGANISER
from wartable.engine.words import counted
from wartable.formats.setups import load_setup
from wartable.referee.bot_driver import BotDriver
from wartable.referee.exports import import_file, write_export
from wartable.referee.naming import name_of
from wartable.referee.orders import TableTalk, is_talk
from wartable.referee.referee import Referee
from wartable.registry import rule_set

app = Typer(
    help="A referee for tabletop wargames.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

GameId = Annotated[str, Argument(metavar="GAME", help="A game's id, such as nachtfalke.")]
GameFile = Annotated[Path, Argument(metavar="FILE", help="The game's file.")]
NewFile = Annotated[Path, Argument(metavar="FILE", help="The file to make, such as club.wartable.")]
Seat = Annotated[str, Option(metavar="SEAT", help="A player's name, or organiser.")]
Reader = Annotated[str | None, Option(metavar="SEAT", help="A player's name, or organiser. Without it, a spectator.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]


def _opened(file: Path) -> closing[Referee[Any]]:
    return closing(Referee.open(file))


@app.command()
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


@app.command()
def new(
    game: GameId,
    file: NewFile,
    setup: Annotated[str, Option(metavar="S", help="A shipped setup's name, or a TOML file.")] = "demo",
    seed: Annotated[int | None, Option(metavar="N", help="Make the referee's dice repeatable.")] = None,
    bot: Annotated[
        list[str] | None, Option(metavar="SEAT[=BOT]", help="Give a seat to a bot. Repeat for more.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Start a game in a new file."""
    rules = rule_set(game)

    def bots_for(seats: list[str]) -> dict[str, str]:
        parts = ((each, "", "") if each in seats or "=" not in each else each.rpartition("=") for each in bot or [])
        return {seat: name for seat, _, name in parts}

    referee = Referee.start(rules, load_setup(rules, setup), seed, bots_for=bots_for)
    BotDriver(referee).play_on()
    _save(referee, file, as_json)


def _save(in_memory: Referee[Any], file: Path, as_json: bool) -> None:
    with closing(in_memory.save_as(file)) as referee:
        if as_json:
            tokens = referee.tokens()
            organiser = tokens.pop(ORGANISER)
            print_json({"id": file.stem, "seats": tokens, "organiser": organiser})
        else:
            display.new_game(referee, file)


@app.command()
def show(file: GameFile, seat: Reader = None, as_json: AsJson = False) -> None:
    """Show the game as a seat sees it."""
    with _opened(file) as referee:
        seat_view = referee.seat_view(seat)
        if as_json:
            print_json(seat_view.shown())
        else:
            display.position(name_of(referee.journal), seat_view)


@app.command()
def orders(file: GameFile, seat: Seat, as_json: AsJson = False) -> None:
    """List what a seat may do."""
    with _opened(file) as referee:
        seat_view = referee.seat_view(seat)
        if as_json:
            print_json(seat_view.offered())
        else:
            display.choices(seat_view)


@app.command()
def do(
    file: GameFile,
    order: Annotated[str, Argument(metavar="ORDER", help="Its number in `orders`, JSON, or - for JSON on stdin.")],
    seat: Seat,
    seq: Annotated[int | None, Option(metavar="N", help="Only if the game is still at this step.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give an order."""
    with _opened(file) as referee:
        if (number := reading.order_number(order)) is None:
            _submit(referee, seat, reading.order_json(order), seq, as_json)
            return
        seat_view = referee.seat_view(seat)
        referee.expect(seq, seat_view.seq)
        _submit(referee, seat, reading.numbered_choice(seat_view, number), seat_view.seq, as_json)


@app.command()
def undo(file: GameFile, seat: Seat = ORGANISER, as_json: AsJson = False) -> None:
    """Take back a seat's last order; as the organiser, anybody's."""
    with _opened(file) as referee:
        _submit(referee, seat, {"type": "undo"}, None, as_json)


@app.command()
def bot(
    file: GameFile,
    name: Annotated[str | None, Argument(metavar="[BOT]", help="A level or a name. By default, the best.")] = None,
    seat: Annotated[str | None, Option(metavar="SEAT", help="Without it, bots that are due move.")] = None,
    off: Annotated[bool, Option("--off", help="Take the seat back.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give a seat to a bot, or take it back."""
    if (name or off) and seat is None:
        raise BadParameter("say which --seat.")
    if name and off:
        raise BadParameter("give a bot's name or --off, not both.")
    with _opened(file) as referee:
        if seat is None:
            _play_on(referee, None, referee.seq, as_json)
        else:
            _submit(referee, seat, {"type": "unseat_bot"} if off else {"type": "seat_bot", "bot": name}, None, as_json)


@app.command()
def suggest(file: GameFile, seat: Seat, as_json: AsJson = False) -> None:
    """Say what the best bot would do in a seat's place, and why."""
    with _opened(file) as referee:
        (print_json if as_json else display.suggestion)(asdict(BotDriver(referee).suggest(seat)))


def _submit(referee: Referee[Any], seat: str, order: object, expected: int | None, as_json: bool) -> None:
    seq = referee.submit(seat, order, seq=expected)
    if not is_talk(order):
        _play_on(referee, seat, seq - 1, as_json)
    elif as_json:
        print_json({"seq": seq})
    else:
        display.talk(referee.talk(seat)[-1:])


def _play_on(referee: Referee[Any], reader: str | None, since: int, as_json: bool) -> None:
    BotDriver(referee).play_on()
    if as_json:
        print_json({"seq": referee.seq})
    else:
        display.outcome(referee.log(reader, after=since), referee.seat_view(reader))


@app.command()
def log(file: GameFile, seat: Reader = None, as_json: AsJson = False) -> None:
    """Print the log, as far as a seat may read it."""
    with _opened(file) as referee:
        (print_json if as_json else display.log)(referee.log(seat))


@app.command()
def talk(
    file: GameFile,
    text: Annotated[str | None, Argument(metavar="[TEXT]", help="What to say. Without it, the talk is shown.")] = None,
    seat: Reader = None,
    side: Annotated[bool, Option("--side", help="Say it only to the seat's side.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say something at the table, or print the talk that a seat may read."""
    with _opened(file) as referee:
        if text is None and not side:
            (print_json if as_json else display.talk)(referee.talk(seat))
        elif text is None or seat is None:
            raise BadParameter("give the TEXT to say, and the --seat that says it.")
        else:
            _submit(referee, seat, TableTalk(text, "side" if side else "all").as_dict(), None, as_json)


@app.command()
def verify(file: GameFile, as_json: AsJson = False) -> None:
    """Check that a game's file is whole."""
    with _opened(file) as referee:
        rows = referee.verify()
    if as_json:
        print_json({"ok": True, "seq": rows - 1})
    else:
        print(f"{file} is whole: {counted(rows, 'row')} checked.")


@app.command()
def export(
    file: GameFile,
    out: Annotated[Path, Argument(metavar="OUT.json", help="A new file, or an earlier export to replace.")],
    as_json: AsJson = False,
) -> None:
    """Write the whole journal as JSON, without tokens."""
    with _opened(file) as referee:
        seq = write_export(referee, out)
    if as_json:
        print_json({"file": str(out), "seq": seq})
    else:
        print(f"{out} holds the game up to step {seq}. It includes every player's secrets.")


@app.command("import")
def import_(
    source: Annotated[Path, Argument(metavar="IN.json", help="An export.")], file: NewFile, as_json: AsJson = False
) -> None:
    """Make a new game file from an export, with fresh tokens."""
    _save(import_file(source), file, as_json)


@app.command()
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


@app.command()
def calc(
    game: GameId,
    rule: Annotated[str | None, Argument(metavar="[RULE]", help="Without it, the rules are listed.")] = None,
    pairs: Annotated[list[str] | None, Argument(metavar="[KEY=VALUE]...", help="The rule's arguments.")] = None,
    setup: Annotated[str | None, Option(metavar="FILE", help="Use the group's figures in this setup.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out one rule, without a game."""
    calculate(game, rule, pairs or [], as_json, setup)


app.command()(backups.backup)
app.command()(backups.restore)
app.command()(spreadsheets.template)
app.command()(spreadsheets.sheet)
app.command()(spreadsheets.enlist)
app.command()(chronicle)
app.command()(sim)
app.command()(asking.worth)
app.command()(asking.tournament)
