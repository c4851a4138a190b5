"""How far ahead a side is where a trial game stops, in PV: by its models, and by the objective."""

from math import dist

from wartable_games.operators.bots.aims import RESCUING, THE_RELEASE
from wartable_games.operators.bots.worth import A_PIN, THE_GAME, pinning
from wartable_games.operators.rules import prisoners, routes
from wartable_games.operators.rules.state import Mission, Model

A_VICTORY = 1.5 * THE_GAME  # however many models it cost
ESCAPING = 6.0  # an inch that all the prisoners have run
SURVIVING = 0.75  # a Hostage Taker's chance to last a turn, with one wound and no enemy in contact


def lead(state: Mission, seat: str) -> float:
    if state.result:
        winners = state.result.winners
        return A_VICTORY * ((seat in winners) - (state.opponent(seat) in winners))
    ahead = sum(_life(model) * (1 if model.seat == seat else -1) for model in state.models.values())
    objective = _kidnapping(state) if state.taker else _rescue(state) if state.prisoners else 0
    return ahead + (objective if seat == state.attacker else -objective)


def _life(model: Model) -> float:
    """A wounded model fights as well as ever, so its last wound counts most."""
    return model.profile.pv * (1 + 3 * model.wounds / model.profile.wounds) / 4 if model.wounds else 0


def _kidnapping(state: Mission) -> float:
    """To the attacker: from the worth of a defeat to that of a victory."""
    taker, turns_left = state.models[state.taker], state.turns - state.turn + 1
    turns, prize = (state.to_edge or 0) / taker.profile.mp_as_taker, THE_GAME
    if turns > turns_left:
        turns, prize = turns_left, 0 if state.options.ransom_timeout == "draw" else -THE_GAME
    survives: float = SURVIVING ** (turns * (1 + len(taker.engaged)) / taker.wounds)
    return survives * prize - (1 - survives) * THE_GAME


def _rescue(state: Mission) -> float:
    """To the attacker."""
    captives = [each for each in state.prisoners.values() if each.status == "active"]
    to_run = sum(map(prisoners.from_safety, captives)) / len(state.prisoners)
    worth = -A_PIN * len(pinning(state)) - ESCAPING * to_run
    ways_in = (
        dist(model.base.centre, goal)
        for model in state.fighters(state.attacker)
        if model.base and (goal := routes.goal(state, model, model.base))
    )
    return worth + (THE_RELEASE if state.released else -RESCUING * min(ways_in, default=0))
