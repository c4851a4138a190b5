"""Where to move a ground unit."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from wartable.tabletop import bases, paths
from wartable.tabletop.approach import part_way
from wartable.tabletop.shapes import Base, Point
from wartable_games.tcs.bots.appraisal import WORTH, Appraisal, Exchange, Forecast
from wartable_games.tcs.bots.worth import Idea
from wartable_games.tcs.rules import tape
from wartable_games.tcs.rules.actions import DeployTurret, HunkerDown
from wartable_games.tcs.rules.activation import Move, half_move
from wartable_games.tcs.rules.proposals import SHY
from wartable_games.tcs.rules.state import Battle, Unit

CALM = 0.8  # shedding a stress token
SWERVES = (0, -45, 45, -90, 90, -135, 135, 180)


def sidestep(state: Battle) -> float:
    """The inches that just earn the movement bonus."""
    return state.tables.ground.bonus_beyond + 0.1


def moves(appraisal: Appraisal, unit: Unit, enemies: Sequence[Forecast]) -> Iterator[Idea]:
    state, base = appraisal.state, unit.base
    if not base:
        yield _unmeasured(unit)
        return
    prey = _nearest(state, unit, base)
    goal = _waypoint(state, unit, base, prey)
    for there in (base, *_places(state, unit, base, goal)):
        inches = dist(base.centre, there.centre)
        rests = bool(unit.stress) and inches <= half_move(unit)
        moved = replace(unit, base=there, stress=unit.stress - rests)
        moved.note_move(inches)
        best = max((appraisal.exchange(each, enemies) for each in _stances(state, moved)), key=WORTH)
        gained = dist(base.centre, goal) - dist(there.centre, goal)
        pull = appraisal.pull(best)
        target = state.units[best.attack.target].base if best.attack.target else None
        heading = round(bases.heading_to(there.centre, (target or prey).centre), 1)
        order = Move(unit.name, there.x, there.y, heading) if inches else Move(unit.name, heading=heading)
        worth = best.worth + pull * gained + CALM * rests
        yield Idea(order, worth, _reason(state, moved, best, pull * gained > 0, rests))


def _unmeasured(unit: Unit) -> Idea:
    if unit.stress:
        return Idea(Move(unit.name, inches=half_move(unit)), 0, "a half move sheds a stress token")
    if unit.turret_deployed or unit.hunkered:
        return Idea(Move(unit.name), 0, "moving would give up a prepared position")
    return Idea(Move(unit.name, inches=unit.allowance), 0, "advance on the nearest enemy, by cover if there is any")


def _nearest(state: Battle, unit: Unit, base: Base) -> Base:
    """Of the enemies on the ground, if there are any."""
    enemies = [(each.is_aerial, each.base) for each in state.enemies_of(unit) if each.base]
    return min(enemies, key=lambda each: (each[0], dist(each[1].centre, base.centre)), default=(False, base))[1]


def _waypoint(state: Battle, unit: Unit, base: Base, prey: Base) -> Point:
    """A move along the way to the enemy, round any walls. A wide base may not fit where the enemy stands."""
    ways = (paths.walk(state.field, replace(base, size=size), prey.centre) for size in (base.size, prey.size))
    way = next(filter(None, ways), None)
    return part_way(way.points, unit.allowance - SHY) if way else prey.centre


def _places(state: Battle, unit: Unit, base: Base, goal: Point) -> Iterator[Base]:
    """The goal; full moves all round; and short ones that just earn the movement bonus, or shed stress."""
    toward, others = bases.heading_to(base.centre, goal), tape.on_the_ground(state, unit)
    short = half_move(unit) if unit.stress else sidestep(state) if unit.is_infantry else unit.allowance / 1.5
    if not tape.why_no_room(state, unit, onward := replace(base, x=round(goal[0], 2), y=round(goal[1], 2))):
        yield onward
    for inches, swerves in ((unit.allowance, SWERVES), (min(short, unit.allowance), (0, -90, 90, 180))):
        for swerve in swerves:
            end = paths.slide(state.field, base, toward + swerve, inches, others)
            if (run := dist(base.centre, end.centre) - SHY) > 10 * SHY:
                x, y = bases.ahead(base.centre, toward + swerve, run)
                yield replace(base, x=round(x, 2), y=round(y, 2))


def _stances(state: Battle, unit: Unit) -> Iterator[Unit]:
    """The unit after each action that depends on where it stops."""
    if unit.stress or unit.skips_action_in == state.turn:
        yield unit
        return
    yield replace(unit, focus=1) if "focus" in unit.profile.actions else unit
    if not DeployTurret().why_cant(state, unit):
        yield replace(unit, turret_deployed=True)
    if "hunker_down" in unit.profile.actions and not HunkerDown().why_cant(state, unit):
        yield replace(unit, hunkered=True)


def _reason(state: Battle, unit: Unit, exchange: Exchange, closes: bool, rests: bool) -> str:
    attack, place = exchange.attack, "there" if unit.moved else "here"
    gains = [
        *["sheds a stress token"] * rests,
        *["has the shelter of woods"] * tape.in_woods(state, unit),
        *["earns the movement bonus"] * (state.has_moved_far(unit) and unit.profile.movement_bonus > 0),
    ]
    besides = f", and the squad {gains[0]}" if gains and unit.is_infantry else ""
    if attack.target:
        return f"from {place} the {attack.weapon} can hit {attack.target} {attack.hit:.0%} of the time{besides}"
    if closes:
        return f"with no good shot to be had, this closes on the enemy{besides}"
    return f"with no good shot to be had, it is safest {place}{besides}"
