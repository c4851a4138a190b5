"""Orders worth offering: at a table only likely ones, and on a board a few moves of the thousands that there are."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from wartable.engine.dice import RandomSource, shuffled
from wartable.engine.orders import Order
from wartable.hexes.grid import FACINGS
from wartable_games.battletech.rules import tape, turn
from wartable_games.battletech.rules.ending import Capture, Eject, Escape, Withdraw
from wartable_games.battletech.rules.melee import anti_mech, physical
from wartable_games.battletech.rules.moving import deployment, move_choices, speeds
from wartable_games.battletech.rules.moving.hiding import Hide, Reveal, most_hidden, units_of
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.shooting import electronics, field_repairs, firing, jams
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.units import condition

# A dear one is built only when it is wanted, and is legal
Proposal = Order[Battle] | Callable[[Battle, Unit], Order[Battle] | None]


def _can_move(battle: Battle, unit: Unit) -> bool:
    return unit.design.kind == "mech" or not speeds.is_stranded(unit)  # a 'Mech's pilot can always eject


def _can_fire(battle: Battle, unit: Unit) -> bool:
    if firing.is_armed(battle, unit) if unit.hidden else firing.has_a_target(battle, unit):
        return True
    return bool(_in_place_of_firing(battle, unit) and condition.can_act(unit) and turn.targets(battle, unit))


def _can_strike(battle: Battle, unit: Unit) -> bool:
    if unit.hidden or not (tape.has_an_enemy_near(battle, unit) and condition.can_act(unit)):
        return False
    return any(physical.possible(battle, unit)) or any(anti_mech.proposals(battle, unit))


# Asked as a phase begins. Whether a hidden unit is skipped never turns on where it is.
HAS_A_DECISION = {"movement": _can_move, "weapons": _can_fire, "physical": _can_strike}


def proposals(battle: Battle, seat: str) -> Iterator[Order[Battle]]:
    if battle.phase == "setup":
        yield from (deployment.proposals if battle.board else _hidings)(battle, seat)
        return
    for unit in turn.own_units_up(battle, seat):
        built: list[Order[Battle]] = []
        for proposal in _proposals_for(battle, unit):
            if (order := proposal(battle, unit) if callable(proposal) else proposal) and order not in built:
                built.append(order)
        yield from built
    yield turn.Pass()
    yield from _at_any_time(battle, seat)


def at_random(battle: Battle, seat: str, random_source: RandomSource) -> Order[Battle]:
    """A unit first, and then one of its orders. It passes only if it must, as that would end every unit's go."""
    if battle.phase == "setup":
        drawn = shuffled(list(proposals(battle, seat)), random_source)
        return next((order for order in drawn if not order.why_not(battle, seat)), turn.Pass())
    units = turn.own_units_up(battle, seat)
    unit = units[int(random_source() * len(units))]
    proposed = _proposals_for(battle, unit)
    if battle.sealed or not battle.board:
        proposed += _at_any_time(battle, seat)
    while proposed:
        proposal = proposed.pop(int(random_source() * len(proposed)))
        if callable(proposal):
            if order := proposal(battle, unit):
                return order
        elif not proposal.why_not(battle, seat):
            return proposal
    return turn.Pass()


def _at_any_time(battle: Battle, seat: str) -> Iterator[Order[Battle]]:
    for unit in battle.units.values():
        if unit.hidden and unit.seat == seat:
            yield Reveal(unit.name)
            if not battle.board:
                yield Reveal(unit.name, point_blank=True)
        if unit.pilot.fate == "ejected" and battle.phase == "movement" and not battle.board:
            yield (Escape if unit.seat == seat else Capture)(unit.name)


def _hidings(battle: Battle, seat: str) -> Iterator[Hide]:
    force = battle.force_of(seat)
    names = tuple(unit.name for unit in units_of(battle, force))
    return map(Hide, dict.fromkeys([(), *zip(names), names[: most_hidden(battle, force)]]))


def _in_place_of_firing(battle: Battle, unit: Unit) -> list[Order[Battle]]:
    orders: list[Order[Battle]] = [jams.Unjam(unit.name)] if unit.jammed and jams.clearable(unit) else []
    if unit.design.kind != "mech":
        orders += (*anti_mech.proposals(battle, unit), *field_repairs.proposals(battle, unit))
    return orders


def _proposals_for(battle: Battle, unit: Unit) -> list[Proposal]:
    if battle.phase == "physical":
        return [*physical.proposals(battle, unit), physical.NoAttack(unit.name), *anti_mech.proposals(battle, unit)]
    return _shots(battle, unit) if battle.point_blank or battle.phase == "weapons" else _moves(battle, unit)


def _shots(battle: Battle, unit: Unit) -> list[Proposal]:
    proposed: list[Proposal] = [firing.HoldFire(unit.name)]
    for target in firing.in_range(battle, unit):
        proposed.append(partial(firing.volley_at, target))
    proposed += _in_place_of_firing(battle, unit)
    return proposed


def _moves(battle: Battle, unit: Unit) -> list[Proposal]:
    proposed: list[Proposal] = [Move(unit.name)]
    if "stealth" in unit.design.traits:
        proposed += electronics.proposals(battle, unit)
    if battle.board:
        for way in move_choices.ways_to_try(unit):
            proposed += _straight_moves(way)
    else:
        for move in move_choices.ways(unit):
            move.hexes = max(0, move.points(unit) - unit.turn.spent - speeds.STAND_UP_MP * unit.prone)
            proposed.append(move)
    proposed += _WAYS_OUT
    return proposed


@cache
def _straight_moves(way: move_choices.Way) -> list[Proposal]:
    return [partial(move_choices.straight, way, heading) for heading in FACINGS]


def _way_out(kind: type[Withdraw | Eject], battle: Battle, unit: Unit) -> Order[Battle] | None:
    """Only for a unit that has lost a location, or can't move."""
    if all(unit.sheet.structure.values()) and not speeds.is_stranded(unit):
        return None
    order = kind(unit.name)
    return None if order.why_not(battle, unit.seat) else order


_WAYS_OUT = (partial(_way_out, Withdraw), partial(_way_out, Eject))
