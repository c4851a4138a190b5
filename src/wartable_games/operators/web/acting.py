"""The panels of a turn: choosing a model, moving it, and the prisoners' run."""

from wartable.tabletop.zones import Circle
from wartable.web.pages import Context
from wartable.web.tabletop.contents import Area, Drag
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.operators.rules import acting, activation, movement, prisoners, routes, smash_and_grab
from wartable_games.operators.rules.state import Mission, Model
from wartable_games.operators.web import attacking
from wartable_games.operators.web.looks import pictured
from wartable_games.operators.web.plans import by_distance, plans
from wartable_games.operators.web.preparing import model_chips, pick

CONTACTS_OFFERED = 2


def activate(viewer: Viewer[Mission]) -> Context:
    state, here = viewer.state, viewer.url("table")
    ready = [state.models[state.activation.model]] if state.activation else state.yet_to_activate(viewer.seat)
    ready.sort(key=lambda model: model.name != state.taker)
    model = pick(viewer, "model", ready)
    enemies = state.fighters(state.opponent(viewer.seat))
    panel = {
        "model": model,
        "mp": state.mp_left(model),
        "links": {
            name: viewer.url("table", model=model.name, **{"target" if each in enemies else "see": name})
            for name, each in state.figures.items()
            if each not in ready
        },
        "finish": viewer.button(
            activation.EndActivation(model.name), "Done" if state.activation else "Hold", then=here
        ),
        "together": _together(viewer) if ready[1:] else [],
    }
    if target := _target(viewer, model):
        return panel | attacking.attack(viewer, model, target)
    namings = (activation.NameFirst(each.name) for each in enemies)
    panel |= {
        "name_first": [offer for order in namings for offer in viewer.button_if_legal(order, order.model, then=here)],
        "rows": [("Model", model_chips(viewer, ready if ready[1:] else [], model))],
        "targets": [
            (pictured(state, state.models[name], label), viewer.url("table", model=model.name, target=name), False)
            for name, label in attacking.targets(state, model).items()
        ],
        "toll": movement.toll(state, model, []),
    }
    return panel | (_drag if model.base else _call)(viewer, model)


def _together(viewer: Viewer[Mission]) -> list[OrderButton]:
    here = viewer.url("table")
    return [
        *viewer.button_if_legal(acting.AdvanceTheRest(), confirm="Advance with them all, one at each go?", then=here),
        *viewer.button_if_legal(activation.HoldTheRest(), confirm="Hold with them all?", then=here),
    ]


def _target(viewer: Viewer[Mission], model: Model) -> Model | None:
    """After an attack the page stays on its target, for as long as that activation lasts."""
    stale = viewer.query.get("model") != model.name or ("again" in viewer.query and not viewer.state.activation)
    target = viewer.state.models.get(viewer.query.get("target", ""))
    return target if target and target.status == "active" and not stale else None


def _drag(viewer: Viewer[Mission], model: Model) -> Context:
    assert model.base
    state, mp = viewer.state, routes.mp_to_move(viewer.state, model)
    weapon = next(iter(model.profile.weapons), None) if state.is_quick else None
    marks = [mp - weapon.mp * n for n in range(1, weapon.uses + 1) if 0 < weapon.mp * n < mp] if weapon else []
    return {
        "template": "operators/step_move.html",
        "drag": Drag(model.base, viewer.seat_style, "move", inches=round(max(mp, 0), 3), marks=marks),
        "weapon": marks and weapon,
        "plans": [
            (viewer.button(plan.order, plan.label, then=viewer.url("table")), plan) for plan in plans(state, model)
        ],
        "shortcuts": _shortcuts(viewer, model),
    }


def _shortcuts(viewer: Viewer[Mission], model: Model) -> list[OrderButton]:
    """Moves that take a finer touch than a finger has."""
    state = viewer.state
    contacts = ((each, routes.into_contact(state, model, each)) for each in by_distance(state, model))
    moves = [(f"Engage {each.name}", move) for each, move in contacts if move][:CONTACTS_OFFERED]
    return [
        viewer.button(
            move,
            f"{label}: {round(trip.inches + movement.toll(state, model, trip.engages), 1):g} MP",
            then=viewer.url("table"),
        )
        for label, move in moves
        if (trip := move.trip(state))
    ]


def _call(viewer: Viewer[Mission], model: Model) -> Context:
    state = viewer.state
    return {
        "template": "operators/step_call.html",
        "inches": range(1, int(state.mp_if_moving(model)) + 1),
        "enemies": [(each.name, each.name in model.engaged) for each in state.fighters(state.opponent(model.seat))],
        "may_release": smash_and_grab.could_release(state, model) and model.to_go <= state.mp_left(model),
    }


def escape(viewer: Viewer[Mission]) -> Context:
    state, waiting, here = viewer.state, prisoners.yet_to_move(viewer.state), viewer.url("table")
    prisoner = pick(viewer, "model", waiting)
    panel = {
        "template": "operators/step_escape.html",
        "rows": [("Next", model_chips(viewer, waiting if waiting[1:] else [], prisoner))],
        "model": prisoner,
        "least": prisoners.least_gain(prisoner),
    }
    if prisoner.base:
        drag = Drag(prisoner.base, viewer.seat_style, "escape", inches=prisoner.profile.mp)
        return panel | {"drag": drag, "offers": [viewer.button(prisoners.RunForIt(), then=here)]}
    calls = (prisoners.MovePrisoner(prisoner.name, off=off) for off in (False, True))
    return panel | {
        "offers": [viewer.button(call, then=here) for call in calls],
        "guards": [(g.name, g.name in prisoners.pinned_by(state, prisoner)) for g in state.fighters(state.defender)],
    }


def ranges(viewer: Viewer[Mission], shown: Model | None) -> list[Area]:
    """A leader's reach, and how near a defender has to be to pin a prisoner."""
    state, rings = viewer.state, []
    if shown and shown.profile.leader and shown.status == "active":
        rings.append((shown, state.numbers.leader_reach, shown.seat))
    at_large = (p for p in state.prisoners.values() if p.status == "active" and (state.released or p is shown))
    rings += [(prisoner, state.numbers.pinning_range, state.defender) for prisoner in at_large]
    return [
        Area(Circle(model.base.centre, inches + model.base.size / 2), seat_style=viewer.seat_styles[seat], faint=True)
        for model, inches, seat in rings
        if model.base
    ]
