"""The library's public face. Everything that goes in or comes out is plain data.

The referee and the file formats are imported late, so that `calc` starts without them.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec

from wartable.bots.own import bot_maker, bot_name
from wartable.formats.text import read_bytes
from wartable.registry import game_ids, rule_set

if TYPE_CHECKING:
    from wartable.formats.setups import SetupSource
    from wartable.referee.referee import Referee


class Game:
    """A running game. Get one from `new` or `load`."""

    def __init__(self, referee: "Referee[Any]") -> None:
        from wartable.referee.bot_driver import BotDriver

        self._referee = referee
        self._bot_driver = BotDriver(referee)

    @property
    def seats(self) -> list[str]:
        """All players."""
        return list(self._referee.seats)

    @property
    def waiting(self) -> list[str]:
        """The seats that the game is waiting for."""
        return list(self._referee.seat_view(None).waiting)

    @property
    def seq(self) -> int:
        """Grows with every accepted order but table talk, and every undo."""
        return self._referee.journal.seq

    @property
    def result(self) -> dict[str, Any] | None:
        """None, then {"winners": [...], "reason": "..."}."""
        return self._referee.seat_view(None).result()

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """The game as a seat sees it. None is a spectator."""
        return self._referee.seat_view(seat).view()

    def log(self, seat: str | None = None) -> list[dict[str, Any]]:
        """The lines that a seat may read, oldest first."""
        return self._referee.log(seat)

    def choices(self, seat: str | None) -> list[dict[str, Any]]:
        """Ready orders for a seat that is waited for."""
        return [choice.as_dict() for choice in self._referee.seat_view(seat).choices]

    def submit(self, seat: str, order: dict[str, Any]) -> int:
        """Give an order, and get the `seq` after any bots have answered. Raises `Refused` if it is illegal."""
        from wartable.referee.orders import is_talk

        seq = self._referee.submit(seat, order)
        return seq if is_talk(order) else self.play_bots()

    def talk(self, seat: str | None = None) -> list[dict[str, Any]]:
        """The table talk that a seat may read, oldest first. The `table_talk` order adds to it."""
        return self._referee.talk(seat)

    def undo(self, seat: str) -> int:
        """Take back the seat's last order, and get the new `seq`. Raises `Refused` if that isn't free."""
        return self.submit(seat, {"type": "undo"})

    @property
    def bots(self) -> dict[str, str]:
        """The names of the bots, by seat."""
        return dict(self._referee.seat_view(None).bots)

    def seat_bot(self, seat: str, bot: Any = None) -> int:
        """Give a seat to a bot: by default the best, or one by name, or your own `decide(view, choices)`."""
        if bot is None or isinstance(bot, str):
            return self.submit(seat, {"type": "seat_bot", "bot": bot})
        self._bot_driver.seat_own(seat, bot_name(bot), bot_maker(self._bot_driver.playbook, bot))
        return self.play_bots()

    def unseat_bot(self, seat: str) -> int:
        """Take a seat back from its bot."""
        return self.submit(seat, {"type": "unseat_bot"})

    def play_bots(self) -> int:
        """Let bots move and passed deadlines apply, as they do after every order, and get the new `seq`."""
        self._bot_driver.play_on()
        return self.seq

    def suggest(self, seat: str) -> dict[str, Any]:
        """The best bot's move for a seat that is waited for: {"order", "text", "reason", "bot", "seq"}."""
        return msgspec.structs.asdict(self._bot_driver.suggest(seat))

    def enlist(self, seat: str, path: str | PathLike[str], *, preview: bool = False) -> list[dict[str, Any]]:
        """Give the orders that buy or add a roster's units, all or none, and get them. A preview gives none."""
        from wartable.referee.spreadsheets import enlist, rehearse

        orders = (rehearse if preview else enlist)(self._referee, seat, read_bytes(Path(path)), str(path)).orders
        if not preview:
            self.play_bots()
        return orders

    def write(self, path: str | PathLike[str], sheet: str, seat: str | None = None) -> None:
        """Write the "roster", "ledger" or "standings" to a .csv or .xlsx file, as far as a seat may see them."""
        from wartable.referee.spreadsheets import write_game_sheet
        from wartable.store.files import write_whole

        write_whole(Path(path), write_game_sheet(self._referee, sheet, seat, Path(path).name))

    def rematch(self, seed: int | None = None, path: str | PathLike[str] | None = None) -> "Game":
        """A new game from a finished one's setup, with every bot on the next side. The arguments are as for `new`."""
        from wartable.referee.rematch import rematch_of

        return _begin(rematch_of(self._referee, seed), path)

    def close(self) -> None:
        """Let go of the game's file."""
        self._referee.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def games() -> list[str]:
    """The ids of the installed games."""
    return game_ids()


def new(
    game: str, setup: "SetupSource" = "demo", seed: int | None = None, path: str | PathLike[str] | None = None
) -> Game:
    """Start a game, in memory or in a new file. Without a seed, dice come from the operating system."""
    from wartable.formats.setups import load_setup
    from wartable.referee.referee import Referee

    rules = rule_set(game)
    return _begin(Referee.start(rules, load_setup(rules, setup), seed), path)


def _begin(referee: "Referee[Any]", path: str | PathLike[str] | None) -> Game:
    started = Game(referee if path is None else referee.save_as(Path(path)))
    started.play_bots()
    return started


def load(path: str | PathLike[str]) -> Game:
    """Open a game's file."""
    from wartable.referee.referee import Referee

    return Game(Referee.open(Path(path)))


def calc(game: str, rule: str, /, **arguments: Any) -> dict[str, Any]:
    """Work out one rule without a game. Raises `Refused` for what the rules don't allow."""
    return rule_set(game).calculate(rule, arguments)


def read(path: str | PathLike[str], kind: str | None = None) -> dict[str, Any]:
    """What is in a file that players already have, or in a zip or folder of them: {"units": [...]}.

    A spreadsheet gives its "kind", which its header shows, and its "units", "maps", "profiles" or the like.
    """
    from wartable.formats import reading

    return reading.read(path, kind)


def write(path: str | PathLike[str], kind: str, records: Iterable[dict[str, Any]] | None = None) -> None:
    """Write records, such as `read` gives, to a .csv or .xlsx file. Without any, write a template."""
    from wartable.formats.spreadsheets import layout_of, write_spreadsheet
    from wartable.store.files import write_whole

    write_whole(Path(path), write_spreadsheet(layout_of(kind), records, Path(path).name))
