"""Who may be attacked, and who is in the melee. This holds in both kinds of combat."""

from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.operators.rules.checks import why_no_model
from wartable_games.operators.rules.forces import is_union
from wartable_games.operators.rules.state import Mission, Model

RULE = "operators.targets"
PAIR = "operators.ruling.12"


def melee_round(state: Mission, target: Model) -> list[Model]:
    """Everybody whom a shot at the target may strike, the target first. Only one at the pair risks the hostage."""
    pair = state.taker, state.hostage
    if not target.engaged and target.name not in pair:
        return [target]
    names = list(dict.fromkeys((target.name, *pair))) if target.name in pair else [target.name]
    for name in names:  # the list grows as the melee is traced
        names += [other for other in state.models[name].engaged if other not in names]
    return [state.models[name] for name in names]


def why_not_in_the_fight(state: Mission, name: str) -> Refusal | None:
    if name in state.prisoners:
        return Refusal("Prisoners can't be attacked.", "operators.ruling.6")
    if name not in state.models:
        return why_no_model(state.models, name)
    return None if state.models[name].status == "active" else Refusal(f"{name} is out of the fight.", RULE)


def why_not_a_target(state: Mission, model: Model, name: str, *, close: bool) -> Refusal | None:
    if refusal := why_not_in_the_fight(state, name):
        return refusal
    target = state.models[name]
    if name == state.hostage and (close or model.name == state.taker or model.seat == target.seat):
        return Refusal(f"{name} is the hostage, whom only a shot at the pair can strike.", PAIR)
    if target is model or (target.seat == model.seat and (close or name != state.taker)):
        return Refusal(f"{name} is on your own side.", RULE)
    if close:
        in_contact = name in model.engaged
        return None if in_contact else Refusal(f"A close attack needs base contact with {name}.", RULE)
    if (target.engaged or name == state.hostage) and name != state.taker and is_union(model.profile.race or ""):
        but = ", except at the Hostage Taker" if state.taker else ""
        return Refusal(f"{name} is in a melee, and the Union doesn't fire into one{but}.", PAIR)
    return None


def wound(state: Mission, table: Table, model: Model, wounds: int) -> None:
    model.wounds -= wounds
    if model.wounds > 0:
        lost = counted(wounds, "wound")
        table.say("{model} loses {lost}, and has {left} left.", model=model.name, lost=lost, left=model.wounds)
    else:
        state.destroy(model)
        table.say("{model} is killed.", model=model.name)
