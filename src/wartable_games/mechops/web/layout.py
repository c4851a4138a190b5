"""Where a scene's zones go on the screen."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import gcd

from msgspec import Struct

from wartable_games.mechops.rules.scenes import COLUMNS, ROWS, Zone

AUTOMATIC_COLUMNS = 3
BOW = 120


class Border(Struct, frozen=True):
    """A line across the box that the centres of two cells span, so that it meets zones of any size."""

    columns: list[int]
    rows: list[int]
    path: str  # SVG, in which the box is 1 by 1


class Layout(Struct, frozen=True):
    columns: int
    cells: dict[str, tuple[int, int]]
    borders: list[Border]

    def has_room(self, zone: str) -> bool:
        """Is the zone alone in the middle of its row, so that it can spread?"""
        column, row = self.cells[zone]
        return (column, self.columns) == (2, 3) and sum(cell[1] == row for cell in self.cells.values()) == 1


def lay_out(zones: Sequence[Zone], borders: Iterable[tuple[str, str]]) -> Layout:
    """A zone takes the free place nearest to what it asks for, or the first one. Empty columns and rows close up."""
    across = range(1, COLUMNS + 1)  # to and fro, so that a chain of zones stays in one piece
    free = [(column, row) for row in range(1, ROWS + 1) for column in (across if row % 2 else reversed(across))]
    spots = {}
    for zone in sorted(zones, key=lambda zone: (zone.column, zone.row).count(None)):
        spots[zone.name] = min(free, key=partial(_misfit, zone))
        free.remove(spots[zone.name])
    columns, rows = (sorted({spot[axis] for spot in spots.values()}) for axis in (0, 1))
    cells = {name: (columns.index(column) + 1, rows.index(row) + 1) for name, (column, row) in spots.items()}
    return Layout(len(columns), cells, [_border(cells[a], cells[b]) for a, b in borders])


def _misfit(zone: Zone, spot: tuple[int, int]) -> tuple[int, bool]:
    column, row = spot
    return abs(column - (zone.column or column)) + abs(row - (zone.row or row)), column > AUTOMATIC_COLUMNS


def _border(start: tuple[int, int], end: tuple[int, int]) -> Border:
    """One that skips a cell bows aside, or it would hide behind the zone in between."""
    (x0, y0), (x1, y1) = sorted((start, end))
    first, last = (1, 0) if y0 > y1 else (0, 1)
    if gcd(x1 - x0, y1 - y0) == 1:
        bend = ".5 .5"
    else:  # along a column or a row, the box is one pixel thick
        bend = f"{BOW} .5" if x0 == x1 else f".5 {BOW}" if y0 == y1 else f"1 {first}"
    return Border([x0, x1], sorted((y0, y1)), f"M0 {first}Q{bend} 1 {last}")
