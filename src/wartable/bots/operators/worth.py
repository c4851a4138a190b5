"""What wounds and attacks are worth, in PV."""

from functools import cache

from wartable.engine.table import total
from wartable.rulesets.operators import prisoners, quick
from wartable.rulesets.operators.state import Mission, Model

THE_GAME = 400  # what the Hostage Taker's life, or the hostage's, is worth
A_PIN = 25


def a_wound_to(state: Mission, model: Model) -> float:
    """To its enemies. The last wound is worth the most."""
    life = model.profile.pv + 1
    if model.name == state.taker:
        life += THE_GAME
    elif model.seat == state.defender and any(
        model.name in prisoners.pinned_by(state, each) for each in state.prisoners.values() if each.status == "active"
    ):
        life += A_PIN
    return life * (1 / model.profile.wounds + 1 / model.wounds) / 2


def stakes(state: Mission, seat: str) -> dict[str, float]:
    """What a wound to each model on the table gains a seat, or loses it."""
    worth = {}
    for model in state.models.values():
        if model.name == state.hostage:
            worth[model.name] = -THE_GAME / max(model.wounds, 1) ** 2
        elif model.status == "active":
            worth[model.name] = a_wound_to(state, model) * (-1 if model.seat == seat else 1)
    return worth


@cache
def _chance_to_wound(to_hit: int, save: int) -> float:
    return float(quick.chance_to_hit(to_hit) * (1 - quick.chance_to_save(save)))


def of_shot(shot: quick.Shot, worth: dict[str, float]) -> float:
    to_hit = total(shot.to_hit)
    return sum(_chance_to_wound(to_hit, save) * worth[name] for name, save in shot.saves.items()) / len(shot.saves)
