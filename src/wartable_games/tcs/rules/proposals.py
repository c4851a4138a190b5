"""Ready orders for a seat that is waited for. Where several units could go next, they are for the first."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from math import dist, floor

from msgspec.structs import replace

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.tabletop import bases
from wartable_games.tcs.rules import actions, attacks, damage, edges, flight
from wartable_games.tcs.rules.activation import Move, Rally, half_move
from wartable_games.tcs.rules.deployment import DeployTheRest, ready_deployment
from wartable_games.tcs.rules.maneuvers import Maneuver
from wartable_games.tcs.rules.profiles import Profile
from wartable_games.tcs.rules.state import Battle, Phase, Shot, Unit

Orders = Iterable[Order[Battle]]
SHY = 0.02  # inches short of a limit, so that rounding can't pass it
PLAIN: list[type[actions.Action]] = [actions.Focus, actions.Evade, actions.HunkerDown, actions.DeployTurret]
AIMED: list[type[actions.Aimed]] = [actions.TargetLock, actions.Suppress, actions.Charge]


def proposals(state: Battle, seat: str) -> Orders:
    if state.shot:
        return decisions(state.shot)
    if state.planning:
        unit = flight.next_to_plan(state, seat)
        return [flight.dial(unit, each) for each in _maneuvers(state, unit)]
    if state.acting and state.step != "move":
        return (endings if state.step == "flying" else possible_actions)(state, state.units[state.acting])
    return GOES[state.phase](state, state.units[state.acting] if state.acting else state.eligible[0])


def any_choice(seen: Battle, seat: str, random_source: RandomSource) -> Order[Battle] | None:
    """Only the dial that is drawn is made an order."""
    if seen.planning:
        unit = flight.next_to_plan(seen, seat)
        maneuvers = _maneuvers(seen, unit)
        pool: list[Order[Battle]] = [flight.dial(unit, maneuvers[int(random_source() * len(maneuvers))])]
    else:
        pool = list(proposals(seen, seat))
    while pool:
        order = pool.pop(int(random_source() * len(pool)))
        if _is_possible(seen, seat, order):
            return order
    return None


def _is_possible(state: Battle, seat: str, proposal: Order[Battle]) -> bool:
    """A move or an action is proposed only for the unit whose go it is, so that needs no check before the gate's."""
    if isinstance(proposal, Move):
        return proposal.gets_there(state)
    if isinstance(proposal, actions.Action):
        return not proposal.why_cant(state, state.units[state.acting or ""])
    return not proposal.why_not(state, seat)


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


def _maneuvers(state: Battle, unit: Unit) -> list[Maneuver]:
    return edges.safest(state.field, state.scale, unit, unit.base) if unit.base else list(unit.flyable)


def endings(state: Battle, unit: Unit) -> Orders:
    yield flight.Flown()
    yield from (flight.Flown(other.name) for other in flight.in_the_way(state, unit, unit.altitude))
    yield flight.Flown(off_table=True)


def possible_actions(state: Battle, unit: Unit) -> list[actions.Action]:
    """Those that the unit has, whether or not it can take them now."""
    plain, aimed = _known_actions(unit.profile, unit.special)
    orders = list(plain)
    for other in state.units.values():
        if other.seat != unit.seat and other.status == "active":
            for action in aimed:
                orders.append(action(other.name))
        elif other.carrier == unit.name:
            orders += _unloadings(state, other)
    orders.append(actions.NoAction())
    return orders


@lru_cache
def _known_actions(profile: Profile, special: str | None) -> tuple[list[actions.Action], list[type[actions.Aimed]]]:
    weapons = profile.weapons_with[special]
    known: set[str] = {
        *profile.actions,
        *("target_lock" for weapon in weapons if weapon.guided),
        *("deploy_turret" for weapon in weapons if weapon.turret),
    }
    plain = [each() for each in PLAIN if each.type_name() in known]
    return plain, [each for each in AIMED if each.type_name() in known]


def _unloadings(state: Battle, squad: Unit) -> Iterator[actions.Unload]:
    is_to_choose = squad.profile.specials and not squad.special
    for special in squad.profile.specials if is_to_choose else (None,):
        for bearing in actions.BEARINGS if state.on_screen else [180]:
            yield actions.Unload(squad.name, bearing, special)


def _deployments(state: Battle, unit: Unit) -> Orders:
    if order := ready_deployment(state, unit):
        yield from (order, replace(order, altitude="low"))
        yield from (replace(order, special=name) for name in unit.profile.specials[1:])
    yield DeployTheRest()


def _activations(state: Battle, unit: Unit) -> Orders:
    return [Rally(unit.name)] if unit.broken and not state.acting else moves(state, unit)


def moves(state: Battle, unit: Unit) -> list[Move]:
    """Toward the nearest enemy, the boldest first. The last stays put."""
    full, half = unit.allowance, half_move(unit)
    if not (base := unit.base):
        return [Move(unit.name, inches=inches) for inches in dict.fromkeys((full, half, 0))]
    here = base.centre
    enemies = [(other.base.x, other.base.y) for other in state.enemies_of(unit) if other.base]
    toward = round(bases.heading_to(here, min(enemies, key=partial(dist, here), default=here)), 1)
    moves = []
    for swerve, inches in ((0, full), (-50, full), (50, full), (0, half)):
        x, y = bases.ahead(here, toward + swerve, inches - SHY if inches > SHY else 0)
        moves.append(Move(unit.name, floor(x * 100 + 0.5) / 100, floor(y * 100 + 0.5) / 100, toward))
    return [*moves, Move(unit.name, heading=toward)]


def _flights(state: Battle, unit: Unit) -> Orders:
    return flight.Fly(unit.name), flight.Fly(unit.name, "low" if unit.altitude == "high" else "high")


def _attacks(state: Battle, unit: Unit) -> Orders:
    """Any focus goes on the primary weapon."""
    orders = attacks.attacks_in_reach(state, unit)
    if unit.focus:
        orders = [replace(each, focus=each.weapon == unit.weapons[0].name) for each in orders]
    return [*orders, attacks.HoldFire(unit.name)]


GOES: dict[Phase, Callable[[Battle, Unit], Orders]] = {
    Phase.DEPLOYMENT: _deployments,
    Phase.GROUND: _activations,
    Phase.AERIAL: _flights,
    Phase.AERIAL_ATTACKS: _attacks,
    Phase.GROUND_ATTACKS: _attacks,
}
