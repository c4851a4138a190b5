"""The table, and beside it how the scenario stands and whatever this seat has to decide."""

from operator import itemgetter

from wartable.web.pages import Context
from wartable.web.tabletop.view import Drag, Token, table_view
from wartable.web.visit import Visit
from wartable_games.operators.rules import prisoners, sheets
from wartable_games.operators.rules.state import Mission, Model, Phase
from wartable_games.operators.web import acting, diagram, preparing
from wartable_games.operators.web.cards import card, glance

STEPS = {
    Phase.HOLDING_AREA: preparing.holding_area,
    Phase.HOSTAGE: preparing.hostage,
    Phase.DEPLOYMENT: preparing.deploy,
    Phase.ACTIVATIONS: acting.activate,
    Phase.PRISONERS: acting.escape,
}


def _step(visit: Visit[Mission], chosen: Model | None) -> Context:
    """Its "template" is the panel. It may add a "model" in hand, a "target", a "drag", "areas" and tokens' "links"."""
    state = visit.state
    if state.result or visit.outlook.call or visit.read_only:
        return {}
    if visit.is_organiser and chosen and state.turn and state.on_screen:
        base = chosen.base or chosen.base_at(state.field.width / 2, state.field.height / 2)
        drag = Drag(base, visit.liveries[chosen.seat], "place")
        return {"template": "operators/step_place.html", "model": chosen, "drag": drag}
    return STEPS[state.phase](visit) if visit.is_waited_for else {}


def _badge(state: Mission, model: Model) -> str:
    if model.name in state.prisoners:
        return "!" if state.released and prisoners.pinned_by(state, model) else ""
    return str(model.wounds) if model.profile.wounds > 1 else ""


def _token(visit: Visit[Mission], model: Model, chosen: bool, url: str) -> Token:
    assert model.base
    state, captive = visit.state, model.name in visit.state.prisoners
    facts = [sheets.plight(state, model)] if captive else sheets.conditions(state, model)
    return Token(
        base=model.base,
        livery=visit.liveries[model.seat],
        label=model.name + {state.hostage: ", hostage", state.taker: ", Taker"}.get(model.name, ""),
        spoken=", ".join([model.name, model.seat, *facts]),
        url=url or visit.url("table", model=model.name),
        badge=_badge(state, model),
        chosen=chosen,
        faded=model.done and not captive and not state.result,
        marker=captive or model.name == state.hostage,
    )


def context(visit: Visit[Mission]) -> Context:
    state = visit.state
    chosen = state.figures.get(visit.query.get("see") or visit.query.get("model", ""))
    step = _step(visit, chosen)
    in_hand = step.get("model") or (state.models[state.activation.model] if state.activation else None)
    shown = {each.name: each for each in (in_hand if step else chosen or in_hand, step.get("target"), chosen) if each}
    page = {
        "step": step,
        "glance": glance(state),
        "recap": sorted((line for line in visit.latest if line["topic"] != "heading"), key=itemgetter("seq")),
        "cards": [card(state, model) for name, model in shown.items() if name in state.models],
        "here": visit.url("table"),
    }
    if not state.on_screen:
        return page | {"diagram": not state.turn and diagram.of_game(visit)}
    tokens = [
        _token(visit, model, model.name in shown, step.get("links", {}).get(model.name, ""))
        for model in (*state.prisoners.values(), *state.models.values())  # a model may stand over a prisoner
        if model.base and model.status == "active"
    ]
    areas = [*diagram.marks(visit), *acting.ranges(visit, chosen or in_hand), *step.get("areas", ())]
    aiming = "target" in step
    return page | table_view(state.field, tokens, drag=step.get("drag"), areas=areas, facing=False, close_up=aiming)
