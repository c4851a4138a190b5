"""The commands that make, check and export a game's file."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wartable.cli import display
from wartable.cli.arguments import AsJson, GameFile, GameId, HouseRules, NewFile
from wartable.cli.terminal import print_json
from wartable.engine.state import ORGANISER
from wartable.engine.words import counted
from wartable.formats.house_rules import with_house_rules
from wartable.formats.setups import load_setup
from wartable.referee.bot_driver import BotDriver
from wartable.referee.exports import import_file, write_export
from wartable.referee.referee import Referee
from wartable.registry import rule_set


def new(
    game: GameId,
    file: NewFile,
    setup: Annotated[str, Option(metavar="S", help="A shipped setup's name, or a TOML file.")] = "demo",
    house_rules: HouseRules = None,
    seed: Annotated[int | None, Option(metavar="N", help="Make the referee's dice repeatable.")] = None,
    bot: Annotated[
        list[str] | None, Option(metavar="SEAT[=BOT]", help="Give a seat to a bot. Repeat for more.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Start a game in a new file."""
    rules = rule_set(game)
    start = load_setup(rules, setup)
    if house_rules:
        start, _ = with_house_rules(rules, start, house_rules)

    def bots_for(seats: list[str]) -> dict[str, str]:
        parts = ((each, "", "") if each in seats or "=" not in each else each.rpartition("=") for each in bot or [])
        return {seat: name for seat, _, name in parts}

    referee = Referee.start(rules, start, seed, bots_for=bots_for)
    BotDriver(referee).play_on()
    _save(referee, file, as_json)


def import_(
    source: Annotated[Path, Argument(metavar="IN.json", help="An export.")], file: NewFile, as_json: AsJson = False
) -> None:
    """Make a new game file from an export, with fresh tokens."""
    _save(import_file(source), file, as_json)


def _save(in_memory: Referee[Any], file: Path, as_json: bool) -> None:
    with closing(in_memory.save_as(file)) as referee:
        if as_json:
            tokens = referee.tokens()
            organiser = tokens.pop(ORGANISER)
            print_json({"id": file.stem, "seats": tokens, "organiser": organiser})
        else:
            display.new_game(referee, file)


def verify(file: GameFile, as_json: AsJson = False) -> None:
    """Check that a game's file is whole."""
    with closing(Referee.open(file)) as referee:
        rows = referee.verify()
    if as_json:
        print_json({"ok": True, "seq": rows - 1})
    else:
        print(f"{file} is whole: {counted(rows, 'row')} checked.")


def export(
    file: GameFile,
    out: Annotated[Path, Argument(metavar="OUT.json", help="A new file, or an earlier export to replace.")],
    as_json: AsJson = False,
) -> None:
    """Write the whole journal as JSON, without tokens."""
    with closing(Referee.open(file)) as referee:
        seq = write_export(referee, out)
    if as_json:
        print_json({"file": str(out), "seq": seq})
    else:
        print(f"{out} holds the game up to step {seq}. It includes every player's secrets.")
