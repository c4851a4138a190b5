"""The map, and the panel that goes with whatever is chosen on it."""

from wartable.web.pages import Context
from wartable.web.viewer import LinkButton, OrderButton, Viewer
from wartable_games.nachtfalke.rules import movement, routes
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.opening import ChooseBase
from wartable_games.nachtfalke.rules.state import Campaign, Plans
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.trips import reach
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web import ground
from wartable_games.nachtfalke.web.forces import may_march, unit_row
from wartable_games.nachtfalke.web.landscape import Landscape
from wartable_games.nachtfalke.web.markers import (
    Marker,
    box_round,
    landscape_of,
    markers,
    place_forces_and_prices,
    polyline,
    tethers,
)
from wartable_games.nachtfalke.web.sending import sending
from wartable_games.nachtfalke.web.silhouettes import silhouette

HOME_MARGIN = 270


def context(viewer: Viewer[Campaign]) -> Context:
    state, land = viewer.state, landscape_of(viewer)
    drawn = markers(viewer, land)
    movers = [unit for unit in state.units_of(viewer.seat) if may_march(viewer, unit) and not viewer.read_only]
    node = viewer.query.get("node") if viewer.query.get("node") in state.nodes else None
    unit = next((unit for unit in movers if unit.id == viewer.query.get("unit")), None)
    for mover in movers:  # a tap on a lone unit chooses it at once
        if sum(other.node == mover.node for other in movers) == 1:
            drawn[mover.node].url = viewer.url("map", unit=mover.id)

    panel: Context = {}
    if unit:
        panel = sending(viewer, unit, movers, drawn)
        in_focus = [unit.node, *(trip["node"] for trip in panel["trips"])]
    elif node:
        panel, in_focus = _about_node(viewer, node, movers), [node]
    else:
        in_focus = list(state.battles) or _in_play(state, movers)
    if in_focus and panel:
        drawn[in_focus[0]].mark = "chosen"

    bases = _bases_on_offer(viewer, drawn)
    place_forces_and_prices(land, drawn.values())
    plans = state.sealed.get(viewer.seat)
    bound_for = {id_: route.path[-1] for route in (plans.routes if plans else []) for id_ in (route.unit, route.rider)}
    near = [each for each in movers if not node or each.node == node]
    home = (
        [] if viewer.is_organiser or viewer.read_only or state.phase is Phase.BASES else state.bases_of(viewer.seat)[:1]
    )
    return {
        **panel,
        **(_plans(viewer, plans, land) if plans and not state.result else {}),
        "land": land,
        "markers": drawn.values(),
        "tethers": tethers(drawn.values()),
        "silhouettes": sorted({silhouette(unit.kind, unit.tons) for unit in state.units.values()}),
        "start": box_round(land, home, HOME_MARGIN),
        "focus": box_round(land, in_focus),
        "movers": [
            {
                "unit": each,
                "url": viewer.url("map", unit=each.id),
                "bound_for": bound_for.get(each.id),
                "silhouette": silhouette(each.kind, each.tons),
            }
            for each in sorted(near, key=lambda each: (each.id in bound_for, each.node))
        ],
        "marching": state.pending if state.phase is Phase.MOVEMENT and not state.result else [],
        "bases": bases,
        "legend": viewer.state.tables.nodes.items(),
    }


def _in_play(state: Campaign, movers: list[Unit]) -> list[str]:
    """Both ends of this turn's latest move or, before the first, where a unit waits to be sent."""
    marched = [unit for unit in state.units.values() if unit.moves]
    if state.phase is Phase.MOVEMENT and marched:
        last = max(marched, key=lambda unit: unit.arrived)
        return [last.node, last.came_from or last.node]
    return [unit.node for unit in movers[:1]]


def offers_routes(viewer: Viewer[Campaign]) -> bool:
    """Could a tap on a node queue a route? A single step that is made at once is no secret."""
    unit = viewer.state.units.get(viewer.query.get("unit", ""))
    if not unit or unit.owner != viewer.seat or not may_march(viewer, unit):
        return False
    if movement.why_not_to_move(viewer.state, viewer.seat) or viewer.query.get("along"):
        return True
    return any(trip.path[1:] for trip in reach(viewer.state, [unit]).values())


def _plans(viewer: Viewer[Campaign], plans: Plans, land: Landscape) -> Context:
    state, to_map = viewer.state, viewer.url("map")
    queued = [
        {
            "words": routes.route_in_words(state, route),
            "wp": routes.route_cost(state, route),
            "line": polyline(land, [state.units[route.unit].node, *route.path]),
            "cancel": viewer.button(routes.CancelRoute(route.unit), "Cancel"),
        }
        for route in plans.routes
    ]
    card: Context = {"queued": queued, "finishing": plans.finishing}
    if not viewer.is_waited_for:
        card["standing_order"] = viewer.button_if_legal(routes.FinishMoving(not plans.finishing))
    elif plans.blocked and plans.routes:
        route = plans.routes[0]
        card["ways_on"] = [
            *viewer.button_if_legal(movement.Move(route.unit, route.path[0], route.rider), then=to_map),
            LinkButton("Go another way", viewer.url("map", unit=route.unit, rider=route.rider)),
            viewer.button(routes.CancelRoute(route.unit), "Drop the route", then=to_map),
        ]
    return card


def _start_at(viewer: Viewer[Campaign], name: str) -> list[OrderButton]:
    if viewer.state.phase is not Phase.BASES:
        return []
    return viewer.button_if_legal(ChooseBase(name), f"Start at {name}", then=viewer.url("map"))


def _bases_on_offer(viewer: Viewer[Campaign], drawn: dict[str, Marker]) -> list[Context]:
    free = [name for name in drawn if _start_at(viewer, name)]
    for name in free:
        drawn[name].mark = drawn[name].mark or "open"
    return [{"name": name, "type": drawn[name].type, "url": drawn[name].url} for name in free]


def _about_node(viewer: Viewer[Campaign], name: str, movers: list[Unit]) -> Context:
    state, node = viewer.state, viewer.state.nodes[name]
    units = sorted(state.units_at(name), key=lambda unit: unit.owner != viewer.seat)
    rows = [unit_row(viewer, unit, viewer.url("map", unit=unit.id) if unit in movers else "") for unit in units]
    return {
        "node": node,
        "tax": state.tax(node),
        "node_row": viewer.state.tables.nodes[node.place.type],
        "founding_tax": node.place.type is NodeType.HPG and viewer.state.tables.benefits.starting_hpg_tax,
        "units": rows,
        "has_battle": name in state.battles,
        "start_here": _start_at(viewer, name),
        **ground.about_node(viewer, name),
    }
