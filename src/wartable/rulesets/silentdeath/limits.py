"""Operations, the limits that they put on a force, and the exact search for a force within them."""

from collections import deque
from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct


class Operation(StrEnum):
    OFFENSIVE = "offensive"
    SWEEP = "sweep"
    DEFENSIVE = "defensive"

    @property
    def label(self) -> str:
        return self.capitalize()


PERCENT = {Operation.OFFENSIVE: 70, Operation.SWEEP: 50, Operation.DEFENSIVE: 30}
FULL_HOUSE_PERCENT = {Operation.OFFENSIVE: 50, Operation.SWEEP: 33, Operation.DEFENSIVE: 20}
TWO_SHIPS_FROM = 1500


class Limits(Struct, frozen=True):
    least: Fraction
    most: Fraction
    ships: int  # at least: 1 or 2

    @property
    def totals(self) -> range:
        """The legal totals, since a TPV is a whole number."""
        return range(max(ceil(self.least), 1), floor(self.most) + 1)


def limits(fleet: int, operation: Operation, side: int = 1, enemy: int = 1, full_house: bool = False) -> Limits:
    share = Fraction((FULL_HOUSE_PERCENT if full_house else PERCENT)[operation], 100)
    most = fleet * share * Fraction(min(side, enemy), side)
    if operation is not Operation.DEFENSIVE:
        return Limits(Fraction(0), most, 1)
    return Limits(most / 2, most, 2 if fleet >= TWO_SHIPS_FROM else 1)


def _reachable(values: Sequence[int], most: int) -> Iterator[tuple[int, int]]:
    """Before each ship, and after the last: the totals up to `most` of one or more ships, and of two or more.

    Bit n of a set of totals says that some ships add up to n, so each ship costs a few shifts.
    """
    mask, some, several = (2 << most) - 1, 0, 0
    yield some, several
    for value in values:
        if value <= most:
            several |= some << value & mask
            some |= several | 1 << value
        yield some, several


def has_force(values: Sequence[int], within: Limits) -> bool:
    totals = within.totals
    ((some, several),) = deque(_reachable(values, totals.stop - 1), maxlen=1)
    return (several if within.ships > 1 else some).bit_length() > totals.start


def find_force(values: Sequence[int], within: Limits, aim: int | None = None) -> list[int] | None:
    """The places in `values` of a legal force: the one nearest to `aim`, by default the largest."""
    totals = within.totals
    reached = list(_reachable(values, totals.stop - 1))
    needs_two = within.ships > 1
    legal = reached[-1][needs_two] >> totals.start << totals.start
    if not legal:
        return None
    left, force = _nearest(legal, totals.stop if aim is None else min(max(aim, 0), totals.stop)), []
    for place in reversed(range(len(values))):
        if left and not reached[place][needs_two] >> left & 1:  # it can't be done without this ship
            force.append(place)
            left, needs_two = left - values[place], False
    return force[::-1]


def _nearest(totals: int, aim: int) -> int:
    below, above = totals & (1 << aim) - 1, totals >> aim
    near = [below.bit_length() - 1] * bool(below) + [aim + (above & -above).bit_length() - 1] * bool(above)
    return min(near, key=lambda total: abs(total - aim))


def defensible(values: Sequence[int], fleet: int) -> bool:
    """Can ships of these values field a defensive force, in a fleet of that TPV?"""
    return has_force(values, limits(fleet, Operation.DEFENSIVE))
