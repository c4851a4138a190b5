"""The cluster hits table: how much of a salvo strikes."""

from fractions import Fraction
from functools import cache

from wartable.engine.dice import TWO_D6

# By the salvo's size, the hits on a roll of 2 to 12
CLUSTER_HITS = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    3: (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3),
    4: (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    6: (2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    7: (2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7),
    8: (3, 3, 4, 4, 5, 5, 5, 6, 6, 8, 8),
    9: (3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    11: (4, 4, 5, 7, 7, 7, 7, 9, 9, 11, 11),
    12: (4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12),
    13: (4, 4, 5, 8, 8, 8, 8, 11, 11, 13, 13),
    14: (5, 5, 6, 9, 9, 9, 9, 11, 11, 14, 14),
    15: (5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15),
    16: (5, 5, 7, 10, 10, 10, 10, 13, 13, 16, 16),
    17: (5, 5, 7, 10, 10, 10, 10, 14, 14, 17, 17),
    18: (6, 6, 8, 11, 11, 11, 11, 14, 14, 18, 18),
    19: (6, 6, 8, 11, 11, 11, 11, 15, 15, 19, 19),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
    21: (7, 7, 9, 13, 13, 13, 13, 17, 17, 21, 21),
    22: (7, 7, 9, 14, 14, 14, 14, 18, 18, 22, 22),
    23: (7, 7, 10, 15, 15, 15, 15, 19, 19, 23, 23),
    24: (8, 8, 10, 16, 16, 16, 16, 20, 20, 24, 24),
    25: (8, 8, 10, 16, 16, 16, 16, 21, 21, 25, 25),
    26: (9, 9, 11, 17, 17, 17, 17, 21, 21, 26, 26),
    27: (9, 9, 11, 17, 17, 17, 17, 22, 22, 27, 27),
    28: (9, 9, 11, 17, 17, 17, 17, 23, 23, 28, 28),
    29: (10, 10, 12, 18, 18, 18, 18, 23, 23, 29, 29),
    30: (10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30),
    40: (12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40),
}
GROUP = 5  # falls and collisions strike in groups of so many points
LOWEST_ROLL, HIGHEST_ROLL = TWO_D6.totals[0], TWO_D6.totals[-1]


def cluster_hits(size: int, roll: int) -> int:
    """A modified roll stays within the table. A size that has no column is made up of those that do."""
    if size <= 1:
        return size
    column = size if size in CLUSTER_HITS else max(each for each in CLUSTER_HITS if each < size)
    row = min(max(roll, LOWEST_ROLL), HIGHEST_ROLL) - LOWEST_ROLL
    return CLUSTER_HITS[column][row] + cluster_hits(size - column, roll)


@cache
def average_hits(size: int, modifier: int = 0) -> Fraction:
    odds = TWO_D6.odds(lambda roll: cluster_hits(size, roll + modifier))
    return sum((hits * chance for hits, chance in odds.items()), Fraction(0))


def grouped(points: int, group: int = GROUP) -> list[int]:
    """Damage in the groups that each strike one location: 12 in fives is 5, 5 and 2."""
    whole, rest = divmod(points, group)
    return [group] * whole + [rest] * bool(rest)
