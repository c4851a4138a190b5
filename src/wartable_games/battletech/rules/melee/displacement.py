"""Pushes, charges and landings move units. On a board that is done when the phase ends, as attacks are simultaneous."""

from wartable.engine.table import Table
from wartable.hexes.arcs import direction
from wartable.hexes.grid import Hex, distance, neighbour
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.positions import board_of, whereabouts
from wartable_games.battletech.rules.ground.terrain_costs import MOVERS, why_barred
from wartable_games.battletech.rules.harm import falls
from wartable_games.battletech.rules.moving import hiding
from wartable_games.battletech.rules.state import Battle, Collision, PilotingRoll, Place, Unit

SAFE_DROP = 1
DOMINO = PilotingRoll("bumped by another unit")
HEXSIDES_OFF = {  # from straight back, in the order in which they are tried
    "push": (0,),
    "landing": (0, 1, -1, 2, -2, 3),
    "missed_landing": (0, 1, -1, 2, -2, 3),
}
AT_A_TABLE = {
    "push": "Move {target} one hex straight away from {unit}, and {unit} into its place.",
    "landing": "Move {target} one hex straight away from {unit}, and {unit} into its place.",
    "missed_landing": "Move {target} to any hex beside its own, and {unit} into its place.",
    "missed_charge": "Move {unit} into the hex to the left or right of {target}.",
}


def collide(battle: Battle, table: Table, unit: Unit, collision: Collision) -> None:
    if battle.board:
        unit.phase.collision = collision
    else:
        table.say(AT_A_TABLE[collision.kind], unit=unit.name, target=collision.target)


def resolve(battle: Battle, table: Table) -> None:
    for unit in battle.units.values():
        if collision := unit.phase.collision:
            unit.phase.collision, target = None, battle.units[collision.target]
            if unit.place and target.place and distance(unit.place.hex, target.place.hex) == 1:
                _resolve(battle, table, unit, target, collision)


def _resolve(battle: Battle, table: Table, unit: Unit, target: Unit, collision: Collision) -> None:
    start, taken = whereabouts(battle, unit), whereabouts(battle, target).hex
    onward = direction(start.hex, taken)
    if collision.kind == "missed_charge":
        moved = any(shove(battle, table, unit, onward + off) for off in (1, -1))
    else:
        moved = any(shove(battle, table, target, onward + off) for off in HEXSIDES_OFF[collision.kind])
        if moved and collision.kind == "push":
            shove(battle, table, unit, onward)
        elif moved and _can_follow(battle, unit, taken):
            _arrive(battle, table, unit, Place(taken, start.facing))
    if not moved:
        table.say("There is nowhere to go, so {unit} and {target} stay put.", unit=unit.name, target=target.name)


def _can_follow(battle: Battle, unit: Unit, where: Hex) -> bool:
    passable = not why_barred(board_of(battle)[where], unit.design.mover)
    return passable and not positions.in_the_way(battle, unit, Place(where))


def shove(battle: Battle, table: Table, unit: Unit, way: int) -> bool:
    """One hex, if the terrain allows. Whoever is in its way there is shoved on in turn."""
    board, design, start = board_of(battle), unit.design, whereabouts(battle, unit)
    mover = design.mover
    end = Place(neighbour(start.hex, way), start.facing, start.elevation)
    if end.hex not in board or why_barred(board[end.hex], mover):
        return False
    rise = positions.level(board, mover, end) - positions.level(board, mover, start)
    if rise > MOVERS[mover].climbs:
        return False
    if end.elevation:
        end = positions.arriving(board, design, end.hex, end.facing)
    hiding.uncover(battle, table, end.hex)
    while other := positions.in_the_way(battle, unit, end):
        if not bump(battle, table, other, way):
            return False
    _arrive(battle, table, unit, end)
    if -rise > SAFE_DROP and not end.elevation:
        falls.fall_from_above(battle, table, unit, -rise)
    return True


def bump(battle: Battle, table: Table, unit: Unit, way: int) -> bool:
    """Another unit is forced into its hex."""
    moved = shove(battle, table, unit, way)
    if moved and unit.design.kind == "mech":
        unit.phase.piloting_rolls.append(DOMINO)
    return moved


def _arrive(battle: Battle, table: Table, unit: Unit, place: Place) -> None:
    positions.put(battle, unit, place)
    table.say("{unit} is carried into {hex}.", unit=unit.name, hex=place.hex)
    hiding.stop_beside(battle, table, unit)
