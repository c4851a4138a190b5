"""What a seat has to hide from somebody who looks at its screen."""

from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from wartable.engine.dice import SeededRoller
from wartable.engine.state import S, copied, seen_by
from wartable.engine.table import Table
from wartable.referee.position import Position
from wartable.referee.referee import Referee
from wartable.referee.seat_view import SeatView


def unsealed(state: S) -> S:
    """The state as if nobody had made a secret choice yet."""
    blank = {
        seat: type(part)()
        for seat, part in state.sealed.items()
        if isinstance(part, Struct) and not any(field.required for field in fields(part))
    }
    return replace(state, sealed=blank)


def holds_secret(seat_view: SeatView[Any]) -> bool:
    return bool(seat_view.state.sealed != unsealed(seat_view.state).sealed)


def chooses_in_secret(referee: Referee[Any], seat: str) -> bool:
    """Would one of the seat's choices be whispered, or sealed? One of each type is tried."""
    seq, position = referee.latest()
    seat_view, whole = SeatView(referee.rules, position, seq, seat), position.state
    if seat not in seat_view.waiting or seat_view.call:
        return False
    state, has_one = seen_by(whole, seat), holds_secret(seat_view)
    tried = set()
    for order in seat_view.rules.proposals(state, seat):
        if type(order) in tried or order.why_not(state, seat):
            continue
        tried.add(type(order))
        after, table = copied(whole), Table(SeededRoller(0))
        order.carry_out(after, seat, table)
        sealed = not has_one and after.sealed.get(seat) != unsealed(after).sealed.get(seat)
        if sealed or any(line.audience is not None for line in table.lines):
            return True
    return False


class WithoutSecrets(Referee[S]):
    """The game with nothing sealed and nothing whispered."""

    def latest(self) -> tuple[int, Position[S]]:
        seq, position = super().latest()
        bare = replace(position, state=unsealed(position.state))
        bare.park([replace(each, so_far=unsealed(each.so_far)) for each in position.all_parked])
        return seq, bare

    def log(
        self, seat: str | None, before: int | None = None, at_least: int | None = None, after: int = -1
    ) -> list[dict[str, Any]]:
        return super().log(None, before, at_least, after)
