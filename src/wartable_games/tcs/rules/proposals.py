"""Ready orders for a seat that is waited for. Where several units could go next, they are for the first."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.tabletop import bases, terrain
from wartable.tabletop.shapes import Base, Field
from wartable_games.tcs.rules import actions, attacks, damage, flight
from wartable_games.tcs.rules.activation import Move, Rally, half_move
from wartable_games.tcs.rules.deployment import DeployTheRest, ready_deployment
from wartable_games.tcs.rules.maneuvers import Shape
from wartable_games.tcs.rules.state import Battle, Phase, Shot, Unit

Orders = Iterator[Order[Battle]]


def proposals(state: Battle, seat: str) -> Orders:
    if state.shot:
        yield from decisions(state.shot)
    elif state.phase is Phase.PLANNING:
        yield from _dials(state, flight.next_to_plan(state, seat))
    elif state.acting and state.step != "move":
        unit = state.units[state.acting]
        yield from (endings if state.step == "flying" else possible_actions)(state, unit)
    else:
        yield from _go(state, state.units[state.acting] if state.acting else state.eligible[0])


def decisions(shot: Shot) -> Orders:
    match shot.awaits:
        case "defence":
            yield from (attacks.Defend(focus, evade) for evade in (False, True) for focus in (False, True))
        case "lock":
            yield from map(attacks.UseLock, (False, True))
        case "casualty":
            yield from map(damage.ChooseCasualty, damage.ROLES)
        case "devotion":
            yield from map(damage.Devotion, (False, True))


def _dials(state: Battle, unit: Unit) -> Orders:
    """The safest, and at least two. A maneuver is safe if the ship could then circle for ever on the table."""
    dial = unit.flyable
    flyable = list(dial)
    if base := unit.base:
        turns = [each.inches(state.mode) for each in flyable if each.shape is Shape.TURN and dial[each] != "red"]
        tightest = min(turns, default=0)
        risks = {each: _risk(state.field, each.end(base, state.mode), tightest) for each in flyable}
        flyable.sort(key=risks.__getitem__)
        flyable[2:] = [each for each in flyable[2:] if risks[each] == risks[flyable[0]]]
    return (flight.SetDial(unit.name, each.shape, each.speed, each.side) for each in flyable)


def _risk(field: Field, base: Base, turn_inches: float) -> int:
    """From 0 for a ship with room to fly a square of turns, to 4 for one that is off the table."""
    if not terrain.on_table(field, base):
        return 4
    margin, least = bases.reach(base), 3
    right, top = field.width - margin, field.height - margin
    for side in (-1, 1):
        x, y = base.centre
        dx, dy = bases.ahead((0, 0), base.heading + side * 45, turn_inches)
        for risk in (2, 1, 0):
            x, y, dx, dy = x + dx, y + dy, side * dy, -side * dx
            if not (margin <= x <= right and margin <= y <= top):
                break
            if not risk:
                return 0
            least = min(least, risk)
    return least


def endings(state: Battle, unit: Unit) -> Orders:
    yield flight.Flown()
    yield from (flight.Flown(other.name) for other in flight.in_the_way(state, unit, unit.altitude))
    yield flight.Flown(off_table=True)


def possible_actions(state: Battle, unit: Unit) -> Iterator[actions.Action]:
    yield from (actions.Focus(), actions.Evade(), actions.HunkerDown(), actions.DeployTurret())
    known = {*unit.profile.actions, *("target_lock" for weapon in unit.weapons if weapon.guided)}
    aimed = [each for each in (actions.TargetLock, actions.Suppress, actions.Charge) if each.type_name() in known]
    for other in state.units.values():
        if other.seat != unit.seat and other.status == "active":
            yield from (action(other.name) for action in aimed)
        elif other.carrier == unit.name:
            yield from _unloadings(state, other)
    yield actions.NoAction()


def _unloadings(state: Battle, squad: Unit) -> Iterator[actions.Unload]:
    is_to_choose = squad.profile.specials and not squad.special
    for special in squad.profile.specials if is_to_choose else (None,):
        for bearing in actions.BEARINGS if state.on_screen else [180]:
            yield actions.Unload(squad.name, bearing, special)


def _go(state: Battle, unit: Unit) -> Orders:
    match state.phase:
        case Phase.DEPLOYMENT:
            if order := ready_deployment(state, unit):
                yield from (order, replace(order, altitude="low"))
                yield from (replace(order, special=name) for name in unit.profile.specials[1:])
            yield DeployTheRest()
        case Phase.GROUND:
            yield Rally(unit.name)
            yield from moves(state, unit)
        case Phase.AERIAL:
            yield from (flight.Fly(unit.name), flight.Fly(unit.name, "low" if unit.altitude == "high" else "high"))
        case _:
            for attack in attacks.attacks_in_reach(state, unit):
                yield replace(attack, focus=bool(unit.focus and attack.weapon == unit.weapons[0].name))
            yield attacks.HoldFire(unit.name)


def moves(state: Battle, unit: Unit) -> Iterator[Move]:
    """Toward the nearest enemy, the boldest first. The last stays put."""
    if not (base := unit.base):
        yield from (Move(unit.name, inches=inches) for inches in dict.fromkeys((unit.allowance, half_move(unit), 0)))
        return
    enemies = [other.base for other in state.enemies_of(unit) if other.base]
    nearest = min(enemies, key=lambda other: dist(other.centre, base.centre), default=base)
    toward = round(bases.heading_to(base.centre, nearest.centre), 1)
    for swerve, inches in ((0, unit.allowance), (-50, unit.allowance), (50, unit.allowance), (0, half_move(unit))):
        x, y = bases.ahead(base.centre, toward + swerve, max(inches - 0.02, 0))
        yield Move(unit.name, round(x, 2), round(y, 2), toward)
    yield Move(unit.name, heading=toward)
