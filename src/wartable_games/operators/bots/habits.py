"""How models play on in a search's trial games: they attack if they can, and otherwise make for their aims."""

from collections.abc import Iterator
from math import dist

from wartable.engine.orders import Order
from wartable.tabletop.bases import distance
from wartable.tabletop.shapes import Base
from wartable_games.operators.bots.aims import aim_of
from wartable_games.operators.rules import routes, tape
from wartable_games.operators.rules.acting import Act
from wartable_games.operators.rules.activation import EndActivation
from wartable_games.operators.rules.attacks import uses_left, weapons_at_hand
from wartable_games.operators.rules.movement import Move
from wartable_games.operators.rules.prisoners import RunForIt
from wartable_games.operators.rules.state import Mission, Model, Phase

TARGETS = 2  # the nearest


def habits(state: Mission, seat: str) -> Iterator[Order[Mission]]:
    """The first that is legal is played."""
    if state.phase is Phase.PRISONERS:
        yield RunForIt()
        return
    model = max(state.may_act(seat), key=lambda each: (each.name == state.taker, bool(each.engaged)))
    assert model.base
    is_fresh, is_taker = state.mp_left(model) == model.profile.mp, model.name == state.taker
    runs = is_taker or routes.goal(state, model, model.base) or (state.taker and seat != state.attacker)
    if not runs:
        yield from _attacks(state, model, model.base)
    if is_fresh and (is_taker or not model.engaged) and (move := _move(state, model, model.base)):
        yield move
    if runs:
        yield from _attacks(state, model, model.base)
    yield EndActivation(model.name)


def _attacks(state: Mission, model: Model, base: Base) -> Iterator[Act]:
    """All that one weapon can make, as the rest of the activation."""
    for weapon in weapons_at_hand(state, model):
        times = uses_left(state, model, weapon)
        times = min(times, int(state.mp_left(model) // weapon.mp)) if weapon.mp else times
        if model.engaged:
            targets = [state.taker] if state.taker in model.engaged else model.engaged
        else:
            nearest = tape.enemies_by_distance(state, model, base)[:TARGETS]
            targets = [each.name for each in tape.within(base, weapon.range, nearest) if each.name != state.taker]
        yield from (Act(model.name, target=target, weapon=weapon.name, attacks=times, done=True) for target in targets)


def _move(state: Mission, model: Model, base: Base) -> Move | None:
    if not (aim := aim_of(state, model, base)):
        return None
    inches, gun = routes.mp_to_move(state, model), next((each for each in model.profile.weapons if each.range), None)
    if (enemy := tape.nearest_enemy(state, model, base)) and enemy.base and model.name != state.taker:
        quarry = state.models[state.taker] if state.taker and model.seat != state.attacker else None if gun else enemy
        if quarry and (charge := routes.into_contact(state, model, quarry)):
            return charge
        if gun and not quarry and distance(base, enemy.base) <= gun.range + inches - gun.mp:
            out_of_range = distance(base, enemy.base) - gun.range
            inches -= gun.mp * min(gun.uses, (inches - out_of_range) // (gun.mp or 1))
    inches = min(inches, dist(base.centre, aim.point) - aim.near_enough)
    return routes.towards(state, model, aim.point, inches) if inches > 0 else None
