"""The map, and the panel that goes with whatever is chosen on it."""

from wartable.web.pages import Context
from wartable.web.visit import Offer, Visit, Way
from wartable_games.nachtfalke.rules import movement, routes
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.opening import ChooseBase
from wartable_games.nachtfalke.rules.state import Campaign, Plans, Unit
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.web.backdrop import backdrop
from wartable_games.nachtfalke.web.forces import may_march, unit_row
from wartable_games.nachtfalke.web.landscape import Landscape
from wartable_games.nachtfalke.web.markers import Marker, box_round, landscape_of, markers, polyline
from wartable_games.nachtfalke.web.sending import sending

HOME_MARGIN = 230


def context(visit: Visit[Campaign]) -> Context:
    state, land = visit.state, backdrop(visit) or landscape_of(visit.state)
    drawn = markers(visit, land)
    movers = [unit for unit in state.units_of(visit.seat) if may_march(visit, unit) and not visit.read_only]
    node = visit.query.get("node") if visit.query.get("node") in state.nodes else None
    unit = next((unit for unit in movers if unit.id == visit.query.get("unit")), None)
    for mover in movers:  # a tap on a lone unit chooses it at once
        if sum(other.node == mover.node for other in movers) == 1:
            drawn[mover.node].url = visit.url("map", unit=mover.id)

    panel: Context = {}
    if unit:
        panel = sending(visit, unit, movers, drawn)
        in_focus = [unit.node, *(trip["node"] for trip in panel["trips"])]
    elif node:
        panel, in_focus = _about_node(visit, node, movers), [node]
    else:
        in_focus = list(state.battles)
    if in_focus and panel:
        drawn[in_focus[0]].mark = "chosen"

    bases = _bases_on_offer(visit, drawn)
    plans = state.sealed.get(visit.seat)
    bound_for = {id_: route.path[-1] for route in (plans.routes if plans else []) for id_ in (route.unit, route.rider)}
    near = [each for each in movers if not node or each.node == node]
    home = [] if visit.is_organiser or visit.read_only or state.phase is Phase.BASES else state.bases_of(visit.seat)[:1]
    return {
        **panel,
        **(_plans(visit, plans, land) if plans and not state.result else {}),
        "land": land,
        "markers": drawn.values(),
        "start": box_round(land, home, HOME_MARGIN),
        "focus": box_round(land, in_focus),
        "movers": [
            {"unit": each, "url": visit.url("map", unit=each.id), "bound_for": bound_for.get(each.id)}
            for each in sorted(near, key=lambda each: (each.id in bound_for, each.node))
        ],
        "marching": state.pending if state.phase is Phase.MOVEMENT and not state.result else [],
        "bases": bases,
        "legend": visit.state.tables.nodes.items(),
    }


def _plans(visit: Visit[Campaign], plans: Plans, land: Landscape) -> Context:
    state, to_map = visit.state, visit.url("map")
    queued = [
        {
            "words": routes.route_in_words(state, route),
            "wp": routes.route_cost(state, route),
            "line": polyline(land, [state.units[route.unit].node, *route.path]),
            "cancel": visit.offer(routes.CancelRoute(route.unit), "Cancel"),
        }
        for route in plans.routes
    ]
    card: Context = {"queued": queued, "finishing": plans.finishing}
    if not visit.is_waited_for:
        card["standing_order"] = visit.legal(routes.FinishMoving(not plans.finishing))
    elif plans.blocked and plans.routes:
        route = plans.routes[0]
        card["ways_on"] = [
            *visit.legal(movement.Move(route.unit, route.path[0], route.rider), then=to_map),
            Way("Go another way", visit.url("map", unit=route.unit, rider=route.rider)),
            visit.offer(routes.CancelRoute(route.unit), "Drop the route", then=to_map),
        ]
    return card


def _start_at(visit: Visit[Campaign], name: str) -> list[Offer]:
    if visit.state.phase is not Phase.BASES:
        return []
    return visit.legal(ChooseBase(name), f"Start at {name}", then=visit.url("map"))


def _bases_on_offer(visit: Visit[Campaign], drawn: dict[str, Marker]) -> list[Context]:
    free = [name for name in drawn if _start_at(visit, name)]
    for name in free:
        drawn[name].mark = drawn[name].mark or "open"
    return [{"name": name, "type": drawn[name].type, "url": drawn[name].url} for name in free]


def _about_node(visit: Visit[Campaign], name: str, movers: list[Unit]) -> Context:
    state, node = visit.state, visit.state.nodes[name]
    units = sorted(state.units_at(name), key=lambda unit: unit.owner != visit.seat)
    rows = [unit_row(visit, unit, visit.url("map", unit=unit.id) if unit in movers else "") for unit in units]
    return {
        "node": node,
        "tax": state.tax(node),
        "node_row": visit.state.tables.nodes[node.place.type],
        "founding_tax": node.place.type is NodeType.HPG and visit.state.tables.benefits.starting_hpg_tax,
        "units": rows,
        "has_battle": name in state.battles,
        "start_here": _start_at(visit, name),
    }
