"""How far units can get in a turn, and by which way it costs least."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.movement import why_no_passage
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import Tables
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.rules.units import Unit

Layout = tuple[tuple[str, NodeType, tuple[str, ...]], ...]  # each node, with its type and its neighbours
Party = tuple[tuple[Kind, float | None], ...]  # the kind and tonnage of a unit, and of its rider


class Trip(Struct, frozen=True, gc=False):
    path: tuple[str, ...]
    wp: int


class Roads(Struct, frozen=True, cache_hash=True):
    """The map as one player's units find it. It seldom changes from move to move, so trips over it are remembered."""

    tables: Tables
    nodes: Layout
    stops: frozenset[str]  # that an enemy controls or occupies
    closed: frozenset[str]  # allies', without their permission

    def trips(self, units: list[Unit], moves: int) -> Mapping[str, Trip]:
        return _trips(self, units[0].node, tuple([(unit.kind, unit.tons) for unit in units]), moves)


def roads_for(state: Campaign, seat: str) -> Roads:
    nodes = tuple([(name, node.place.type, node.routes) for name, node in state.nodes.items()])
    closed = [node for node in state.nodes if why_no_passage(state, seat, node)] if state.players[seat].allies else ()
    return Roads(state.tables, nodes, state.hostile_nodes(seat), frozenset(closed))


@lru_cache(maxsize=512)
def _trips(roads: Roads, start: str, party: Party, moves: int) -> Mapping[str, Trip]:
    fares, neighbours = _fares(roads.tables, roads.nodes, party), {name: routes for name, _, routes in roads.nodes}
    best, frontier = {start: Trip((), 0)}, [start]
    for _ in range(moves):
        trips, frontier = [(node, best[node]) for node in frontier], []
        for node, trip in trips:
            for step in neighbours[node]:
                wp = trip.wp + fares[step]
                if (step not in best or wp < best[step].wp) and step not in roads.closed:
                    best[step] = Trip((*trip.path, step), wp)
                    if step not in roads.stops:
                        frontier.append(step)
    del best[start]
    return best


@lru_cache(maxsize=64)
def _fares(tables: Tables, nodes: Layout, party: Party) -> Mapping[str, int]:
    return {name: sum(costs.move_costs(tables, *design)[entered] for design in party) for name, entered, _ in nodes}


def moves_left(state: Campaign, units: list[Unit]) -> int:
    """For a unit and its rider, who moves by the unit's limit."""
    return state.move_limit(units[0]) - max(unit.moves for unit in units)


def reach(state: Campaign, units: list[Unit]) -> Mapping[str, Trip]:
    """The cheapest way to each node that a unit and its rider could get to this turn, given the WP."""
    return roads_for(state, units[0].owner).trips(units, moves_left(state, units))
