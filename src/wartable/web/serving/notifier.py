"""Sends notices, from a thread of its own. They are made of nothing but what a spectator sees."""

import logging
from operator import itemgetter
from queue import SimpleQueue
from time import monotonic
from typing import Any

from msgspec.structs import replace

from wartable.engine.refusals import WartableError
from wartable.engine.table import BATTLE
from wartable.referee.absences import MISSED
from wartable.referee.naming import name_of
from wartable.referee.referee import Referee
from wartable.referee.seat_view import SeatView
from wartable.referee.view_at_row import ViewAtRow
from wartable.web.serving.addresses import Address, AddressBook, send
from wartable.web.serving.data_folder import DataFolder

QUIET_SECONDS = 300  # between two calls to one seat
URGENT_HOURS = 1  # under a deadline so short, no call waits
RETRY_SECONDS = 60
MOST_NEWS = 20  # lines in one notice


class Notifier:
    def __init__(self, data_folder: DataFolder) -> None:
        self._data_folder, self.book = data_folder, AddressBook(data_folder.path)
        self._games: SimpleQueue[str] = SimpleQueue()
        self._stopped = False
        self._called: dict[tuple[str, str], float] = {}  # by address and seat: when
        self._hours_told: dict[tuple[str, str], float | None] = {}  # and the deadline that the game had then
        self.failed: dict[str, float] = {}  # by address: when

    def look_at(self, game_id: str) -> None:
        """Returns at once."""
        self._games.put(game_id)

    def stop(self) -> None:
        self._stopped = True
        self._games.put("")

    def run(self) -> None:
        while (game_id := self._games.get()) and not self._stopped:
            try:
                if referee := self._data_folder.game(game_id):
                    for address in self.book.of(game_id, referee):
                        self._bring_up_to_date(address, referee)
            except WartableError:
                pass  # the game's Notices page says what is wrong
            except Exception as error:  # its text might hold the address
                logging.getLogger("wartable").error("A notice of %r failed: %s.", game_id, type(error).__name__)

    def _bring_up_to_date(self, address: Address, referee: Referee[Any]) -> None:
        if _within(RETRY_SECONDS, self.failed.get(address.key)):
            return
        seat_view = referee.seat_view(None)
        if address.heard > seat_view.seq:  # the game has been restored from a backup
            self.book.update(address := replace(address, heard=seat_view.seq, told={}))
        due = {
            seat: seq
            for seat, seq in _to_call(referee, seat_view, address).items()
            if not self._can_wait((address.key, seat), seat_view.deadline_hours)
        }
        lines = [*_news(referee, seat_view, address.heard), *(_your_turn(seat_view, seat) for seat in due)]
        if lines and self.deliver(address, referee, lines):
            self._called |= {(address.key, seat): monotonic() for seat in due}
            self._hours_told |= {(address.key, seat): seat_view.deadline_hours for seat in due}
            self.book.update(replace(address, heard=seat_view.seq, told=address.told | due))

    def _can_wait(self, call: tuple[str, str], hours: float | None) -> bool:
        """A call soon after another is held back, unless it tells of a new deadline or a short one."""
        is_urgent = hours is not None and (hours <= URGENT_HOURS or hours != self._hours_told.get(call))
        return not is_urgent and _within(QUIET_SECONDS, self._called.get(call))

    def deliver(self, address: Address, referee: Referee[Any], lines: list[str]) -> bool:
        link = [f"{address.origin}/"] if address.origin else []
        sent = send(address.url, name_of(referee.journal), "\n".join([*lines, *link]))
        if sent:
            self.failed.pop(address.key, None)
        else:
            self.failed[address.key] = monotonic()
        return sent


def _within(seconds: float, then: float | None) -> bool:
    return then is not None and monotonic() - then < seconds


def _to_call(referee: Referee[Any], seat_view: SeatView[Any], address: Address) -> dict[str, int]:
    """The people who are newly waited for. One whose own order led to that has seen it already."""
    calls = {}
    for seat, wait in seat_view.waits.items():
        if address.seat in (None, seat) and seat not in seat_view.bots and address.told.get(seat) != wait.seq:
            cause = referee.journal.entry(wait.seq)
            if cause.seat != seat or cause.proxy:
                calls[seat] = wait.seq
    return calls


def _your_turn(seat_view: SeatView[Any], seat: str) -> str:
    until = seat_view.deadlines.get(seat)
    return f"Your turn, {seat}. {seat_view.stage}." + (f" Act by {until:%a %d %b, %H:%M} UTC." if until else "")


def _news(referee: Referee[Any], seat_view: SeatView[Any], heard: int) -> list[str]:
    """Battles, missed deadlines, and the end of the game."""
    told = [
        (seq, line.text)
        for topic in (BATTLE, MISSED)
        for seq, line in referee.journal.on_topic(topic)
        if heard < seq <= seat_view.seq and line.is_for(None)
    ]
    undone = referee.journal.undone(seat_view.seq + 1) if told else set()
    news = [text for seq, text in sorted(told, key=itemgetter(0)) if seq not in undone][-MOST_NEWS:]
    has_just_ended = (
        seat_view.state.result and not ViewAtRow(referee, None, min(heard, seat_view.seq)).seat_view(None).state.result
    )
    return [*news, f"Game over. {seat_view.prompt}"] if has_just_ended else news
