"""The map: nodes, routes and compass directions."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from math import atan2, degrees
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.hops import hops_from
from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_names, shipped_toml
from wartable.engine.refusals import Refusal, Refused, did_you_mean, enforce
from wartable.engine.words import listed

PACKAGE = "wartable_games.nachtfalke.rules"
MAP_RULE = "nachtfalke.ruling.1"


class NodeType(StrEnum):
    SMALL_CITY = "SC"
    LARGE_CITY = "LC"
    INDUSTRIAL_COMPLEX = "IC"
    MILITARY_BASE = "MB"
    PRODUCE_FIELD = "PF"
    MINE = "M"
    RIVER_CROSSING = "RC"
    MOUNTAIN_PASS = "MP"
    HPG = "HPG"


class Terrain(StrEnum):
    PLAINS = "plains"
    FOREST = "forest"
    HILLS = "hills"
    MOUNTAINS = "mountains"
    DESERT = "desert"
    MARSH = "marsh"
    COAST = "coast"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def bearing(self) -> int:
        return 90 * list(Edge).index(self)


Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A node as the map gives it. As on a picture, x grows eastward and y southward."""

    name: Name
    type: NodeType
    x: Coordinate
    y: Coordinate
    terrain: Terrain = Terrain.PLAINS


class Map(Struct, frozen=True, forbid_unknown_fields=True):
    nodes: Annotated[tuple[Place, ...], Meta(min_length=2, max_length=400)]
    routes: Annotated[tuple[tuple[str, str], ...], Meta(max_length=2000)]
    name: Name = "The continent"

    @property
    def bases(self) -> int:
        return sum(place.type is NodeType.MILITARY_BASE for place in self.nodes)

    def neighbours(self, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(b if a == name else a for a, b in self.routes if name in (a, b)))


def why_not_a_map(chart: Map) -> Refusal | None:
    names: set[str] = set()
    spots: dict[tuple[float, float], str] = {}
    for number, place in enumerate(chart.nodes, 1):
        if place.name in names:
            return Refusal(f"The map's node no. {number} is a second {place.name}.", MAP_RULE)
        if other := spots.get((place.x, place.y)):
            return Refusal(f"The map has {other} and {place.name} on the same spot.", MAP_RULE)
        names.add(place.name)
        spots[place.x, place.y] = place.name
    for number, (start, end) in enumerate(chart.routes, 1):
        if start == end:
            return Refusal(f"The map's route no. {number} leads from {start} to itself.", MAP_RULE)
        for name in (start, end):
            if name not in names:
                hint = did_you_mean(name, names)
                return Refusal(f"The map's route no. {number} names {name}, which is no node.{hint}", MAP_RULE)
    return _why_not_connected(chart)


def _why_not_connected(chart: Map) -> Refusal | None:
    names = [place.name for place in chart.nodes]
    parts: list[set[str]] = []
    for name in (*(start for start, _ in chart.routes), *names):
        if not any(name in part for part in parts):
            parts.append(set(hops_from([name], chart.neighbours)))
    cut_off = set(names) - max(parts, key=len)
    return Refusal(f"No route on the map leads to {listed(sorted(cut_off))}.", MAP_RULE) if cut_off else None


@cache
def shipped_maps() -> dict[str, Map]:
    """By name, smallest first."""
    maps = {
        name: parse(shipped_toml(PACKAGE, f"maps/{name}.toml"), Map, "The map", MAP_RULE)
        for name in shipped_names(PACKAGE, "maps")
    }
    return dict(sorted(maps.items(), key=lambda item: len(item[1].nodes)))


def choose_map(wanted: str | Map, players: int) -> Map:
    """A group's own map, a shipped one, or for "auto" the smallest with a base for everybody."""
    maps = shipped_maps()
    if isinstance(wanted, Map):
        enforce(why_not_a_map(wanted))
        chart = wanted
    elif wanted == "auto":
        chart = next((chart for chart in maps.values() if chart.bases >= players), [*maps.values()][-1])
    elif wanted in maps:
        chart = maps[wanted]
    else:
        raise Refused(f"There is no map {wanted!r}. Use {listed(maps, 'or')}, or a .toml file.", MAP_RULE)
    if chart.bases < players:
        reason = f"{players} players need {players} military bases, and {chart.name} has {chart.bases}."
        raise Refused(reason, MAP_RULE)
    return chart


def bearing(start: Place, end: Place) -> float:
    """Degrees clockwise from north."""
    return degrees(atan2(end.x - start.x, start.y - end.y)) % 360


def nearest_edge(direction: float, edges: Sequence[Edge]) -> Edge:
    return min(edges, key=lambda edge: abs((edge.bearing - direction + 180) % 360 - 180))
