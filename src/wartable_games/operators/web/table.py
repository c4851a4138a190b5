"""The table, and beside it how the scenario stands and whatever this seat has to decide."""

from wartable.tabletop.bases import overlaps
from wartable.tabletop.shapes import Base
from wartable.web.pages import Context
from wartable.web.photos import photo_url
from wartable.web.tabletop.contents import Drag, Shot, Token
from wartable.web.tabletop.view import table_view
from wartable.web.viewer import Viewer
from wartable_games.operators.rules import prisoners, sheets
from wartable_games.operators.rules.state import Mission, Model, Phase
from wartable_games.operators.web import acting, diagram, preparing
from wartable_games.operators.web.cards import card, glance
from wartable_games.operators.web.looks import silhouette

STEPS = {
    Phase.HOLDING_AREA: preparing.holding_area,
    Phase.HOSTAGE: preparing.hostage,
    Phase.DEPLOYMENT: preparing.deploy,
    Phase.ACTIVATIONS: acting.activate,
    Phase.PRISONERS: acting.escape,
}


def _step(viewer: Viewer[Mission], chosen: Model | None) -> Context:
    """Its "template" is the panel. It may add a "model" in hand, a "target", a "drag", "areas" and tokens' "links"."""
    state = viewer.state
    if state.result or viewer.seat_view.call or viewer.read_only:
        return {}
    if viewer.is_organiser and chosen and state.turn and state.on_screen:
        base = chosen.base or chosen.base_at(state.field.width / 2, state.field.height / 2)
        drag = Drag(base, viewer.seat_styles[chosen.seat], "place")
        return {"template": "operators/step_place.html", "model": chosen, "drag": drag}
    return STEPS[state.phase](viewer) if viewer.is_waited_for else {}


def _badge(state: Mission, model: Model) -> str:
    if model.name in state.prisoners:
        return "!" if state.released and prisoners.pinned_by(state, model) else ""
    if model.status == "destroyed":
        return "✕"
    return str(model.wounds) if model.profile.wounds > 1 else ""


def _in_view(state: Mission, model: Model) -> Base:
    """A prisoner who is still held, and on whom a guard stands, is drawn just behind that guard."""
    assert model.base
    held = model.name in state.prisoners and not state.released
    for guard in state.fighters(state.defender) if held else ():
        if guard.base and overlaps(guard.base, model.base):
            return model.base_at(model.base.x, guard.base.y + guard.base.size + model.base.size / 2)
    return model.base


def _token(viewer: Viewer[Mission], model: Model, chosen: bool, url: str) -> Token:
    assert model.base
    state, captive = viewer.state, model.name in viewer.state.prisoners
    facts = [sheets.plight(state, model)] if captive else sheets.conditions(state, model)
    return Token(
        base=_in_view(state, model),
        seat_style=viewer.seat_styles[model.seat],
        label=model.name + {state.hostage: ", hostage", state.taker: ", Taker"}.get(model.name, ""),
        spoken=", ".join([model.name, model.seat, *facts]),
        url=url or viewer.url("table", model=model.name),
        badge=_badge(state, model),
        chosen=chosen,
        photo=photo_url(viewer, model.name),
        faded=model.status == "destroyed" or (model.done and not captive and not state.result),
        marker=captive or model.name == state.hostage,
        key=model.name,
        group="Prisoners" * (captive and len(state.prisoners) > 1 and not (state.released or chosen)),
        silhouette=silhouette(state, model),
        trail=state.trail if state.trail[-1:] == (model.base.centre,) else (),
    )


def _shots(viewer: Viewer[Mission], step: Context) -> list[Shot]:
    """The attacks just made, and the one being aimed. Picking a model to move lets the board close in on it."""
    models = viewer.state.models
    made = [] if "drag" in step and "model" in viewer.query and "again" not in viewer.query else viewer.attacks
    lines: list[tuple[Model, Model, bool | None]] = [
        (models[each.attacker.key], models[each.target.key], bool(each.hits)) for each in made
    ]
    if "target" in step:
        lines.append((step["model"], step["target"], None))
    return [Shot(one.base.centre, other.base.centre, hit) for one, other, hit in lines if one.base and other.base]


def context(viewer: Viewer[Mission]) -> Context:
    state = viewer.state
    chosen = state.figures.get(viewer.query.get("see") or viewer.query.get("model", ""))
    step = _step(viewer, chosen)
    in_hand = step.get("model") or (state.models[state.activation.model] if state.activation else None)
    shown = {each.name: each for each in (in_hand if step else chosen or in_hand, step.get("target"), chosen) if each}
    page = {
        "step": step,
        "glance": glance(state),
        "recap": [line for line in viewer.story if line["topic"] != "heading"],
        "cards": [card(state, model) for name, model in shown.items() if name in state.models],
        "here": viewer.url("table"),
    }
    if not state.on_screen:
        return page | {"diagram": not state.turn and diagram.of_game(viewer)}
    just_attacked = {volley.target.key for volley in viewer.attacks}
    tokens = [
        _token(viewer, model, model.name in shown, step.get("links", {}).get(model.name, ""))
        for model in (*state.prisoners.values(), *state.models.values())  # a model may stand over a prisoner
        if model.base and (model.status == "active" or model.name in just_attacked)
    ]
    areas = [*diagram.marks(viewer), *acting.ranges(viewer, chosen or in_hand), *step.get("areas", ())]
    return page | table_view(
        state.field,
        tokens,
        shots=_shots(viewer, step),
        drag=step.get("drag"),
        areas=areas,
        facing=False,
        close_up="target" in step,
    )
