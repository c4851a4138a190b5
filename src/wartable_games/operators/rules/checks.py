"""Objections that many orders share."""

from collections.abc import Mapping

from wartable.engine.refusals import Refusal, why_unknown
from wartable.tabletop.plane import SLACK
from wartable_games.operators.rules.state import Mission, Model, Phase

TURNS = "operators.ruling.2"
MP = "operators.ruling.3"
UNDER_WAY = {
    Phase.OPENING: "the opening rolls come first",
    Phase.HOLDING_AREA: "the defender has yet to place the holding area",
    Phase.HOSTAGE: "the attacker has yet to choose the hostage",
    Phase.DEPLOYMENT: "the forces are deploying",
    Phase.ACTIVATIONS: "there are still models to activate",
    Phase.PRISONERS: "the prisoners are moving",
}


def why_no_model(known: Mapping[str, Model], name: str, noun: str = "model") -> Refusal | None:
    return why_unknown(name, known, noun, "referee.orders")


def why_not_now(state: Mission, seat: str, phase: Phase) -> Refusal | None:
    if state.phase is not phase:
        return Refusal(f"Not now: {UNDER_WAY[state.phase]}.", TURNS if state.turn else "operators.deployment")
    return None if seat == state.to_play else Refusal(f"It is {state.to_play}'s go.", TURNS)


def why_not_ready(state: Mission, owner: str, name: str) -> Refusal | None:
    """Could this model of the owner's still activate this turn?"""
    model = state.models.get(name)
    if not model:
        return why_no_model(state.models, name)
    if model.seat != owner:
        return Refusal(f"{name} is {model.seat}'s model.", TURNS)
    if model.status != "active":
        return Refusal(f"{name} is out of the fight.", TURNS)
    if name == state.hostage:
        return Refusal(f"{name} is the hostage, and never activates.", "operators.ransom")
    return Refusal(f"{name} has had its activation this turn.", TURNS) if model.done else None


def why_cant_act(state: Mission, seat: str, name: str) -> Refusal | None:
    if state.activation and state.activation.model == name and seat == state.to_play:
        return None
    if refusal := why_not_now(state, seat, Phase.ACTIVATIONS) or why_not_ready(state, seat, name):
        return refusal
    if state.activation and state.activation.model != name:
        return Refusal(f"{state.activation.model} has to finish its activation first.", "operators.activation")
    return None


def why_cant_afford(state: Mission, model: Model, mp: float, what: str, *, moving: bool = False) -> Refusal | None:
    left = state.mp_if_moving(model) if moving else state.mp_left(model)
    if mp <= left + SLACK:
        return None
    places = next((places for places in (1, 2, 3) if round(mp, places) > round(left, places)), 6)
    reason = f"{what} costs {round(mp, places):g} MP, and {model.name} has {round(left, places):g}"
    if model.name == state.taker and (moving or not state.lost_by_moving(model)):
        return Refusal(f"{reason}: a Hostage Taker that moves gets half its MP.", "operators.ruling.11")
    return Refusal(f"{reason}.", MP)
