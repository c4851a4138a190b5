"""The panel that sends a unit on its way: alone, with a rider, or with others from its node."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.words import listed
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules import movement, routes
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.trips import Trip, moves_left, reach
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.markers import Marker

Party = list[Unit]  # a unit, and its rider if it has one
Address = Callable[..., str]  # of this panel, with some of its choices changed
Chip = tuple[str, str, bool]  # its label, its address, and whether it is chosen


def sending(viewer: Viewer[Campaign], unit: Unit, movers: list[Unit], drawn: dict[str, Marker]) -> Context:
    state, query = viewer.state, viewer.query
    squads = [each for each in state.force(viewer.seat) if not movement.why_cant_carry(state, unit, each)]
    rider = next((squad.id for squad in squads if squad.id == query.get("rider")), None)
    others = [each for each in movers if each.node == unit.node and each.id not in (unit.id, rider)]
    along = [each for each in others if each.id in query.get("along", "").split()]
    address = partial(viewer.url, "map", unit=unit.id, rider=rider, along=_ids(along))
    parties = [movement.party(state, unit.id, rider), *([each] for each in along)]
    slowest = min(parties, key=lambda party: moves_left(state, party))

    within = reach(state, slowest)
    waypoints = [node for node, trip in within.items() if _goes_on(state, slowest, trip)]
    waypoint = next((node for node in waypoints if node == query.get("via")), None)
    if waypoint:
        within = _reach_beyond(state, slowest, within[waypoint])
    paths = [list(trip.path) for trip in sorted(within.values(), key=lambda trip: trip.wp)]
    trips = [_trip(viewer, parties, path, drawn[path[-1]], f"send-{number}") for number, path in enumerate(paths)]
    drawn[unit.node].url = viewer.url("map", node=unit.node)
    sent = "send them in turn" if along else "send it"
    action = "queue a route" if movement.why_not_to_move(state, viewer.seat) else sent
    return {
        "sending": unit,
        "along": along,
        "moves_left": moves_left(state, slowest),
        "on_tap": f"{action} by way of {waypoint}" if waypoint else action,
        "trips": trips,
        "waypoint": waypoint,
        "waypoints": [(node, address(via=node)) for node in waypoints],
        "cheapest": address(),
        "riders": _riders(viewer, unit, squads, rider, address),
        "company": _company(others, along, address),
    }


def _ids(units: list[Unit]) -> str | None:
    return " ".join(unit.id for unit in units) or None


def _goes_on(state: Campaign, party: Party, trip: Trip) -> bool:
    return len(trip.path) < moves_left(state, party) and not state.hostile(trip.path[-1], party[0].owner)


def _reach_beyond(state: Campaign, party: Party, first: Trip) -> dict[str, Trip]:
    there = [replace(unit, node=first.path[-1], moves=unit.moves + len(first.path)) for unit in party]
    onward = reach(state, there)
    return {node: Trip(first.path + trip.path, first.wp + trip.wp) for node, trip in onward.items()}


def _order(viewer: Viewer[Campaign], queued: list[routes.QueueRoute]) -> Order[Campaign]:
    """One unit's single step is made at once, if it is this player's move."""
    first, *more = queued
    if more:
        return routes.QueueRoutes(queued)
    if first.path[1:] or movement.why_not_to_move(viewer.state, viewer.seat):
        return first
    return movement.Move(first.unit, first.path[0], first.rider)


def _trip(viewer: Viewer[Campaign], parties: list[Party], path: list[str], marker: Marker, button: str) -> Context:
    """It also puts its price on the node's marker."""
    queued = [routes.QueueRoute(unit.id, path, *(rider.id for rider in riders)) for unit, *riders in parties]
    price = f"{sum(routes.route_cost(viewer.state, each.route) for each in queued)} WP"
    offer = viewer.button(_order(viewer, queued), price, then=viewer.url("map"))
    marker.price, marker.mark, marker.presses = price, "dear" if offer.why_not else "open", button
    return {
        "node": path[-1],
        "type": marker.type,
        "via": listed(path[:-1]),
        "hostile": viewer.state.hostile(path[-1], viewer.seat),
        "offer": offer,
        "id": button,
    }


def _riders(
    viewer: Viewer[Campaign], unit: Unit, squads: list[Unit], rider: str | None, address: Address
) -> list[Chip]:
    elsewhere = viewer.state.sealed[viewer.seat].routes_without(unit.id)
    busy = {id_ for route in elsewhere for id_ in (route.unit, route.rider)}
    labels = {each.id: f"Carry {each.name}" + (", dropping its route" if each.id in busy else "") for each in squads}
    choices = [(None, "No rider"), *labels.items()] if squads else []
    return [(label, address(rider=id_), id_ == rider) for id_, label in choices]


def _company(others: list[Unit], along: list[Unit], address: Address) -> list[Chip]:
    """Each chip adds a unit to those that go, or takes it out."""
    everybody = along == others
    chips = [("All here", address(along=None if everybody else _ids(others)), everybody)]
    for unit in others:
        toggled = [each for each in others if (each in along) != (each is unit)]
        chips.append((unit.name, address(along=_ids(toggled)), unit in along))
    return chips if others[1:] else chips[1:]
