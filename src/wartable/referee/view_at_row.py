"""A game as one reader knew it at one step. It is read from the journal, and runs no order again."""

from collections.abc import Callable
from typing import Any

from wartable.engine.refusals import Refused
from wartable.engine.state import S
from wartable.referee.referee import Referee
from wartable.referee.row_builder import RowBuilder
from wartable.referee.seat_view import SeatView
from wartable.store.rows import Proxy, Row


class ViewAtRow(Referee[S]):
    """Whichever seat it is asked about, it answers with what `reader` knew. None is a spectator."""

    def __init__(self, referee: Referee[S], reader: str | None, step: int) -> None:
        self.reader, self.step = reader, step
        super().__init__(referee.journal)

    @property
    def seq(self) -> int:
        return self.step

    def seat_view(self, seat: str | None) -> SeatView[S]:
        return super().seat_view(self.reader)

    def log(
        self, seat: str | None, before: int | None = None, at_least: int | None = None, after: int = -1
    ) -> list[dict[str, Any]]:
        return super().log(self.reader, before, at_least, after)

    def write(self, seat: str, work: Callable[[RowBuilder[S]], Row], seq: int | None = None, proxy: Proxy = "") -> int:
        raise Refused("A replay takes no orders.", "referee.orders")
