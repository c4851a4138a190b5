"""Where a scene's zones go on the screen."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct

from wartable.rulesets.mechops.scenes import ROWS, Zone

AUTOMATIC_COLUMNS = 3


class Layout(Struct, frozen=True):
    columns: int
    rows: int
    cells: dict[str, tuple[int, int]]
    borders: list[str]  # SVG paths, in cells

    def has_room(self, zone: str) -> bool:
        """Is the zone alone in the middle of its row, so that it can spread?"""
        column, row = self.cells[zone]
        return 2 * column == self.columns + 1 and sum(cell[1] == row for cell in self.cells.values()) == 1


def lay_out(zones: Sequence[Zone], borders: Iterable[tuple[str, str]]) -> Layout:
    """A zone without a place takes the first free one. Empty columns and rows close up."""
    placed = {zone.name: (zone.column, zone.row) for zone in zones if zone.column and zone.row}
    grid = product(range(1, ROWS + 1), range(1, AUTOMATIC_COLUMNS + 1))
    free = ((column, row) for row, column in grid if (column, row) not in placed.values())
    spots = {zone.name: placed.get(zone.name) or next(free) for zone in zones}
    columns, rows = (sorted({spot[axis] for spot in spots.values()}) for axis in (0, 1))
    cells = {name: (columns.index(column) + 1, rows.index(row) + 1) for name, (column, row) in spots.items()}
    return Layout(len(columns), len(rows), cells, [_border(cells[a], cells[b]) for a, b in borders])


def _border(start: tuple[int, int], end: tuple[int, int]) -> str:
    """One that skips a cell bows aside, or it would hide behind the zone in between."""
    (x0, y0), (x1, y1) = ((column - 0.5, row - 0.5) for column, row in (start, end))
    bow_x, bow_y = (abs(y1 - y0) > 1 and x0 == x1), (abs(x1 - x0) > 1 and y0 == y1)
    return f"M{x0} {y0}Q{(x0 + x1) / 2 + bow_x} {(y0 + y1) / 2 + bow_y} {x1} {y1}"
