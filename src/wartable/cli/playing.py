"""The commands that show a game and give its orders."""

from contextlib import closing
from typing import Annotated, Any

from msgspec.structs import asdict
from typer import Argument, BadParameter, Option

from wartable.cli import display, reading
from wartable.cli.arguments import AsJson, GameFile, Reader, Seat
from wartable.cli.terminal import print_json
from wartable.engine.state import ORGANISER
from wartable.referee.bot_driver import BotDriver
from wartable.referee.naming import name_of
from wartable.referee.orders import TableTalk, is_talk
from wartable.referee.referee import Referee


def show(file: GameFile, seat: Reader = None, as_json: AsJson = False) -> None:
    """Show the game as a seat sees it."""
    with closing(Referee.open(file)) as referee:
        seat_view = referee.seat_view(seat)
        if as_json:
            print_json(seat_view.shown())
        else:
            display.position(name_of(referee.journal), seat_view)


def orders(file: GameFile, seat: Seat, as_json: AsJson = False) -> None:
    """List what a seat may do."""
    with closing(Referee.open(file)) as referee:
        seat_view = referee.seat_view(seat)
        if as_json:
            print_json(seat_view.offered())
        else:
            display.choices(seat_view)


def do(
    file: GameFile,
    order: Annotated[str, Argument(metavar="ORDER", help="Its number in `orders`, JSON, or - for JSON on stdin.")],
    seat: Seat,
    seq: Annotated[int | None, Option(metavar="N", help="Only if the game is still at this step.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give an order."""
    with closing(Referee.open(file)) as referee:
        if (number := reading.order_number(order)) is None:
            _submit(referee, seat, reading.order_json(order), seq, as_json)
            return
        seat_view = referee.seat_view(seat)
        referee.expect(seq, seat_view.seq)
        _submit(referee, seat, reading.numbered_choice(seat_view, number), seat_view.seq, as_json)


def undo(file: GameFile, seat: Seat = ORGANISER, as_json: AsJson = False) -> None:
    """Take back a seat's last order; as the organiser, anybody's."""
    with closing(Referee.open(file)) as referee:
        _submit(referee, seat, {"type": "undo"}, None, as_json)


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
    with closing(Referee.open(file)) as referee:
        if seat is None:
            _play_on(referee, None, referee.seq, as_json)
        else:
            _submit(referee, seat, {"type": "unseat_bot"} if off else {"type": "seat_bot", "bot": name}, None, as_json)


def suggest(file: GameFile, seat: Seat, as_json: AsJson = False) -> None:
    """Say what the best bot would do in a seat's place, and why."""
    with closing(Referee.open(file)) as referee:
        (print_json if as_json else display.suggestion)(asdict(BotDriver(referee).suggest(seat)))


def log(file: GameFile, seat: Reader = None, as_json: AsJson = False) -> None:
    """Print the log, as far as a seat may read it."""
    with closing(Referee.open(file)) as referee:
        (print_json if as_json else display.log)(referee.log(seat))


def talk(
    file: GameFile,
    text: Annotated[str | None, Argument(metavar="[TEXT]", help="What to say. Without it, the talk is shown.")] = None,
    seat: Reader = None,
    side: Annotated[bool, Option("--side", help="Say it only to the seat's side.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say something at the table, or print the talk that a seat may read."""
    with closing(Referee.open(file)) as referee:
        if text is None and not side:
            (print_json if as_json else display.talk)(referee.talk(seat))
        elif text is None or seat is None:
            raise BadParameter("give the TEXT to say, and the --seat that says it.")
        else:
            _submit(referee, seat, TableTalk(text, "side" if side else "all").as_dict(), None, as_json)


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
