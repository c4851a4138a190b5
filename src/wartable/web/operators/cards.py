"""A model's card, and the scenario's state at a glance."""

from wartable.rulesets.operators import prisoners, sheets
from wartable.rulesets.operators.forces import Weapon
from wartable.rulesets.operators.state import Mission, Model
from wartable.web.pages import Context


def weapon_line(weapon: Weapon) -> str:
    reach = f"{weapon.range:g}″" if weapon.range else "close"
    uses = {1: "once", 2: "twice"}.get(weapon.uses, f"{weapon.uses} times")
    return f"{weapon.name}: {reach}, {weapon.mp} MP, {uses} a turn, power {weapon.power}"


def card(state: Mission, model: Model) -> Context:
    profile = model.profile
    kinds = (profile.race, profile.squad, "Independent" * profile.independent, "vehicle" * profile.vehicle)
    return {
        "model": model,
        "kinds": [kind for kind in kinds if kind],
        "mp": state.full_mp(model),
        "conditions": sheets.conditions(state, model),
        "weapons": [weapon_line(weapon) for weapon in profile.weapons] if state.is_quick else [],
    }


def glance(state: Mission) -> Context:
    return {
        "pips": [(number < state.turn, number == state.turn) for number in range(1, state.turns + 1)],
        "turns_left": state.turns - state.turn,
        "progress": sheets.progress(state),
        "waiting": [(seat, [model.name for model in state.yet_to_activate(seat)]) for seat in state.seats],
        "prisoners": [
            (each.name, sheets.plight(state, each), each.status == "active" and bool(prisoners.pinned_by(state, each)))
            for each in state.prisoners.values()
            if state.released
        ],
    }
