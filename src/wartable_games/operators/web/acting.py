"""The panels of a turn: choosing a model, moving it, and the prisoners' run."""

from wartable.tabletop.zones import Circle
from wartable.web.pages import Context
from wartable.web.tabletop.view import Area, Drag
from wartable.web.visit import Offer, Visit
from wartable_games.operators.rules import activation, movement, prisoners, routes, smash_and_grab
from wartable_games.operators.rules.state import Mission, Model
from wartable_games.operators.web import attacking
from wartable_games.operators.web.preparing import pick

CONTACTS_OFFERED = 2


def activate(visit: Visit[Mission]) -> Context:
    state, here = visit.state, visit.url("table")
    ready = [state.models[state.activation.model]] if state.activation else state.yet_to_activate(visit.seat)
    ready.sort(key=lambda model: model.name != state.taker)
    model = pick(visit, "model", ready)
    enemies = state.fighters(state.opponent(visit.seat))
    panel = {
        "model": model,
        "mp": state.mp_left(model),
        "links": {
            name: visit.url("table", model=model.name, **{"target" if each in enemies else "see": name})
            for name, each in state.figures.items()
            if each not in ready
        },
        "finish": visit.offer(activation.EndActivation(model.name), "Done" if state.activation else "Hold", then=here),
        "hold_all": ready[1:] and visit.legal(activation.HoldTheRest(), confirm="Hold with them all?", then=here),
    }
    if target := _target(visit, model):
        return panel | attacking.attack(visit, model, target)
    namings = (activation.NameFirst(each.name) for each in enemies)
    panel |= {
        "name_first": [offer for order in namings for offer in visit.legal(order, order.model, then=here)],
        "rows": [("Model", [(m.name, visit.url("table", model=m.name), m is model) for m in ready if ready[1:]])],
        "targets": [
            (label, visit.url("table", model=model.name, target=name), False)
            for name, label in attacking.targets(state, model).items()
        ],
        "toll": movement.toll(state, model, []),
    }
    return panel | (_drag if model.base else _call)(visit, model)


def _target(visit: Visit[Mission], model: Model) -> Model | None:
    """After an attack the page stays on its target, for as long as that activation lasts."""
    stale = visit.query.get("model") != model.name or ("again" in visit.query and not visit.state.activation)
    target = visit.state.models.get(visit.query.get("target", ""))
    return target if target and target.status == "active" and not stale else None


def _drag(visit: Visit[Mission], model: Model) -> Context:
    assert model.base
    state, mp = visit.state, routes.mp_to_move(visit.state, model)
    weapon = next(iter(model.profile.weapons), None) if state.is_quick else None
    marks = [mp - weapon.mp * n for n in range(1, weapon.uses + 1) if 0 < weapon.mp * n < mp] if weapon else []
    return {
        "template": "operators/step_move.html",
        "drag": Drag(model.base, visit.livery, "move", inches=round(max(mp, 0), 3), marks=marks),
        "weapon": marks and weapon,
        "shortcuts": _shortcuts(visit, model),
    }


def _shortcuts(visit: Visit[Mission], model: Model) -> list[Offer]:
    """Moves that take a finer touch than a finger has."""
    assert model.base
    state, moves = visit.state, {}
    if goal := routes.goal(state, model, model.base):
        where = "the edge" if model.name == state.taker else "the holding area"
        moves[f"Head for {where}"] = routes.towards(state, model, goal, routes.mp_to_move(state, model))
    contacts = ((each, routes.into_contact(state, model, each)) for each in attacking.by_distance(state, model))
    moves |= [(f"Engage {each.name}", move) for each, move in contacts if move][:CONTACTS_OFFERED]
    return [
        visit.offer(
            move,
            f"{label}: {round(trip.inches + movement.toll(state, model, trip.engages), 1):g} MP",
            then=visit.url("table"),
        )
        for label, move in moves.items()
        if move and (trip := move.trip(state))
    ]


def _call(visit: Visit[Mission], model: Model) -> Context:
    state = visit.state
    return {
        "template": "operators/step_call.html",
        "inches": range(1, int(state.mp_left(model)) + 1),
        "enemies": [(each.name, each.name in model.engaged) for each in state.fighters(state.opponent(model.seat))],
        "may_release": smash_and_grab.could_release(state, model),
    }


def escape(visit: Visit[Mission]) -> Context:
    state, waiting, here = visit.state, prisoners.yet_to_move(visit.state), visit.url("table")
    prisoner = pick(visit, "model", waiting)
    panel = {
        "template": "operators/step_escape.html",
        "rows": [("Next", [(p.name, visit.url("table", model=p.name), p is prisoner) for p in waiting if waiting[1:]])],
        "model": prisoner,
        "least": prisoner.profile.mp / 2,
    }
    if prisoner.base:
        drag = Drag(prisoner.base, visit.livery, "escape", inches=prisoner.profile.mp)
        return panel | {"drag": drag, "offers": [visit.offer(prisoners.RunForIt(), then=here)]}
    calls = (prisoners.MovePrisoner(prisoner.name, off=off) for off in (False, True))
    return panel | {
        "offers": [visit.offer(call, then=here) for call in calls],
        "guards": [(g.name, g.name in prisoners.pinned_by(state, prisoner)) for g in state.fighters(state.defender)],
    }


def ranges(visit: Visit[Mission], shown: Model | None) -> list[Area]:
    """A leader's reach, and how near a defender has to be to pin a prisoner."""
    state, rings = visit.state, []
    if shown and shown.profile.leader and shown.status == "active":
        rings.append((shown, state.numbers.leader_reach, shown.seat))
    at_large = (p for p in state.prisoners.values() if p.status == "active" and (state.released or p is shown))
    rings += [(prisoner, state.numbers.pinning_range, state.defender) for prisoner in at_large]
    return [
        Area(Circle(model.base.centre, inches + model.base.size / 2), livery=visit.liveries[seat], faint=True)
        for model, inches, seat in rings
        if model.base
    ]
