"""The map, and the panel that goes with whatever is chosen on it."""

from wartable.engine.words import listed
from wartable.rulesets.nachtfalke import movement, routes
from wartable.rulesets.nachtfalke.setup import ChooseBase
from wartable.rulesets.nachtfalke.state import Campaign, Unit
from wartable.rulesets.nachtfalke.tables import TABLES
from wartable.rulesets.nachtfalke.terms import Phase
from wartable.web.nachtfalke.forces import unit_row
from wartable.web.nachtfalke.markers import Marker, box_round, landscape_of, markers, polyline
from wartable.web.pages import Context
from wartable.web.visit import Visit

HOME_MARGIN = 230


def context(visit: Visit[Campaign]) -> Context:
    state, land = visit.state, landscape_of(visit.state)
    drawn = markers(visit, land)
    movers = _movers(visit)
    node = visit.query.get("node") if visit.query.get("node") in state.nodes else None
    unit = next((unit for unit in movers if unit.id == visit.query.get("unit")), None)
    for mover in movers:  # a tap on a lone unit chooses it at once
        if sum(other.node == mover.node for other in movers) == 1:
            drawn[mover.node].url = visit.url("map", unit=mover.id)

    panel: Context = {}
    if unit:
        panel = _sending(visit, unit, drawn)
        in_focus = [unit.node, *(trip["node"] for trip in panel["trips"])]
    elif node:
        panel, in_focus = _about_node(visit, node, movers), [node]
    else:
        in_focus = list(state.battles)
    if in_focus and panel:
        drawn[in_focus[0]].mark = "chosen"

    bases = _bases_on_offer(visit, drawn)
    plans = state.sealed.get(visit.seat)
    queued = [
        {
            "words": routes.route_in_words(state, route),
            "wp": routes.route_cost(state, route),
            "line": polyline(land, [state.units[route.unit].node, *route.path]),
            "cancel": visit.offer(routes.CancelRoute(route.unit), "Cancel"),
        }
        for route in (plans.routes if plans else [])
    ]
    home = [] if visit.is_organiser or state.phase is Phase.BASES else state.bases_of(visit.seat)[:1]
    standing_order = plans and not visit.is_waited_for and routes.FinishMoving(not plans.finishing)
    return panel | {
        "land": land,
        "markers": drawn.values(),
        "start": box_round(land, home, HOME_MARGIN),
        "focus": box_round(land, in_focus),
        "movers": [{"unit": each, "url": visit.url("map", unit=each.id), "chosen": each is unit} for each in movers],
        "queued": queued,
        "standing_order": visit.legal(standing_order) if standing_order else [],
        "finishing": plans and plans.finishing,
        "bases": bases,
        "legend": TABLES.nodes.items(),
    }


def _movers(visit: Visit[Campaign]) -> list[Unit]:
    state = visit.state
    if state.result or visit.is_organiser or movement.why_not_moving(state, visit.seat):
        return []
    return [unit for unit in state.force(visit.seat) if not movement.why_cant_march(unit)]


def _bases_on_offer(visit: Visit[Campaign], drawn: dict[str, Marker]) -> list[Context]:
    if visit.state.phase is not Phase.BASES or not visit.is_waited_for or visit.outlook.call:
        return []
    free = [name for name in drawn if not visit.why_not(ChooseBase(name))]
    for name in free:
        drawn[name].mark = drawn[name].mark or "open"
    return [{"name": name, "type": drawn[name].type, "url": drawn[name].url} for name in free]


def _about_node(visit: Visit[Campaign], name: str, movers: list[Unit]) -> Context:
    state, node = visit.state, visit.state.nodes[name]
    units = sorted(state.units_at(name), key=lambda unit: unit.owner != visit.seat)
    rows = [unit_row(visit, unit, visit.url("map", unit=unit.id) if unit in movers else "") for unit in units]
    return {
        "node": node,
        "node_row": TABLES.nodes[node.place.type],
        "units": rows,
        "has_battle": name in state.battles,
        "start_here": visit.legal(ChooseBase(name), f"Start at {name}", then=visit.url("map")),
    }


def _sending(visit: Visit[Campaign], unit: Unit, drawn: dict[str, Marker]) -> Context:
    state = visit.state
    squads = [each for each in state.force(visit.seat) if not movement.why_cant_carry(unit, each)]
    rider = next((squad.id for squad in squads if squad.id == visit.query.get("rider")), None)
    party = movement.party(state, unit.id, rider)
    moves_now = not movement.why_not_to_move(state, visit.seat)
    trips = []
    for number, (node, trip) in enumerate(sorted(routes.reach(state, party).items(), key=lambda item: item[1].wp)):
        single = moves_now and len(trip.path) == 1
        order = movement.Move(unit.id, node, rider) if single else routes.QueueRoute(unit.id, list(trip.path), rider)
        offer, marker = visit.offer(order, f"{trip.wp} WP", then=visit.url("map")), drawn[node]
        marker.price, marker.mark = f"{trip.wp} WP", "dear" if offer.why_not else "open"
        marker.presses = f"send-{number}"
        trips.append(
            {
                "node": node,
                "type": marker.type,
                "via": listed(trip.path[:-1]),
                "hostile": state.hostile(node, visit.seat),
                "offer": offer,
                "id": marker.presses,
            }
        )
    drawn[unit.node].url = visit.url("map", node=unit.node)
    riders = [(squad.name, squad.id) for squad in squads]
    return {
        "sending": unit,
        "moves_left": routes.moves_left(party),
        "moves_now": moves_now,
        "trips": trips,
        "riders": [
            {
                "label": f"Carry {name}" if id_ else "Alone",
                "url": visit.url("map", unit=unit.id, rider=id_),
                "chosen": id_ == rider,
            }
            for name, id_ in ([("", None), *riders] if riders else [])
        ],
    }
