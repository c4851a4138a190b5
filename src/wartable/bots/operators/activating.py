"""One decision of an activation: whom to activate, and whether it moves, attacks or holds."""

from collections.abc import Iterator
from math import dist

from wartable.bots.bot import Decision
from wartable.bots.operators.ground import Ground
from wartable.bots.operators.worth import of_shot, stakes
from wartable.rulesets.operators import quick, routes, tape
from wartable.rulesets.operators.activation import EndActivation
from wartable.rulesets.operators.attacks import Attack
from wartable.rulesets.operators.movement import Move
from wartable.rulesets.operators.state import Mission, Model
from wartable.tabletop.bases import ahead, heading_to

WORTH_A_MOVE = 0.5  # PV
BEARINGS = range(0, 360, 60)  # from the model's aim


def best_attack(state: Mission, model: Model, worth: dict[str, float]) -> tuple[float, Attack] | None:
    """For its MP. A bot that can't see the table knows only whom it is engaged with."""
    names = model.engaged or [each.name for each in state.fighters(state.opponent(model.seat)) if each.base]
    rated = []
    for weapon in model.profile.weapons if state.is_quick else ():
        if weapon.mp <= state.mp_left(model) and bool(weapon.range) != bool(model.engaged):
            attacks = (Attack(model.name, name, weapon.name) for name in names)
            legal = (attack for attack in attacks if not attack.why_not(state, model.seat))
            rated += [(of_shot(attack.shot(state), worth) / (weapon.mp + 1), attack) for attack in legal]
    best = max(rated, key=lambda each: each[0], default=None)
    return best if best and best[0] > 0 else None


def _next_model(state: Mission, seat: str) -> Model:
    """The Hostage Taker, before it is caught. Then whoever is nearest to the enemy, who may not get another chance."""
    if state.activation:
        return state.models[state.activation.model]
    enemies = [each.base.centre for each in state.fighters(state.opponent(seat)) if each.base]

    def urgency(model: Model) -> tuple[bool, float]:
        gaps = [dist(model.base.centre, enemy) for enemy in enemies] if model.base else []
        return model.name != state.taker, min(gaps, default=not model.engaged)

    return min(state.yet_to_activate(seat), key=urgency)


def _moves(state: Mission, ground: Ground) -> Iterator[tuple[Move, str]]:
    """All the way, and just far enough to keep the MP for each number of attacks."""
    model, here, mp = ground.model, ground.base.centre, routes.mp_to_move(state, ground.model)
    kept = {weapon.mp * uses for weapon in model.profile.weapons[:1] for uses in (1, weapon.uses) if state.is_quick}
    lengths = [mp - each for each in sorted({0, *kept}) if mp - each >= 1]
    for foe in ground.foes[:2]:
        if move := routes.into_contact(state, model, foe.model):
            yield move, f"It reaches close combat with {foe.model.name}."
    aim = ground.aim
    for inches in lengths:
        if aim and (move := routes.towards(state, model, aim.point, inches)):
            yield move, f"It brings {model.name} nearer to {aim.words}."
        for bearing in BEARINGS[bool(aim) :]:
            yield Move(model.name, *ahead(here, bearing + (heading_to(here, aim.point) if aim else 0), inches)), ""


def _best_move(state: Mission, ground: Ground) -> Decision[Mission] | None:
    model, here, mp = ground.model, ground.base.centre, state.mp_left(ground.model)
    bar, rated = ground.value(here, mp) + WORTH_A_MOVE, []
    for move, reason in _moves(state, ground):
        assert move.x is not None and move.y is not None
        if not tape.why_not_on_open_ground(state.field, model.name, model.base_at(move.x, move.y)):
            left = routes.mp_to_move(state, model) - dist(here, (move.x, move.y)) + 1e-6
            rated.append((ground.value((move.x, move.y), left), move, reason))
    for value, move, reason in sorted(rated, key=lambda each: -each[0]):
        if value > bar and not move.why_not(state, model.seat):
            return Decision(move, reason or f"There {model.name} has the best balance of shots, cover and progress.")
    return None


def activate(state: Mission, seat: str) -> Decision[Mission]:
    model, worth = _next_model(state, seat), stakes(state, seat)
    attack = best_attack(state, model, worth)
    may_move = model.base and routes.mp_to_move(state, model) >= 1
    committed = attack and state.activation and model.name != state.taker
    if may_move and not committed and (move := _best_move(state, Ground(state, model, worth))):
        return move
    if attack:
        order = attack[1]
        chance = quick.chances_to_wound(order.shot(state))[order.target]
        return Decision(order, f"It is {model.name}'s best attack, with a {float(chance):.0%} chance of a wound.")
    if not state.on_screen:
        return Decision(EndActivation(model.name), "A bot can't see your table, and so suggests no move.")
    return Decision(EndActivation(model.name), f"{model.name} has nothing better to do than stay where it is.")
