"""Where a scene's zones go on the screen."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct

from wartable_games.mechops.rules.scenes import COLUMNS, ROWS, Zone

AUTOMATIC_COLUMNS = 3

Cell = tuple[int, int]  # its column and row


class Borders(Struct, frozen=True):
    """A zone's borders. Its half of each line stays in its own cell, so that none passes behind another zone."""

    path: str  # SVG, from the centre of a cell that reaches 1 each way
    far: list[str]  # the bordering zones in cells that don't touch this one: they are named instead


class Layout(Struct, frozen=True):
    columns: int
    cells: dict[str, Cell]
    borders: dict[str, Borders]

    def has_room(self, zone: str) -> bool:
        """Is the zone alone in the middle of its row, so that it can spread?"""
        column, row = self.cells[zone]
        return (column, self.columns) == (2, 3) and sum(cell[1] == row for cell in self.cells.values()) == 1


def lay_out(zones: Sequence[Zone], borders: Iterable[tuple[str, str]]) -> Layout:
    """A zone takes the free place nearest to what it asks for, next to those that it borders. Gaps close up."""
    linked = {pair for a, b in borders for pair in ((a, b), (b, a))}
    bordering = {zone.name: [each.name for each in zones if (zone.name, each.name) in linked] for zone in zones}
    across = range(1, COLUMNS + 1)  # to and fro, so that a chain of zones stays in one piece
    free = [(column, row) for row in range(1, ROWS + 1) for column in (across if row % 2 else reversed(across))]
    spots: dict[str, Cell] = {}
    for zone in sorted(zones, key=lambda zone: (zone.column, zone.row).count(None)):
        placed = [spots[name] for name in bordering[zone.name] if name in spots]
        spots[zone.name] = min(free, key=partial(_misfit, zone, placed))
        free.remove(spots[zone.name])
    columns, rows = (sorted({spot[axis] for spot in spots.values()}) for axis in (0, 1))
    cells = {name: (columns.index(column) + 1, rows.index(row) + 1) for name, (column, row) in spots.items()}
    drawn = {name: _borders(cells[name], {each: cells[each] for each in others}) for name, others in bordering.items()}
    return Layout(len(columns), cells, drawn)


def _misfit(zone: Zone, bordering: Iterable[Cell], spot: Cell) -> tuple[int, bool, int]:
    column, row = spot
    from_asked = abs(column - (zone.column or column)) + abs(row - (zone.row or row))
    return from_asked, column > AUTOMATIC_COLUMNS, sum(not _touch(spot, each) for each in bordering)


def _touch(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1


def _borders(own: Cell, bordering: dict[str, Cell]) -> Borders:
    path = "".join(f"M0 0L{cell[0] - own[0]} {cell[1] - own[1]}" for cell in bordering.values() if _touch(own, cell))
    return Borders(path, [name for name, cell in bordering.items() if not _touch(own, cell)])
