"""What a campaign supplies for its chronicle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from wartable.engine.sheets import Sheet
from wartable.engine.state import S
from wartable.registry import load_part, plugin
from wartable.web.chart import Chart
from wartable.web.pages import Context
from wartable.web.printouts.printer import public_viewer
from wartable.web.viewer import Viewer

PublicLine = dict[str, Any]  # a log line, as `Referee.log` gives it


class Period(Struct, Generic[S]):
    """One turn or session. Its lines are the public ones that haven't been undone."""

    now: Viewer[S]
    number: int
    lines: list[PublicLine]
    start: int
    end: int
    is_over: bool

    def at(self, step: int) -> Viewer[S]:
        return public_viewer(self.now.referee, step, self.now.game_id)

    def deeds(self, orders: Collection[str]) -> list[tuple[str, str]]:
        """Who gave each order of these types, and what it said first."""
        firsts = {line["seq"]: line for line in reversed(self.lines) if line["seq"] > self.start}
        entries = map(self.now.referee.journal.entry, sorted(firsts))
        return [(entry.seat, firsts[entry.seq]["text"]) for entry in entries if entry.order.get("type") in orders]


class BattleReport(Struct, frozen=True):
    """A battle."""

    title: str
    about: str
    forces: Sequence[tuple[Sequence[str], str]]  # the seats, and what they brought
    verdict: str
    lines: Sequence[str]


class Chapter(Struct, frozen=True):
    title: str
    battles: Sequence[BattleReport]
    news: Sequence[tuple[str, str]]  # each with the seat that it is about
    tally: Mapping[str, str]  # by seat, the leader first
    figure: Context | None = None


def fortunes(seats: Iterable[str], doings: Callable[[str], Iterable[str]]) -> list[tuple[str, str]]:
    """A sentence for each seat that did anything."""
    return [(seat, f"{seat} {done}.") for seat in seats if (done := "; ".join(doings(seat)))]


class Outcome(Struct, frozen=True):
    """How the campaign stands."""

    standings: Sheet  # each row: the seat, its faction, and then figures
    charts: Sequence[Chart]
    figure: Context | None = None
    honours: Sequence[Sheet] = ()  # of pilots or the like, whose rows begin with the seat and the name


class Chronicler(ABC, Generic[S]):
    period: str  # the fact that numbers a line of standings
    stylesheets: Sequence[str] = ()
    shared_template = ""  # SVG definitions, for the figures

    @abstractmethod
    def number(self, state: S) -> int:
        """Of the turn or session under way."""

    @abstractmethod
    def chapter(self, period: Period[S]) -> Chapter: ...

    @abstractmethod
    def outcome(self, viewer: Viewer[S]) -> Outcome: ...


def chronicler_of(game: str) -> Chronicler[Any] | None:
    return load_part(plugin(game).chronicler, None)
