"""The cluster hits table: how much of a salvo strikes."""

from fractions import Fraction
from functools import lru_cache

from wartable.engine.dice import TWO_D6
from wartable_games.battletech.rules.tables import Tables

GROUP = 5  # falls and collisions strike in groups of so many points
LOWEST_ROLL, HIGHEST_ROLL = TWO_D6.totals[0], TWO_D6.totals[-1]


def cluster_hits(tables: Tables, size: int, roll: int) -> int:
    """A modified roll stays within the table. A size that has no column is made up of those that do."""
    if size <= 1:
        return size
    column = size if size in tables.clusters else max(each for each in tables.clusters if each < size)
    row = min(max(roll, LOWEST_ROLL), HIGHEST_ROLL) - LOWEST_ROLL
    return tables.clusters[column][row] + cluster_hits(tables, size - column, roll)


@lru_cache(maxsize=1024)
def average_hits(tables: Tables, size: int, modifier: int = 0) -> Fraction:
    odds = TWO_D6.odds(lambda roll: cluster_hits(tables, size, roll + modifier))
    return sum((hits * chance for hits, chance in odds.items()), Fraction(0))


def grouped(points: int, group: int = GROUP) -> list[int]:
    """Damage in the groups that each strike one location: 12 in fives is 5, 5 and 2."""
    whole, rest = divmod(points, group)
    return [group] * whole + [rest] * bool(rest)
