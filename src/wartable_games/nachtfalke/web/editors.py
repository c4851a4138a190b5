"""Maps, as the club edits them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.words import counted
from wartable.formats.pictures import measure
from wartable.store.shelf import Shelf
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable.web.shelf.collection import Collection
from wartable_games.nachtfalke.rules.geography import MAP_RULE, Map, Place, Terrain, shipped_maps, why_not_a_map
from wartable_games.nachtfalke.rules.tables import TABLES

BARE_SIDE = 1000  # of the board, without a picture
OURS = "ours: "  # before the name of a map of the club's, in the new-game form
BORDER = 0.1  # the share of the board that is left free on each side, when nodes are fitted to it


class ShelvedMap(Map, frozen=True, omit_defaults=True):
    picture: bytes = b""


class Drawing(Struct):
    """What map_editor.js draws and rewrites. Its routes know nodes by number, since names may be new."""

    nodes: list[dict[str, Any]] = []
    routes: list[tuple[int, int]] = []
    size: tuple[int, int] = (BARE_SIDE, BARE_SIDE)


class Maps(Collection[ShelvedMap]):
    kind, noun, shape = "nachtfalke-maps", "map", ShelvedMap
    template, rule = "nachtfalke/edit_map.html", MAP_RULE
    stylesheets = ("tabletop/table.css", "nachtfalke/map_editor.css")

    def shipped(self) -> Mapping[str, ShelvedMap]:
        return {chart.name: ShelvedMap(**asdict(chart)) for chart in shipped_maps().values()}

    def on_offer(self, shelf: Shelf) -> dict[str, ShelvedMap]:
        """The club's own, by their values in the new-game form."""
        return {OURS + name: self.read(data) for name, data in shelf.read(self.kind).items()}

    def in_setup(self, thing: ShelvedMap) -> dict[str, str]:
        return {"map": OURS + thing.name}

    def gist(self, thing: ShelvedMap) -> str:
        parts = f"{counted(len(thing.nodes), 'node')} and {counted(len(thing.routes), 'route')}"
        if thing.bases < 2:
            return f"{parts}, but too few military bases: each player needs one"
        return f"{parts}, with bases for {thing.bases} players" + (", on a picture" if thing.picture else "")

    def why_not(self, thing: ShelvedMap) -> Refusal | None:
        return why_not_a_map(thing)

    def portable(self, thing: ShelvedMap) -> dict[str, Any]:
        return dict(msgspec.to_builtins(Map(thing.nodes, thing.routes, thing.name)))

    def editor(self, thing: ShelvedMap | None, form: dict[str, Any]) -> Context:
        return {
            "types": {code: row.name for code, row in TABLES.nodes.items()},
            "terrains": {each: each.capitalize() for each in Terrain},
        }

    def to_form(self, thing: ShelvedMap) -> dict[str, Any]:
        picture = measure(thing.picture) if thing.picture else None
        size = (picture.width, picture.height) if picture else (BARE_SIDE, BARE_SIDE)
        numbers = {node.name: number for number, node in enumerate(thing.nodes)}
        nodes = thing.nodes if _suit(thing.nodes, size, bool(picture)) else _fitted(thing.nodes, size)
        drawing = Drawing([asdict(node) for node in nodes], [(numbers[a], numbers[b]) for a, b in thing.routes], size)
        chosen = urlencode({"name": thing.name}) if picture else ""
        return {"name": thing.name, "drawing": msgspec.json.encode(drawing).decode(), "picture": chosen}

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        try:
            drawing = msgspec.json.decode(form.get("drawing", "{}"), type=Drawing)
            names = [node["name"].strip() for node in drawing.nodes]
            routes = [(names[start], names[end]) for start, end in drawing.routes]
        except (msgspec.DecodeError, TypeError, LookupError, AttributeError, RecursionError):
            raise unreadable(self.rule) from None
        if len(names) < 2:
            raise Malformed("A map needs at least two nodes.", self.rule)
        if "" in names:
            raise Malformed("Every node needs a name.", self.rule)
        if twice := next((name for name, count in Counter(names).items() if count > 1), None):
            raise Malformed(f"Two nodes are called {twice[:80]}.", self.rule)
        nodes = [node | {"name": name} for node, name in zip(drawing.nodes, names, strict=True)]
        return {"nodes": nodes, "routes": routes} | ({"name": form["name"]} if "name" in form else {})


def _suit(nodes: Sequence[Place], size: tuple[int, int], pictured: bool) -> bool:
    """Can they be edited where they are? A file may give them at any scale."""
    xs, ys = [node.x for node in nodes], [node.y for node in nodes]
    if min(*xs, *ys) < 0 or max(xs) > size[0] or max(ys) > size[1]:
        return False
    return pictured or (min(*xs, *ys) > 0 and max(*xs, *ys) > BARE_SIDE * BORDER)


def _fitted(nodes: Sequence[Place], size: tuple[int, int]) -> list[Place]:
    """In the middle of the board, with their bearings to each other unchanged."""
    xs, ys = [node.x for node in nodes], [node.y for node in nodes]
    scale = (1 - 2 * BORDER) / max((max(xs) - min(xs)) / size[0], (max(ys) - min(ys)) / size[1], 1e-12)

    def placed(value: float, values: list[float], side: int) -> float:
        return round((value - (min(values) + max(values)) / 2) * scale + side / 2, 2)

    return [replace(node, x=placed(node.x, xs, size[0]), y=placed(node.y, ys, size[1])) for node in nodes]


MAPS = Maps()
