"""Carrying out a move on a board, as far as hidden units and piloting rolls let it go."""

from collections.abc import Iterable
from math import ceil

from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable.hexes.arcs import direction
from wartable.hexes.grid import COMPASS, FACINGS, Hex, distance, neighbour, neighbours
from wartable_games.battletech.rules.ground import paths, positions
from wartable_games.battletech.rules.ground.paths import Roll
from wartable_games.battletech.rules.ground.terrain_costs import entry_cost
from wartable_games.battletech.rules.harm import damage, falls, piloting, vehicles
from wartable_games.battletech.rules.melee import displacement
from wartable_games.battletech.rules.moving import footing, hiding
from wartable_games.battletech.rules.moving.courses import Course, Pace
from wartable_games.battletech.rules.moving.speeds import verb
from wartable_games.battletech.rules.shooting.clusters import grouped
from wartable_games.battletech.rules.state import Battle, Place
from wartable_games.battletech.rules.tables import TABLES
from wartable_games.battletech.rules.terms import MOVE
from wartable_games.battletech.rules.units import condition


def travel(table: Table, pace: Pace, course: Course, *, stops: bool = True) -> bool:
    """Did it get all the way, and stay on its feet? Unless it `stops`, it goes on off the map."""
    battle, unit = pace.battle, pace.unit
    ambush = None
    if battle.sealed:
        hiding.note_search(battle, table)
        if ambush := _first_hideout(pace, course):
            course = _short_of(pace, course, ambush)
    before_a_fall, unit.turn.hexes = unit.turn.hexes, course.path.hexes
    unit.turn.trail = (course.start.hex, *course.path.entered)
    if table.keeps_log:
        _tell(table, pace, course)
    failed = _first_failure(table, pace, course.path.rolls)
    if failed:
        _come_to_grief(table, pace, course, failed)
    else:
        positions.put(battle, unit, course.end)
        if ambush:
            table.say("{unit} stops short of {hex}.", unit=unit.name, hex=ambush)
            hiding.run_into(battle, table, unit, ambush)
    unit.turn.hexes += before_a_fall
    upright = not failed and footing.land(battle, table, unit)
    arrived = upright and not ambush
    if failed and failed.mp is not None:
        unit.turn.spent += failed.mp
        unit.phase.acted = not footing.can_try_to_stand(unit, pace.mp - failed.mp)
    if arrived and not before_a_fall and set(course.steps).isdisjoint(paths.BACKWARD):
        unit.turn.run_up = course.mp_left
    if battle.sealed and unit.status == "fighting" and (stops or not arrived):
        hiding.stop_beside(battle, table, unit)
    return arrived


def _tell(table: Table, pace: Pace, course: Course) -> None:
    end, hexes = course.end, course.path.hexes
    table.record(
        MOVE,
        "{unit} {goes}s {far} {hex}, facing {way}{high}.",
        unit=pace.unit.name,
        goes=verb(pace.unit, course.how),
        far=f"{counted(hexes, 'hex', 'hexes')} to" if hexes else "on the spot in",
        hex=end.hex,
        way=COMPASS[end.facing],
        high=f", at elevation {end.elevation}" if end.elevation else "",
        trail=list(pace.unit.turn.trail),
    )


def _first_hideout(pace: Pace, course: Course) -> Hex | None:
    own = pace.battle.force_of(pace.unit.seat).seats
    hidden = {place.hex for unit, place in hiding.hideouts(pace.battle) if unit.seat not in own}
    return next((where for where in course.path.entered if where in hidden), None)


def _short_of(pace: Pace, course: Course, ambush: Hex) -> Course:
    """As much of the course as ends in a hex with room. A jump comes down in the nearest hex beside its mark."""
    start = course.start
    if course.how == "jumped":
        beside = sorted(neighbours(ambush), key=lambda where: distance(start.hex, where))
        tried = [pace.to(where, course.end.facing) for where in beside if where != start.hex]
        tried = [] if beside[0] == start.hex else tried
    else:
        tried = [pace.by(course.steps[:length], start.facing) for length in reversed(range(len(course.steps)))]
    clear = (each for each in tried if isinstance(each, Course) and not _first_hideout(pace, each))
    return next(clear, Course.nowhere(course.how, start))


def _first_failure(table: Table, pace: Pace, rolls: Iterable[Roll]) -> Roll | None:
    for roll in rolls:
        if not piloting.roll(pace.battle, table, pace.unit, *footing.roll_for(pace.unit, roll.peril, roll.after)):
            return roll
    return None


def _come_to_grief(table: Table, pace: Pace, course: Course, roll: Roll) -> None:
    battle, unit = pace.battle, pace.unit
    where, slid = roll.place, 0
    trail = list(unit.turn.trail[: unit.turn.trail.index(where, 1) + 1])
    if roll.peril in ("pavement", "sideslip"):
        onward = direction(trail[-2], where)
        most = condition.halved(roll.after) if roll.peril == "pavement" else 1
        while slid < most and _slides(table, pace, where, onward):
            where, slid = neighbour(where, onward), slid + 1
            trail.append(where)
        slides = "skids" if roll.peril == "pavement" else "sideslips"
        table.say("{unit} {slides} {far}.", unit=unit.name, slides=slides, far=counted(slid, "hex", "hexes"))
    end = pace.place(where, roll.facing)
    if not _makes_room(battle, table, pace, end):
        end, trail = course.start, trail[:1]
    unit.turn.hexes, unit.turn.trail = roll.after, tuple(trail)
    positions.put(battle, unit, end)
    table.say("{unit}'s move ends in {hex}.", unit=unit.name, hex=end.hex)
    if unit.design.kind == "mech":
        falls.fall(battle, table, unit)
        scrape = condition.halved(ceil(unit.design.tons / unit.tables.piloting.fall_tons))
        damage.strike(battle, table, unit, grouped(scrape * slid), "front", None)
    elif roll.peril == "pavement":
        damage.before_damage(battle, unit, None)
        vehicles.roll_motive_damage(table, unit, "front", unit.seat)
    piloting.settle(battle, table, unit)


def _slides(table: Table, pace: Pace, where: Hex, onward: int) -> bool:
    """Any change of level, unit or edge stops it, as does terrain that costs MP in the book."""
    ahead = neighbour(where, onward)
    board = pace.board
    if ahead not in board or entry_cost(TABLES, board[where], board[ahead], onward, pace.mover) != 1:
        return False
    return not (
        hiding.run_into(pace.battle, table, pace.unit, ahead) or positions.others_in(pace.battle, pace.unit, ahead)
    )


def _makes_room(battle: Battle, table: Table, pace: Pace, place: Place) -> bool:
    """It was only passing through a friend's hex, and knocks the friend out of it."""
    if not positions.in_the_way(battle, pace.unit, place):
        return True
    hiding.uncover(battle, table, place.hex)
    pace.unit.place = None  # it has left its own hex
    while other := positions.in_the_way(battle, pace.unit, place):
        if not any(displacement.bump(battle, table, other, place.facing + off) for off in FACINGS):
            return False
    return True
