"""What is drawn on top of the landscape: nodes, stacks and routes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from wartable.web.seat_styles import NEUTRAL, SeatStyle
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.state import Campaign, Node
from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.web.landscape import Landscape, paint

# Where a node's stacks go, first beside it and then in rows above: each is the end nearest to the node.
STACK_PLACES = [(15, -22), (22, 5), (-22, 5), (-38, -22), *((x, y) for y in range(-49, -140, -27) for x in (2, -2))]
MARGIN = 75


class Stack(Struct, frozen=True):
    seat_style: SeatStyle
    count: str
    x: int
    y: int
    width: int


class Marker(Struct):
    name: str
    type: str
    spot: str
    seat_style: SeatStyle
    emblem: str
    stacks: list[Stack]
    spoken: str
    url: str
    mark: str = ""  # a class: "chosen", "battle", "open" or "dear"
    price: str = ""
    presses: str = ""  # the id of the button that a tap stands for


def landscape_of(state: Campaign) -> Landscape:
    places = tuple(node.place for node in state.nodes.values())
    return paint(places, tuple((name, to) for name, node in state.nodes.items() for to in node.routes if name < to))


def markers(viewer: Viewer[Campaign], land: Landscape) -> dict[str, Marker]:
    fighting: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for unit in viewer.state.units.values():
        fighting[unit.node][unit.owner] += unit.can_fight
    return {name: _marker(viewer, node, land.spots[name], fighting[name]) for name, node in viewer.state.nodes.items()}


def _marker(viewer: Viewer[Campaign], node: Node, spot: tuple[int, int], present: Counter[str]) -> Marker:
    name, seat_style = node.place.name, viewer.seat_styles.get(node.owner or "", NEUTRAL)
    stacks = []
    for (seat, count), (x, y) in zip(present.items(), STACK_PLACES, strict=False):
        width = 54 if count > 9 else 43
        stacks.append(Stack(viewer.seat_styles[seat], str(count or "–"), x if x > 0 else x - width, y, width))
    spoken = [name, TABLES.nodes[node.place.type].name, f"held by {node.owner}" if node.owner else "neutral"]
    spoken += [f"{seat} has {count} here" for seat, count in present.items() if count]
    return Marker(
        name=name,
        type=node.place.type.value,
        spot=f"{spot[0]} {spot[1]}",
        seat_style=seat_style,
        emblem=seat_style.emblem if node.owner else "",
        stacks=stacks,
        spoken=", ".join(spoken),
        url=viewer.url("map", node=name),
        mark="battle" if name in viewer.state.battles else "",
    )


def polyline(land: Landscape, nodes: Iterable[str]) -> str:
    return " ".join("{},{}".format(*land.spots[node]) for node in nodes)


def box_round(land: Landscape, nodes: Iterable[str], margin: int = MARGIN) -> str:
    spots = [land.spots[node] for node in nodes]
    if not spots:
        return ""
    xs, ys = zip(*spots, strict=True)
    return f"{min(xs) - margin} {min(ys) - margin} {max(xs) + margin} {max(ys) + margin}"
