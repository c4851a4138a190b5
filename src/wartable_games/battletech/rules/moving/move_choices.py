"""Where a unit on a board can go, and what that does to the numbers: for pages, bots and the list of choices."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, total
from wartable.hexes.arcs import direction
from wartable.hexes.grid import Hex, neighbour
from wartable_games.battletech.rules.ground import paths, positions
from wartable_games.battletech.rules.ground.routes import TURNS_BY, Position, Route
from wartable_games.battletech.rules.harm import falls, heat
from wartable_games.battletech.rules.moving import footing
from wartable_games.battletech.rules.moving.courses import Course, Pace
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.shooting import target_numbers, to_hit
from wartable_games.battletech.rules.state import Battle, ThisTurn, Unit
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.units import condition


class Effects(Struct, frozen=True, gc=False):
    attack: int  # on its own numbers to hit
    defence: int  # on those of shots at it
    heat: int


def ways(unit: Unit) -> list[Move]:
    """Each way in which it has MP to move, with nowhere to go yet. A prone 'Mech's begin with standing up."""
    name, abilities, rises = unit.name, unit.pilot.abilities, unit.prone
    every = [Move(name, "walked", stand_up=rises), Move(name, "ran", stand_up=rises)]
    if condition.has(unit, "masc"):
        every.append(Move(name, "ran", stand_up=rises, masc=True))
    if "speed_demon" in abilities:
        every.append(Move(name, "ran", stand_up=rises, speed_demon=True))
    if unit.design.jump:
        every.append(Move(name, "jumped"))
        if "acrobat" in abilities:
            every.append(Move(name, "jumped", acrobat=True))
    return [way for way in every if not (way.why_not_this_way(unit) or way.why_too_far(unit))]


def destinations(battle: Battle, way: Move) -> dict[Position, Route]:
    """By hex and facing: the MP, the hexes moved and the number of rolls. `way` can go to each."""
    return way.pace(battle).reachable()


def effects(unit: Unit, how: Moved, hexes: int) -> Effects:
    hexes += unit.turn.hexes  # before a fall
    moved = replace(unit, turn=ThisTurn(how, hexes))
    defence = total(target_numbers.target_movement(unit.tables, hexes, how == "jumped"))
    return Effects(to_hit.own_movement(moved).value, defence, heat.movement_heat(moved) * (unit.design.kind == "mech"))


def rolls(battle: Battle, move: Move) -> list[tuple[str, int]]:
    """The cause and the number of each piloting roll that a move calls for."""
    unit, course = battle.units[move.unit], move.course(battle)
    if isinstance(course, Refusal):
        return []
    called = [footing.roll_to_stand(unit)] if move.stand_up and not footing.is_sure_footed(unit) else []
    called += [footing.roll_for(unit, roll.peril, roll.after) for roll in course.path.rolls]
    if cause := footing.strain(replace(unit, prone=False, turn=ThisTurn(move.how, course.path.hexes))):
        called.append((cause, 0))
    return [(cause, total(falls.piloting_number(unit, Modifier(cause, more)))) for cause, more in called]


def straight(battle: Battle, way: Move, heading: int) -> Move | None:
    """As far as it can go in one direction. With any MP that are left, it turns toward the nearest enemy."""
    pace = way.pace(battle)
    if way.how == "jumped":
        return _straight_jump(pace, way, heading)
    first = heading if way.stand_up else pace.start.facing
    steps = TURNS_BY[(heading - first) % 6]
    turning = 0 if pace.mover == "battle_armor" else paths.TURN_MP
    where, left = pace.start.hex, pace.mp - turning * len(steps)
    while left > 0:
        step = paths.known_step(pace.board, where, heading, "F", pace.mover, way.how == "ran", pace.ace)
        if isinstance(step, str) or step.mp > left or step.end in pace.barred:
            break
        where, left, steps = step.end, left - step.mp, steps + "F"
    if left > 0:
        steps += TURNS_BY[(_toward_the_enemy(pace, where, heading) - heading) % 6][:left]
    if left < 0 or not (steps or way.stand_up) or pace.why_no_room(pace.place(where, heading)):
        return None
    return replace(way, steps=steps, facing=first if way.stand_up else None)


def _straight_jump(pace: Pace, way: Move, heading: int) -> Move | None:
    line = [pace.start.hex]
    while len(line) <= pace.mp and (beyond := neighbour(line[-1], heading)) in pace.board:
        line.append(beyond)
    where = next((where for where in reversed(line) if isinstance(pace.to(where, heading), Course)), None)
    return replace(way, to=where, facing=_toward_the_enemy(pace, where, heading)) if where else None


def _toward_the_enemy(pace: Pace, where: Hex, otherwise: int) -> int:
    enemy = positions.nearest_enemy(pace.battle, pace.unit, where)
    return direction(where, enemy) if enemy and enemy != where else otherwise
