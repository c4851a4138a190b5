"""Where a squad's troopers stand on its base, whose radius is 1."""

from functools import cache

# By how many are drawn: each one's size, and how many stand in each rank from the back.
RANKS = {
    1: (1.5, (1,)),
    2: (1.1, (2,)),
    3: (0.92, (1, 2)),
    4: (0.82, (2, 2)),
    5: (0.76, (2, 3)),
    6: (0.72, (3, 3)),
    7: (0.62, (2, 3, 2)),
    8: (0.58, (3, 3, 2)),
    9: (0.56, (3, 4, 2)),
    10: (0.56, (3, 4, 3)),
    11: (0.52, (3, 4, 4)),
    12: (0.5, (4, 4, 4)),
}


@cache
def places(troopers: int) -> tuple[tuple[str, str, float], ...]:
    """The left, top and size of each one's square. A larger squad is drawn as the largest here."""
    size, ranks = RANKS[min(max(troopers, 1), max(RANKS))]
    return tuple(
        (f"{size * (0.74 * (file - (files - 1) / 2) - 0.5):.2f}", f"{size * (0.92 * back - 0.5):.2f}", size)
        for rank, files in enumerate(ranks)
        for back in [rank - (len(ranks) - 1) / 2]
        for file in range(files)
    )
