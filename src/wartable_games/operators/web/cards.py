"""A model's card, and the scenario's state at a glance."""

from wartable.engine.words import counted, listed
from wartable.web.pages import Context
from wartable_games.operators.rules import prisoners, sheets
from wartable_games.operators.rules.acting import times
from wartable_games.operators.rules.forces import Weapon
from wartable_games.operators.rules.state import Mission, Model, Phase
from wartable_games.operators.web.looks import pictured, silhouette

GUARDS_NAMED = 3


def weapon_line(weapon: Weapon) -> str:
    reach = f"{weapon.range:g}″" if weapon.range else "close"
    return f"{weapon.name}: {reach}, {weapon.mp} MP, {times(weapon.uses)} a turn, power {weapon.power}"


def card(state: Mission, model: Model) -> Context:
    profile = model.profile
    kinds = (profile.race, profile.squad, "Independent" * profile.independent, "vehicle" * profile.vehicle)
    dragging = f"With the hostage: {profile.mp_as_taker} MP in a turn in which it moves"
    return {
        "model": model,
        "silhouette": silhouette(state, model),
        "kinds": [kind for kind in kinds if kind],
        "dragging": dragging if model.name == state.taker else "",
        "conditions": sheets.conditions(state, model),
        "weapons": [weapon_line(weapon) for weapon in profile.weapons],
    }


def _time(state: Mission) -> str:
    if state.result:
        return "Over"
    if not state.turn:
        return counted(state.turns, "turn")
    return "Last turn" if state.turn == state.turns else f"{state.turns - state.turn + 1} turns left"


def _pins(pinned: dict[str, list[str]]) -> str:
    guards = dict.fromkeys(guard for each in pinned.values() for guard in each)
    by = listed(guards) if len(guards) <= GUARDS_NAMED else counted(len(guards), "model")
    return f"{len(pinned)} pinned by {by}." if pinned else ""


def glance(state: Mission) -> Context:
    freed = list(state.prisoners.values()) if state.released else []
    pinned = {p.name: guards for p in freed if p.status == "active" and (guards := prisoners.pinned_by(state, p))}
    activating = state.phase is Phase.ACTIVATIONS and not state.result
    return {
        "pips": [(number < state.turn, number == state.turn) for number in range(1, state.turns + 1)],
        "time": _time(state),
        "progress": sheets.progress(state),
        "waiting": [
            (seat, [pictured(state, each) for each in state.yet_to_activate(seat)])
            for seat in state.seats
            if activating
        ],
        "pins": _pins(pinned),
        "prisoners": [(pictured(state, each), sheets.plight(state, each), each.name in pinned) for each in freed],
    }
