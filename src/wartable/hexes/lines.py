"""The hexes that a line between two centres crosses. It is all done in whole numbers, so no hexside is missed."""

from functools import lru_cache

from wartable.hexes.grid import Hex, coordinates, from_coordinates, offset

_Offsets = tuple[tuple[int, int], ...]


def lines(start: Hex, end: Hex) -> list[list[Hex]]:
    """The hexes in between, in order, with any whose corner the line touches.

    That is one list, unless the line runs along hexsides: then there is one for its left and one for its right.
    """
    x, y = coordinates(start)
    return [[from_coordinates(x + across, y + down) for across, down in way] for way in _crossed(*offset(start, end))]


@lru_cache(maxsize=20_000)
def _crossed(across: int, down: int) -> tuple[_Offsets, ...]:
    # `aside` is a cross product, and `along` a dot product, each scaled to be whole.
    corners = abs(2 * down), abs(down + 3 * across), abs(down - 3 * across)
    reach, length = max(corners), 3 * across**2 + down**2
    found = []
    for x in range(min(0, across) - 1, max(0, across) + 2):
        top = min(0, down) - 1
        for y in range(top + (top + x) % 2, max(0, down) + 2, 2):
            aside, along = 3 * (across * y - down * x), 3 * across * x + down * y
            if abs(aside) <= reach and 0 < along < length:
                found.append((along, aside, x, y))
    found.sort()
    if corners.count(reach) == 1:
        return (tuple((x, y) for _, _, x, y in found),)
    return tuple(tuple((x, y) for _, aside, x, y in found if aside != other) for other in (reach, -reach))
