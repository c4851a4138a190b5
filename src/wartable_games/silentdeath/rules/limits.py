"""Operations, the limits that they put on a force, and the exact search for a force within them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from wartable_games.silentdeath.rules.tables import Tables


class Operation(StrEnum):
    OFFENSIVE = "offensive"
    SWEEP = "sweep"
    DEFENSIVE = "defensive"

    @cached_property
    def label(self) -> str:
        return self.capitalize()


class Limits(Struct, frozen=True):
    """The least and the most TPV are `low` and `high`, divided by `parts`: exact, and faster than fractions."""

    low: int
    high: int
    parts: int
    ships: int  # at least: 1 or 2

    @property
    def least(self) -> Fraction:
        return Fraction(self.low, self.parts)

    @property
    def most(self) -> Fraction:
        return Fraction(self.high, self.parts)

    @property
    def totals(self) -> range:
        """The legal totals, since a TPV is a whole number."""
        return range(-(-self.low // self.parts) or 1, self.high // self.parts + 1)


def limits(
    tables: Tables, fleet: int, operation: Operation, side: int = 1, enemy: int = 1, full_house: bool = False
) -> Limits:
    percent = (tables.full_house_percent if full_house else tables.percent)[operation]
    most, parts = fleet * percent * min(side, enemy), 100 * side
    if operation is not Operation.DEFENSIVE:
        return Limits(0, most, parts, 1)
    return Limits(most, 2 * most, 2 * parts, 2 if fleet >= tables.two_ships_from else 1)


def _reachable(values: Iterable[int], most: int, enough: int = 0) -> list[tuple[int, int]]:
    """Before each ship, and after the last: the totals up to `most` of one or more ships, and of two or more.

    Bit n of a set of totals says that some ships add up to n, so each ship costs a few shifts. With `enough`, it stops
    as soon as two or more ships come to that much.
    """
    mask, some, several = (2 << most) - 1, 0, 0
    reached = [(some, several)]
    for value in values:
        if value <= most:
            several |= some << value & mask
            some |= several | 1 << value
        reached.append((some, several))
        if enough and several >> enough:
            break
    return reached


def has_force(values: Iterable[int], within: Limits) -> bool:
    if not within.low and within.ships == 1:
        return min(values, default=within.high + 1) * within.parts <= within.high
    totals = within.totals
    return _reachable(values, totals.stop - 1, enough=totals.start)[-1][within.ships > 1] >> totals.start > 0


def find_force(values: Sequence[int], within: Limits, aim: int | None = None) -> list[int] | None:
    """The places in `values` of a legal force: the one nearest to `aim`, by default the largest."""
    totals = within.totals
    reached = _reachable(values, totals.stop - 1)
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
    lower, higher = below.bit_length() - 1, aim + (above & -above).bit_length() - 1
    return lower if below and (not above or aim - lower <= higher - aim) else higher


def defensible(tables: Tables, values: Iterable[int], fleet: int) -> bool:
    """Can ships of these values field a defensive force, in a fleet of that TPV?"""
    return has_force(values, limits(tables, fleet, Operation.DEFENSIVE))
