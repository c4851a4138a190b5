"""The hexes that a line between two centres crosses. It is all done in whole numbers, so no hexside is missed."""

from functools import lru_cache

from wartable.hexes.grid import Hex, coordinates, from_coordinates


def lines(start: Hex, end: Hex) -> list[list[Hex]]:
    """The hexes in between, in order, with any whose corner the line touches.

    That is one list, unless the line runs along hexsides: then there is one for its left and one for its right.
    """
    (x, y), (end_x, end_y) = coordinates(start), coordinates(end)
    return [[from_coordinates(x + across, y + down) for across, down in way] for way in crossed(end_x - x, end_y - y)]


@lru_cache(maxsize=1024)
def crossed(across: int, down: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """Like `lines`, with an `offset` from the start for each hex."""
    # `aside` is a cross product, and `along` a dot product, each scaled to be whole.
    corners = abs(2 * down), abs(down + 3 * across), abs(down - 3 * across)
    reach, length = max(corners), 3 * across**2 + down**2
    found = []
    for x in range(min(0, across) - 1, max(0, across) + 2):
        top, bottom = min(0, down) - 1, max(0, down) + 1
        if across:  # only so much of the column is near the line
            middle, near = down * x // across, reach // abs(3 * across) + 1
            top, bottom = max(top, middle - near), min(bottom, middle + near)
        for y in range(top + (top + x) % 2, bottom + 1, 2):
            aside, along = 3 * (across * y - down * x), 3 * across * x + down * y
            if abs(aside) <= reach and 0 < along < length:
                found.append((along, aside, (x, y)))
    found.sort()
    if corners.count(reach) == 1:
        return (tuple(step for _, _, step in found),)
    return tuple(tuple(step for _, aside, step in found if aside != other) for other in (reach, -reach))
