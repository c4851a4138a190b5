"""Operations, the limits that they put on a force, and the exact search for a force within them."""

from collections.abc import Sequence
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


def find_force(values: Sequence[int], within: Limits, aim: int | None = None) -> list[int] | None:
    """The places in `values` of a legal force: the one nearest to `aim`, by default the largest.

    Bit n of a set of totals says that some ships add up to n, so each ship costs a few shifts.
    """
    totals = within.totals
    mask = (1 << totals.stop) - 1
    reached = [(1, 0, 0)]  # before each ship: the totals of 0 or more ships, of 1 or more, and of 2 or more
    for value in values:
        any_, one, two = reached[-1]
        more = any_ << value & mask
        reached.append((any_ | more, one | more, two | one << value & mask))

    legal = reached[-1][within.ships] >> totals.start << totals.start
    if not legal:
        return None
    left, needed, force = _nearest(legal, totals.stop if aim is None else aim), within.ships, []
    for place in reversed(range(len(values))):
        if not reached[place][needed] >> left & 1:  # it can't be done without this ship
            force.append(place)
            left, needed = left - values[place], max(needed - 1, 0)
    return force[::-1]


def _nearest(totals: int, aim: int) -> int:
    below, above = totals & (1 << aim) - 1, totals >> aim
    near = [below.bit_length() - 1] * bool(below) + [aim + (above & -above).bit_length() - 1] * bool(above)
    return min(near, key=lambda total: abs(total - aim))


def defensible(values: Sequence[int], fleet: int) -> bool:
    """Can ships of these values field a defensive force, in a fleet of that TPV?"""
    return find_force(values, limits(fleet, Operation.DEFENSIVE)) is not None
