"""A map, with a row for each node."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from wartable.engine.parsing import Name, parse, plain
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.words import quoted
from wartable.formats.layouts import Layout
from wartable_games.nachtfalke.rules.geography import MAP_RULE, Map, Place, shipped_maps, why_not_a_map
from wartable_games.nachtfalke.rules.tables import TABLES


class NodeRow(Place, frozen=True):
    routes: Annotated[tuple[str, ...], Meta(max_length=400)] = ()  # either end may list a route, or both


class MapRows(Struct, frozen=True):
    name: Name
    nodes: Annotated[tuple[NodeRow, ...], Meta(min_length=2, max_length=400)]


def _faults_of_nodes(record: MapRows) -> Iterator[Refusal]:
    names, seen = {node.name for node in record.nodes}, set[str]()
    for node in record.nodes:
        if node.name in seen:
            yield Refusal(f"{node.name} is on the map twice.", MAP_RULE)
        seen.add(node.name)
        if node.name in node.routes:
            yield Refusal(f"{node.name} has a route to itself.", MAP_RULE)
        for lost in (end for end in node.routes if end not in names):
            hint = did_you_mean(lost, names)
            yield Refusal(f"{node.name} has a route to {quoted(lost)}, which is no node.{hint}", MAP_RULE)


class Maps(Layout[MapRows]):
    kind, noun, shape = "nachtfalke-maps", "map", MapRows
    headings = {
        "Map": "name",
        "Node": "nodes.name",
        "Type": "nodes.type",
        "X": "nodes.x",
        "Y": "nodes.y",
        "Terrain": "nodes.terrain",
        "Routes to": "nodes.routes",
    }
    synonyms = {"Name": "Node", "Routes": "Routes to", "Links": "Routes to", "Neighbours": "Routes to"}
    words = {code: row.name for code, row in TABLES.nodes.items()}
    defaults = {"name": "Our map"}
    one_for = ("map",)

    def examples(self) -> Iterable[object]:
        return [plain(shipped_maps()["island"])]

    def why_not(self, record: MapRows) -> Refusal | None:
        return why_not_a_map(parse(self.to_data(record), Map, "The map", MAP_RULE))

    def refusals(self, record: MapRows) -> Iterable[Refusal]:
        return _faults_of_nodes(record) if any(_faults_of_nodes(record)) else super().refusals(record)

    def to_data(self, record: MapRows) -> dict[str, Any]:
        data: dict[str, Any] = plain(record)
        routes: dict[frozenset[str], list[str]] = {}
        for node in data["nodes"]:
            for end in node.pop("routes"):
                routes.setdefault(frozenset((node["name"], end)), [node["name"], end])
        return data | {"routes": list(routes.values())}

    def from_data(self, data: object) -> MapRows:
        chart = parse(data, Map, "The map", MAP_RULE)
        routes = {node.name: tuple(end for start, end in chart.routes if start == node.name) for node in chart.nodes}
        return MapRows(chart.name, tuple(NodeRow(**asdict(node), routes=routes[node.name]) for node in chart.nodes))


MAPS = Maps()
