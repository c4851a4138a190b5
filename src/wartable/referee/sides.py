"""The sides of a game, as they were at its start."""

from typing import Any

from wartable.engine.state import seen_by
from wartable.referee.position import position_after
from wartable.referee.referee import Referee

Side = tuple[str, ...]


def sides_of(referee: Referee[Any]) -> list[Side]:
    state = seen_by(position_after(0, referee.journal, referee.rules).state, None)
    sides: list[Side] = []
    left = referee.seats
    while left:
        together = {left[0], *referee.rules.teammates(state, left[0])}
        sides.append(tuple(seat for seat in left if seat in together))
        left = [seat for seat in left if seat not in together]
    return sides
