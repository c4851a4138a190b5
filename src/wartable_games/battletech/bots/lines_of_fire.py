"""What lies between a unit and each hex of the board. Decisions share it for as long as the unit stands there."""

from functools import lru_cache

from msgspec import Struct

from wartable.hexes.arcs import arc, direction
from wartable.hexes.grid import FACINGS, Hex, distance, offset
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.line_of_sight import Stance, height_of, side_hit, sight
from wartable_games.battletech.rules.ground.positions import level
from wartable_games.battletech.rules.ground.terrain_costs import level_in
from wartable_games.battletech.rules.shooting import target_numbers
from wartable_games.battletech.rules.state import Place
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Kind, Mover, Side


class Bearing(Struct, frozen=True, gc=False):
    """From one hex toward another."""

    facing: int  # that points there
    arcs: tuple[Side, ...]  # by facing: the one in which the other hex lies
    sides: tuple[Side, ...]  # by facing: the one that is hit from there


class Line(Struct, frozen=True, gc=False):
    """Between a hex and an enemy."""

    hexes: int
    out: int | None  # the ground's modifier, or None without a line of sight
    back: int | None
    side: Side  # of the enemy
    arc: Side  # of the enemy, in which the hex lies
    level: bool  # both stand on the same one
    bearing: Bearing


class Figure(Struct, frozen=True, gc=False):
    place: Place
    kind: Kind
    mover: Mover
    prone: bool
    settled: bool  # if not, it will turn to face the danger


_bearings: dict[tuple[tuple[int, int], Kind], Bearing] = {}  # they depend only on the offset


def _bearing(start: Hex, end: Hex, kind: Kind) -> Bearing:
    if (key := (offset(start, end), kind)) not in _bearings:
        arcs = tuple(arc(start, facing, end) for facing in FACINGS)
        sides = tuple(side_hit(end, start, facing, kind) for facing in FACINGS)
        _bearings[key] = Bearing(direction(start, end), arcs, sides)
    return _bearings[key]


class Lines(dict[Hex, Line | None]):
    """By the hex in which a unit of that kind would stand. None beyond `reach`."""

    def __init__(self, tables: Tables, board: Board, kind: Kind, mover: Mover, enemy: Figure, reach: int) -> None:
        self.board, self.kind, self.mover, self.enemy, self.reach = board, kind, mover, enemy, reach
        self.tables, self.height = tables, height_of(kind)
        self.stance = Stance(level(board, enemy.mover, enemy.place), height_of(enemy.kind, prone=enemy.prone))

    def __missing__(self, where: Hex) -> Line | None:
        hexes = distance(where, self.enemy.place.hex)
        line = self[where] = self._measure(where, hexes) if hexes <= self.reach else None
        return line

    def _measure(self, where: Hex, hexes: int) -> Line:
        board, enemy, there = self.board, self.enemy, self.enemy.place.hex
        stance = Stance(level_in(board.terrain[where], self.mover), self.height)
        out = sight(self.tables, board, where, there, stance, self.stance).modifier
        back = None if out is None else sight(self.tables, board, there, where, self.stance, stance).modifier
        if out is not None and enemy.prone:
            out += target_numbers.prone_target(self.tables, hexes).value
        even, bearing = stance.level == self.stance.level, _bearing(where, there, self.kind)
        if not enemy.settled:
            return Line(hexes, out, back, "front", "front", even, bearing)
        theirs, facing = _bearing(there, where, enemy.kind), enemy.place.facing
        return Line(hexes, out, back, theirs.sides[facing], theirs.arcs[facing], even, bearing)


lines_to = lru_cache(maxsize=256)(Lines)
