"""Orders worth offering: at a table only likely ones, and on a board a few moves of the thousands that there are."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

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

Proposal = Order[Battle] | Callable[[], Order[Battle] | None]  # a dear one is built when it is wanted, and is legal


def has_a_decision(battle: Battle, unit: Unit) -> bool:
    """As a phase begins. Whether a hidden unit is skipped never turns on where it is."""
    if unit.turn.point_blank or not unit.pilot.conscious:
        return False
    if battle.phase == "movement":
        return unit.design.kind == "mech" or not speeds.is_stranded(unit)  # a 'Mech's pilot can always eject
    if not condition.can_act(unit):
        return False
    if battle.phase == "physical":
        near = not unit.hidden and tape.has_company(battle, unit) and tape.targets_within(battle, unit, 1)
        return bool(near) and any(_other_attacks(battle, unit))
    if firing.is_armed(battle, unit) if unit.hidden else firing.has_a_target(battle, unit):
        return True
    others = jams.clearable(unit) or any(_other_attacks(battle, unit))
    return bool(others and turn.targets(battle, unit))


def proposals(battle: Battle, seat: str) -> Iterator[Order[Battle]]:
    if battle.phase == "setup":
        yield from (deployment.proposals if battle.board else _hidings)(battle, seat)
        return
    for unit in turn.own_units_up(battle, seat):
        built: list[Order[Battle]] = []
        for proposal in _proposals_for(battle, unit):
            if (order := proposal() if callable(proposal) else proposal) and order not in built:
                built.append(order)
        yield from built
    yield turn.Pass()
    yield from _at_any_time(battle, seat)


def at_random(battle: Battle, seat: str, random_source: RandomSource) -> Order[Battle]:
    """A unit first, and then one of its orders. It passes only if it must, as that would end every unit's go."""
    proposed: list[Proposal]
    if battle.phase == "setup":
        proposed = list(proposals(battle, seat))
    else:
        proposed = _proposals_for(battle, next(shuffled(turn.own_units_up(battle, seat), random_source)))
        proposed += _at_any_time(battle, seat)
    for proposal in shuffled(proposed, random_source):
        if callable(proposal):
            if order := proposal():
                return order
        elif not proposal.why_not(battle, seat):
            return proposal
    return turn.Pass()


def _at_any_time(battle: Battle, seat: str) -> Iterator[Order[Battle]]:
    for unit in battle.units.values() if battle.sealed or not battle.board else ():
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


def _other_attacks(battle: Battle, unit: Unit) -> Iterable[Order[Battle]]:
    if battle.phase != "physical" and unit.design.kind == "mech":
        return ()
    return chain(
        physical.proposals(battle, unit), anti_mech.proposals(battle, unit), field_repairs.proposals(battle, unit)
    )


def _proposals_for(battle: Battle, unit: Unit) -> list[Proposal]:
    if battle.phase == "physical":
        return list(_other_attacks(battle, unit))
    if battle.point_blank or battle.phase == "weapons":
        proposed: list[Proposal] = [firing.HoldFire(unit.name), *[jams.Unjam(unit.name)] * bool(jams.clearable(unit))]
        proposed += [partial(firing.volley_at, battle, unit, target) for target in firing.in_range(battle, unit)]
        return [*proposed, *_other_attacks(battle, unit)]
    proposed = [Move(unit.name), *electronics.proposals(battle, unit)]
    for move in move_choices.ways(unit):
        if battle.board:
            proposed += [partial(move_choices.straight, battle, move, heading) for heading in FACINGS]
        else:
            move.hexes = max(0, move.points(unit) - unit.turn.spent - speeds.STAND_UP_MP * unit.prone)
            proposed.append(move)
    if not all(unit.sheet.structure.values()) or speeds.is_stranded(unit):
        proposed += (Withdraw(unit.name), Eject(unit.name))
    return proposed
