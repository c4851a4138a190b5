"""Whole activations that suit a model where it stands, each to be had with one tap."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.words import counted
from wartable.tabletop.bases import distance
from wartable_games.operators.rules import quick, routes
from wartable_games.operators.rules.acting import Act, after
from wartable_games.operators.rules.attacks import Attack, uses_left, weapons_at_hand
from wartable_games.operators.rules.movement import Move
from wartable_games.operators.rules.state import Mission, Model

TARGETS_TRIED = 4  # the nearest


class Plan(Struct):
    label: str
    order: Act
    chance: Fraction | None = None  # that the target is wounded, where nobody else can be struck
    unused: int = 0  # whole MP that it gives up


def by_distance(state: Mission, model: Model) -> list[Model]:
    """The enemies, the nearest first."""

    def away(enemy: Model) -> float:
        return distance(model.base, enemy.base) if model.base and enemy.base else enemy.name not in model.engaged

    return sorted(state.fighters(state.opponent(model.seat)), key=away)


def most_attacks(state: Mission, attack: Attack) -> int:
    """As the weapon's uses and the model's MP allow."""
    model, weapon = state.models[attack.model], attack.arms(state)
    assert weapon
    uses = uses_left(state, model, weapon)
    return min(uses, int(state.mp_left(model) // weapon.mp)) if weapon.mp else uses


def _attacks(state: Mission, name: str) -> Iterator[tuple[Fraction, Attack]]:
    """With the chance of a wound from using each in full. A shot into melee is never proposed."""
    model = state.models[name]
    for target in by_distance(state, model)[:TARGETS_TRIED]:
        for weapon in weapons_at_hand(state, model):
            attack = Attack(name, target.name, weapon.name)
            if not attack.why_not(state, model.seat) and len((shot := attack.shot(state)).saves) == 1:
                yield quick.chance_of_a_wound(shot, most_attacks(state, attack)), attack


def _attack_after(state: Mission, model: Model, move: Move | None, opening: str) -> Plan | None:
    moved = after(state, move)
    chance, attack = max(_attacks(moved, model.name), key=lambda each: each[0], default=(Fraction(0), None))
    if not attack:
        return None
    count, (x, y) = most_attacks(moved, attack), (move.x, move.y) if move else (None, None)
    noun = "blow" if moved.models[model.name].engaged else "shot"
    label = f"{opening}: {counted(count, noun)} at {attack.target}"
    weapon = attack.arms(moved)
    assert weapon
    unused = int(moved.mp_left(moved.models[model.name]) - weapon.mp * count)
    return Plan(label, Act(model.name, x, y, attack.target, attack.weapon, count, done=True), chance, unused)


def _inches(state: Mission, move: Move) -> str:
    trip = move.trip(state)
    return f"{round(trip.inches if trip else 0, 1):g}″"


def _advance_and_shoot(state: Mission, model: Model) -> Plan | None:
    """It keeps the MP for every use of its gun, or for fewer if that is the only way into range."""
    gun = next((weapon for weapon in weapons_at_hand(state, model) if weapon.range), None)
    for uses in range(uses_left(state, model, gun), 0, -1) if gun else ():
        move = gun and routes.advance(state, model, state.mp_if_moving(model) - gun.mp * uses)
        if move and (plan := _attack_after(state, model, move, f"Advance {_inches(state, move)}")):
            return plan
    return None


def _charge(state: Mission, model: Model) -> Plan | None:
    for enemy in () if model.engaged else by_distance(state, model)[:1]:
        if move := routes.into_contact(state, model, enemy):
            return _attack_after(state, model, move, f"Charge {_inches(state, move)}")
    return None


def _run(state: Mission, model: Model) -> Plan | None:
    assert model.base
    if not (move := routes.advance(state, model, state.mp_if_moving(model))):
        return None
    where = "at the enemy"
    if routes.goal(state, model, model.base):
        where = "for the edge" if model.name == state.taker else "for the holding area"
    return Plan(f"Run {_inches(state, move)} {where}", Act(model.name, move.x, move.y, done=True))


def plans(state: Mission, model: Model) -> list[Plan]:
    """On screen. The likeliest attacks come first, except that the Hostage Taker's first thought is to run."""
    found = []
    if state.is_quick:
        found = [_advance_and_shoot(state, model), _attack_after(state, model, None, "Stand"), _charge(state, model)]
    fights = sorted(filter(None, found), key=lambda plan: -(plan.chance or 0))[:2]
    runs = [run] if (run := _run(state, model)) else []
    ordered = runs + fights if model.name == state.taker else fights + runs
    return [_left_open(state, plan) for plan in ordered]


def _left_open(state: Mission, plan: Plan) -> Plan:
    """A run that arrives early leaves the player the rest of the MP."""
    model, move = state.models[plan.order.model], plan.order.move
    if plan.order.target or after(state, move).mp_left(model) < 1:
        return plan
    return replace(plan, order=replace(plan.order, done=False))
