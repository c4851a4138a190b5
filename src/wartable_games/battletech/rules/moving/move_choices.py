"""Where a unit on a board can go, and what that does to the numbers: for pages, bots and the list of choices."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, total
from wartable.hexes.arcs import direction
from wartable.hexes.grid import Hex, neighbours
from wartable_games.battletech.rules.ground import paths, positions
from wartable_games.battletech.rules.ground.routes import TURNS_BY, Position, Route
from wartable_games.battletech.rules.harm import falls, heat
from wartable_games.battletech.rules.moving import footing
from wartable_games.battletech.rules.moving.courses import Pace
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.shooting import target_numbers, to_hit
from wartable_games.battletech.rules.state import Battle, ThisTurn, Unit
from wartable_games.battletech.rules.terms import Moved


class Effects(Struct, frozen=True, gc=False):
    attack: int  # on its own numbers to hit
    defence: int  # on those of shots at it
    heat: int


class Way(Struct, frozen=True, cache_hash=True):
    how: Moved
    masc: bool = False
    speed_demon: bool = False
    acrobat: bool = False

    def move(self, unit: Unit) -> Move:
        """With nowhere to go yet. A prone 'Mech's walk or run begins with standing up."""
        rises = unit.prone and self.how != "jumped"
        return Move(unit.name, self.how, 0, rises, False, self.masc, self.speed_demon, self.acrobat)


WALK, RUN, JUMP = Way("walked"), Way("ran"), Way("jumped")
MASC_RUN, SPEED_DEMON_RUN, ACROBAT_JUMP = (
    Way("ran", masc=True),
    Way("ran", speed_demon=True),
    Way("jumped", acrobat=True),
)


def ways_to_try(unit: Unit) -> list[Way]:
    """Those that its design and its pilot's abilities offer, whatever state it is in."""
    every, abilities = [WALK, RUN], unit.pilot.abilities
    if "masc" in unit.design.traits:
        every.append(MASC_RUN)
    if "speed_demon" in abilities:
        every.append(SPEED_DEMON_RUN)
    if unit.design.jump:
        every += (JUMP, ACROBAT_JUMP) if "acrobat" in abilities else (JUMP,)
    return every


def ways(unit: Unit) -> list[Move]:
    """Each way in which it has MP to move, with nowhere to go yet."""
    moves = (way.move(unit) for way in ways_to_try(unit))
    return [move for move in moves if not (move.why_not_this_way(unit) or move.why_too_far(unit))]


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


def straight(way: Way, heading: int, battle: Battle, unit: Unit) -> Move | None:
    """As far as it can go in one direction. With any MP that are left, it turns toward the nearest enemy."""
    move = way.move(unit)
    if move.why_not_this_way(unit):
        return None
    pace = move.pace(battle)
    if not pace.mp and move.why_too_far(unit):
        return None
    return (_straight_jump if way.how == "jumped" else _straight_on)(pace, move, heading)


def _straight_on(pace: Pace, move: Move, heading: int) -> Move | None:
    steps = "" if move.stand_up else TURNS_BY[heading - pace.start.facing]
    steps_ahead = paths.steps_ahead(pace.unit.tables, pace.board, pace.mover, move.how == "ran")
    where, left = pace.start.hex, pace.mp - paths.turn_mp(pace.mover) * len(steps)
    while left > 0:
        ahead, step = steps_ahead[where][heading]
        if not isinstance(step, paths.Step) or step.mp > left or (ahead in pace.taken and ahead in pace.barred):
            steps += TURNS_BY[_toward_the_enemy(pace, where, heading) - heading][:left]
            break
        where, left, steps = ahead, left - step.mp, steps + "F"
    if left < 0 or not (steps or move.stand_up) or pace.why_no_room(pace.place(where, heading)):
        return None
    move.steps, move.facing = steps, heading if move.stand_up else None
    return move


def _straight_jump(pace: Pace, move: Move, heading: int) -> Move | None:
    line, terrain = [pace.start.hex], pace.board.terrain
    while len(line) <= pace.mp and (beyond := neighbours(line[-1])[heading]) in terrain:
        line.append(beyond)
    for where in reversed(line[1:]):
        if pace.can_land_in(where) and not pace.why_no_room(pace.place(where, heading)):
            move.to, move.facing = where, _toward_the_enemy(pace, where, heading)
            return move
    return None


def _toward_the_enemy(pace: Pace, where: Hex, otherwise: int) -> int:
    enemy = positions.nearest_enemy(pace.battle, pace.unit, where)
    return direction(where, enemy) if enemy and enemy != where else otherwise
