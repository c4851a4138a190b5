"""What wounds and attacks are worth, in PV."""

from functools import cache

from wartable.engine.table import total
from wartable_games.operators.rules import prisoners, quick
from wartable_games.operators.rules.state import Mission, Model

THE_GAME = 400  # what the Hostage Taker's life, or the hostage's, is worth
A_PIN = 25  # on top, for a defender who keeps a prisoner from moving

Stakes = dict[str, float]  # by model: what a wound to it gains a seat, or loses it


def a_wound_to(state: Mission, model: Model, guards: set[str]) -> float:
    """To its enemies. The last wound is worth the most."""
    life = model.profile.pv + 1
    if model.name == state.taker:
        life += THE_GAME
    elif model.name in guards:
        life += A_PIN
    return life * (1 / model.profile.wounds + 1 / model.wounds) / 2


def pinning(state: Mission) -> set[str]:
    """The defenders who keep a prisoner from moving."""
    captives = [each for each in state.prisoners.values() if each.status == "active"]
    return {name for each in captives for name in prisoners.pinned_by(state, each)}


def stakes_for(state: Mission, seat: str) -> Stakes:
    """Whoever kills the hostage loses, so neither side gains by wounding it."""
    stakes, guards = {}, pinning(state)
    for model in state.models.values():
        if model.name == state.hostage:
            stakes[model.name] = -THE_GAME / max(model.wounds, 1) ** 2
        elif model.status == "active":
            stakes[model.name] = a_wound_to(state, model, guards) * (-1 if model.seat == seat else 1)
    return stakes


@cache
def _chance_to_wound(to_hit: int, save: int) -> float:
    return float(quick.chance_to_wound(to_hit, save))


def chance_to_wound(shot: quick.Shot, name: str) -> float:
    return _chance_to_wound(total(shot.to_hit), shot.saves[name]) / len(shot.saves)


def of_shot(shot: quick.Shot, stakes: Stakes, shift: int = 0) -> float:
    """With `shift` added to what it needs to hit."""
    to_hit, worth = total(shot.to_hit) + shift, 0.0
    for name, save in shot.saves.items():
        worth += _chance_to_wound(to_hit, save) * stakes[name]
    return worth / len(shot.saves)
