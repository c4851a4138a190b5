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

Offer = Order[Battle] | Callable[[], Order[Battle] | None]  # one that is dear is built when it is wanted, and is legal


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
        for offer in _offers(battle, unit):
            if (order := offer() if callable(offer) else offer) and order not in built:
                built.append(order)
        yield from built
    yield turn.Pass()
    yield from _at_any_time(battle, seat)


def at_random(battle: Battle, seat: str, random_source: RandomSource) -> Order[Battle]:
    """A unit first, and then one of its orders. It passes only if it must, as that would end every unit's go."""
    offers: list[Offer]
    if battle.phase == "setup":
        offers = list(proposals(battle, seat))
    else:
        offers = _offers(battle, next(shuffled(turn.own_units_up(battle, seat), random_source)))
        offers += _at_any_time(battle, seat)
    for offer in shuffled(offers, random_source):
        if callable(offer):
            if order := offer():
                return order
        elif not offer.why_not(battle, seat):
            return offer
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


def _offers(battle: Battle, unit: Unit) -> list[Offer]:
    if battle.phase == "physical":
        return list(_other_attacks(battle, unit))
    if battle.point_blank or battle.phase == "weapons":
        offers: list[Offer] = [firing.HoldFire(unit.name), *[jams.Unjam(unit.name)] * bool(jams.clearable(unit))]
        offers += [partial(firing.volley_at, battle, unit, target) for target in firing.in_range(battle, unit)]
        return [*offers, *_other_attacks(battle, unit)]
    offers = [Move(unit.name), *electronics.proposals(battle, unit)]
    for way in move_choices.ways(unit):
        if battle.board:
            offers += [partial(move_choices.straight, battle, way, heading) for heading in FACINGS]
        else:
            way.hexes = max(0, way.points(unit) - unit.turn.spent - speeds.STAND_UP_MP * unit.prone)
            offers.append(way)
    if not all(unit.sheet.structure.values()) or speeds.is_stranded(unit):
        offers += (Withdraw(unit.name), Eject(unit.name))
    return offers
