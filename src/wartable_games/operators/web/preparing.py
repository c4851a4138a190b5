"""The panels before play: the holding area, the hostage and deployment."""

from wartable.tabletop.shapes import Base
from wartable.tabletop.zones import Circle, Zone
from wartable.web.pages import Context
from wartable.web.tabletop.contents import Drag
from wartable.web.viewer import Viewer
from wartable_games.operators.rules import deployment, ransom, scenarios, smash_and_grab
from wartable_games.operators.rules.forces import is_growler
from wartable_games.operators.rules.state import Mission, Model
from wartable_games.operators.web.looks import pictured, silhouette


def pick(viewer: Viewer[Mission], name: str, models: list[Model]) -> Model:
    """The one that the page's address names, or else the first."""
    return next((model for model in models if model.name == viewer.query.get(name)), models[0])


def model_chips(viewer: Viewer[Mission], models: list[Model], picked: Model) -> list[tuple[str, str, bool]]:
    return [(pictured(viewer.state, each), viewer.url("table", model=each.name), each is picked) for each in models]


def holding_area(viewer: Viewer[Mission]) -> Context:
    state = viewer.state
    panel = {"template": "operators/step_holding.html"}
    if not state.on_screen:
        return panel
    places = smash_and_grab.holding_places(state.field, state.numbers)
    plot = scenarios.holding_area(state.field, state.numbers, places[0])
    (x, y), half = plot.centre, state.numbers.holding_width / 2
    line = Zone(half, y, state.field.width - half, y)
    return panel | {"drag": Drag(Base(x, y, 0, 1), viewer.seat_style, "holding", zones=[line], plot=plot)}


def hostage(viewer: Viewer[Mission]) -> Context:
    state = viewer.state
    takers = [model for model in state.models.values() if model.seat == viewer.seat]
    hostages = [m for m in state.models.values() if m.seat != viewer.seat and not is_growler(m.profile.race or "")]
    taker, hostage = pick(viewer, "taker", takers), pick(viewer, "hostage", hostages)
    pair = {"taker": taker.name, "hostage": hostage.name}

    def chips(role: str, models: list[Model]) -> list[tuple[str, str, bool]]:
        return [
            (pictured(state, m), viewer.url("table", **pair | {role: m.name}), m.name == pair[role]) for m in models
        ]

    panel = {
        "template": "operators/step_hostage.html",
        "rows": [("Hostage", chips("hostage", hostages)), ("Taker", chips("taker", takers))],
        "model": taker,
        "target": hostage,
        "half_mp": taker.profile.mp_as_taker,
    }
    if not state.on_screen:
        return panel
    point = scenarios.capture_point(state.field, state.numbers)
    start = next(ransom.places_for_pair(state, taker, hostage), point.centre)
    room = Circle(point.centre, point.radius - taker.profile.base_inches / 2)
    return panel | {
        "drag": Drag(
            taker.base_at(*start), viewer.seat_style, "seize", zones=[room], silhouette=silhouette(state, taker)
        )
    }


def deploy(viewer: Viewer[Mission]) -> Context:
    state, waiting = viewer.state, deployment.undeployed(viewer.state, viewer.seat)
    model = pick(viewer, "model", waiting)
    panel = {"template": "operators/step_deploy.html", "rest": viewer.button(deployment.DeployTheRest())}
    if not state.on_screen or not (spot := next(deployment.free_spots(state, model), None)):
        return panel
    zones = [zone.inset(spot.size / 2) for zone in deployment.zones_for(state, model)]
    return panel | {
        "rows": [("Model", model_chips(viewer, waiting, model))],
        "model": model,
        "drag": Drag(spot, viewer.seat_style, "deploy", zones=zones, silhouette=silhouette(state, model)),
    }
