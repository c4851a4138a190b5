"""Hexes as SVG paths. The units are whole numbers, which keeps a path short; hexes.js has the same figures."""

from collections.abc import Collection, Container, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from wartable.hexes.grid import Hex, coordinates, rectangle

Point = tuple[int, int]

COLUMN, ROW, RADIUS = 45, 52, 30  # from one hex to the next, and from its centre to a corner
CORNERS = ((-15, -26), (15, -26), (30, 0), (15, 26), (-15, 26), (-30, 0))  # hexside n starts at corner n
SIDES = ((0, -ROW), (COLUMN, -26), (COLUMN, 26), (0, ROW), (-COLUMN, 26), (-COLUMN, -26))  # to the neighbours
OUTLINE = "m-15-26h30l15 26-15 26h-30l-15-26z"  # from the centre


def centre(place: Hex) -> Point:
    across, down = coordinates(place)
    return RADIUS + COLUMN * (across - 1), ROW // 2 * (down - 1)


def extent(columns: int, rows: int) -> Point:
    return COLUMN * (columns - 1) + 2 * RADIUS, ROW * rows + ROW // 2


def stamped(shape: str, points: Iterable[Point]) -> str:
    """A relative path, once at each point."""
    return "".join(f"M{x} {y}{shape}" for x, y in points)


def outline(centres: Collection[Point]) -> str:
    """Round a set of hexes, along their sides."""
    return "".join("M" + " ".join(f"{x} {y}" for x, y in loop) + "z" for loop in _loops(centres))


def contour(centres: Collection[Point], sharp: Container[Point] = ()) -> str:
    """The same with its corners worn away, as nature would draw it, except for those that are to stay `sharp`."""
    paths = []
    for loop in _loops(centres):
        worn = [corner if corner in sharp else _nudged(*corner) for corner in loop]
        middles = [((x + next_x) // 2, (y + next_y) // 2) for (x, y), (next_x, next_y) in pairwise([*worn, worn[0]])]
        paths.append("M{} {}".format(*middles[-1]))
        for corner, (a, b), (x, y) in zip(loop, worn, middles, strict=True):
            paths.append(f"{'L' if corner in sharp else 'Q'}{a} {b} {x} {y}")
        paths.append("z")
    return "".join(paths)


def _nudged(x: int, y: int) -> Point:
    return x + (x * 7 + y * 13) % 9 - 4, y + (x * 11 + y * 5) % 9 - 4


@lru_cache(maxsize=16)
def rim(columns: int, rows: int) -> frozenset[Point]:
    """The corners round a whole map."""
    return frozenset(corner for loop in _loops([*map(centre, rectangle(columns, rows))]) for corner in loop)


def _loops(centres: Collection[Point]) -> Iterator[list[Point]]:
    """Each border's corners, with the hexes on its right."""
    inside = set(centres)
    following = {
        (x + start[0], y + start[1]): (x + end[0], y + end[1])
        for x, y in centres
        for (across, down), (start, end) in zip(SIDES, pairwise([*CORNERS, CORNERS[0]]), strict=True)
        if (x + across, y + down) not in inside
    }
    while following:
        corner, loop = next(iter(following)), []
        while corner in following:
            loop.append(corner)
            corner = following.pop(corner)
        yield loop
