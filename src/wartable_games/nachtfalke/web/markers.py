"""What is drawn on top of the landscape: nodes, their names, forces, prices and routes."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from wartable.web.seat_styles import NEUTRAL, SeatStyle
from wartable.web.silhouettes import Silhouette
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.state import Campaign, Node
from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.backdrop import backdrop
from wartable_games.nachtfalke.web.landscape import Landscape, paint
from wartable_games.nachtfalke.web.placing import Layout, Taken, layout_of, name_width
from wartable_games.nachtfalke.web.silhouettes import silhouette

# The size of each, as map_force.html and map.html draw it, and where it looks best from its node.
FORCE, PRICE = ((58, 36), (56, -24)), ((66, 24), (0, -44))
ENLARGEMENT = 1.25  # of the land under the markers, which makes room for a force beside every node
MARGIN = 110


class Force(Struct):
    """A player's units at one node."""

    seat_style: SeatStyle
    count: int  # of those that can fight
    pieces: list[tuple[str, Silhouette]]  # by unit id, in a pile with the heaviest on top
    spot: str = ""


class Marker(Struct):
    name: str
    type: str
    spot: str
    name_spot: str
    name_width: int
    seat_style: SeatStyle
    emblem: str
    forces: list[Force]
    spoken: str
    url: str
    mark: str = ""  # a class: "chosen", "battle", "open" or "dear"
    price: str = ""
    price_spot: str = ""
    presses: str = ""  # the id of the button that a tap stands for


def landscape_of(viewer: Viewer[Campaign]) -> Landscape:
    nodes = viewer.state.nodes
    routes = tuple((name, to) for name, node in nodes.items() for to in node.routes if name < to)
    land = backdrop(viewer) or paint(tuple(node.place for node in nodes.values()), routes)
    return land.enlarged(ENLARGEMENT)


def _layout(land: Landscape) -> Layout:
    return layout_of(tuple(land.spots.items()), (land.width, land.height))


def _written(spot: tuple[int, int]) -> str:
    return f"{spot[0]} {spot[1]}"


def markers(viewer: Viewer[Campaign], land: Landscape) -> dict[str, Marker]:
    layout, garrisons = _layout(land), viewer.state.garrisons()
    return {name: _marker(viewer, node, layout, garrisons.get(name, [])) for name, node in viewer.state.nodes.items()}


def _forces(viewer: Viewer[Campaign], units: list[Unit]) -> dict[str, Force]:
    piles: defaultdict[str, list[Unit]] = defaultdict(list)
    for unit in sorted(units, key=lambda unit: unit.tons or 0):
        piles[unit.owner].append(unit)
    return {seat: _force(viewer.seat_styles[seat], piles[seat]) for seat in viewer.state.seats if seat in piles}


def _force(seat_style: SeatStyle, pile: list[Unit]) -> Force:
    """Wrecks never move, so of them only the one on top is drawn."""
    fighters = [unit for unit in pile if unit.can_fight]
    pieces = [(unit.id, silhouette(unit.kind, unit.tons)) for unit in fighters or pile[-1:]]
    return Force(seat_style, len(fighters), pieces)


def _marker(viewer: Viewer[Campaign], node: Node, layout: Layout, units: list[Unit]) -> Marker:
    name, seat_style = node.place.name, viewer.seat_styles.get(node.owner or "", NEUTRAL)
    forces = _forces(viewer, units)
    spoken = [name, TABLES.nodes[node.place.type].name, f"held by {node.owner}" if node.owner else "neutral"]
    spoken += [f"{seat} has {force.count} here" for seat, force in forces.items() if force.count]
    return Marker(
        name=name,
        type=node.place.type.value,
        spot=_written(layout.spots[name]),
        name_spot=_written(layout.names[name].centre),
        name_width=name_width(name),
        seat_style=seat_style,
        emblem=seat_style.emblem if node.owner else "",
        forces=list(forces.values()),
        spoken=", ".join(spoken),
        url=viewer.url("map", node=name),
        mark="battle" if name in viewer.state.battles else "",
    )


def place_forces_and_prices(land: Landscape, drawn: Iterable[Marker]) -> None:
    """Prices come last, so that no force shifts when they are shown."""
    layout, taken = _layout(land), Taken()
    least_crowded_first = sorted(drawn, key=lambda marker: len(marker.forces))
    for marker in least_crowded_first:
        for force in marker.forces:
            force.spot = _written(layout.place(marker.name, *FORCE, taken).centre)
    for marker in least_crowded_first:
        if marker.price:
            marker.price_spot = _written(layout.place(marker.name, *PRICE, taken).centre)


def tethers(drawn: Iterable[Marker]) -> str:
    """A path from each node to what stands beside it."""
    ends = ((each.spot, end) for each in drawn for end in (*(force.spot for force in each.forces), each.price_spot))
    return "".join(f"M{start}L{end}" for start, end in ends if end)


def polyline(land: Landscape, nodes: Iterable[str]) -> str:
    return " ".join("{},{}".format(*land.spots[node]) for node in nodes)


def box_round(land: Landscape, nodes: Iterable[str], margin: int = MARGIN) -> str:
    spots = [land.spots[node] for node in nodes]
    if not spots:
        return ""
    xs, ys = zip(*spots, strict=True)
    return f"{min(xs) - margin} {min(ys) - margin} {max(xs) + margin} {max(ys) + margin}"
