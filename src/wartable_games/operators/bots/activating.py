"""One decision of an activation: whom to activate, and whether it moves, attacks or holds."""

from collections.abc import Iterator
from itertools import repeat
from math import dist

from wartable.bots.bot import Decision, Ideas
from wartable.tabletop.bases import ahead, heading_to
from wartable.tabletop.plane import SLACK
from wartable_games.operators.bots.ground import Ground
from wartable_games.operators.bots.worth import Stakes, chance_to_wound, of_shot, stakes_for
from wartable_games.operators.rules import routes, tape
from wartable_games.operators.rules.activation import EndActivation
from wartable_games.operators.rules.attacks import Attack, weapons_at_hand
from wartable_games.operators.rules.forces import Weapon
from wartable_games.operators.rules.movement import Move
from wartable_games.operators.rules.state import Mission, Model

CHARGED = 2  # of the enemies that it watches
BEARINGS = range(0, 360, 60)  # from the model's aim


def activation(state: Mission, seat: str) -> Ideas[Mission]:
    """Best first. A model that has begun and can attack doesn't move on, unless it is the Hostage Taker."""
    model, stakes = next_model(state, seat), stakes_for(state, seat)
    may_stand = state.activation and model.name != state.taker
    attack = best_attack(state, model, stakes) if may_stand else None
    if model.base and routes.mp_to_move(state, model) >= 1 and not attack:
        ground = Ground(state, model, stakes)
        yield from (decision for _, decision in better_places(state, ground, ground.to_beat()))
    if attack := attack if may_stand else best_attack(state, model, stakes):
        yield attacking(state, attack)
    yield holding(state, model)


def attacking(state: Mission, attack: Attack) -> Decision[Mission]:
    chance = chance_to_wound(attack.shot(state), attack.target)
    return Decision(attack, f"It is {attack.model}'s best attack, with a {chance:.0%} chance of a wound.")


def holding(state: Mission, model: Model) -> Decision[Mission]:
    if not state.on_screen:
        return Decision(EndActivation(model.name), "A bot can't see your table, and so suggests no move.")
    if not state.is_quick:
        return Decision(EndActivation(model.name), "No move is better. A bot can't judge an attack from your book.")
    return Decision(EndActivation(model.name), f"{model.name} has nothing better to do than stay where it is.")


def next_model(state: Mission, seat: str) -> Model:
    """The Hostage Taker, before it is caught. Then whoever is nearest to the enemy, who may not get another chance."""
    if state.activation:
        return state.models[state.activation.model]
    enemies = [each.base.centre for each in state.fighters(state.opponent(seat)) if each.base]

    def urgency(model: Model) -> tuple[bool, float]:
        gaps = map(dist, repeat(model.base.centre), enemies) if model.base else []
        return model.name != state.taker, min(gaps, default=0 if model.engaged else 1)

    return min(state.yet_to_activate(seat), key=urgency)


def best_attack(state: Mission, model: Model, stakes: Stakes) -> Attack | None:
    """For its MP. A bot that can't see the table knows only whom it is engaged with."""
    best, most = None, 0.0
    for weapon in weapons_at_hand(state, model) if state.is_quick else ():
        for target in model.engaged or _in_range(state, model, weapon):
            attack = Attack(model.name, target, weapon.name)
            worth = 0 if attack.why_not(state, model.seat) else of_shot(attack.shot(state), stakes) / (weapon.mp + 1)
            if worth > most:
                best, most = attack, worth
    return best


def _in_range(state: Mission, model: Model, weapon: Weapon) -> list[str]:
    return [each.name for each in tape.within(model.base, weapon.range, state.fighters(state.opponent(model.seat)))]


def better_places(state: Mission, ground: Ground, to_beat: float) -> list[tuple[float, Decision[Mission]]]:
    """The moves that are worth more, with their worth, best first. Some may turn out too long, once measured."""
    model, here, mp = ground.model, ground.base.centre, routes.mp_to_move(state, ground.model)
    better = []
    for move, reason in _moves(state, ground):
        assert move.x is not None and move.y is not None
        to, mp_left = (move.x, move.y), mp - dist(here, (move.x, move.y)) + SLACK
        if ground.progress(to) + ground.most_to_gain(mp_left) <= to_beat:
            continue
        if tape.why_not_on_open_ground(state.field, model.name, model.base_at(*to)):
            continue
        if (value := ground.value(to, mp_left)) > to_beat:
            better.append((value, Decision(move, reason)))
    return sorted(better, key=lambda each: -each[0])


def _moves(state: Mission, ground: Ground) -> Iterator[tuple[Move, str]]:
    """Into contact, along the way to its aim, and straight off in other directions."""
    model, here, aim = ground.model, ground.base.centre, ground.aim
    for foe in ground.foes[:CHARGED]:
        if move := routes.into_contact(state, model, foe.model):
            yield move, f"It reaches close combat with {foe.model.name}."
    headings = [heading_to(here, aim.point) + bearing for bearing in BEARINGS[1:]] if aim else BEARINGS
    for inches in _lengths(state, model):
        if aim and (move := routes.towards(state, model, aim.point, inches)):
            yield move, f"It brings {model.name} nearer to {aim.words}."
        for heading in headings:
            move = Move(model.name, *ahead(here, heading, inches))
            yield move, f"There {model.name} has the best balance of shots, cover and progress."


def _lengths(state: Mission, model: Model) -> list[float]:
    """All the way, and just far enough to keep the MP for one use of its first weapon, or for all."""
    mp, kept = routes.mp_to_move(state, model), {0}
    if state.is_quick and model.profile.weapons:
        weapon = model.profile.weapons[0]
        kept |= {weapon.mp, weapon.mp * weapon.uses}
    return [mp - each for each in sorted(kept) if mp - each >= 1]
