"""The group's own picture under the campaign map, in place of the painted landscape."""

from functools import lru_cache
from math import dist
from statistics import median

from django.utils.html import format_html

from wartable.formats.pictures import Picture, measure
from wartable.web.shelf.pictures import picture_url, sound_picture
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.geography import Place
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.web.landscape import Landscape
from wartable_games.nachtfalke.web.landscape.survey import LONGEST_SIDE, SPACING

SHORTEST_SIDE = 700
MARGIN = 60  # for the marker and name of a node at the picture's edge


def backdrop(viewer: Viewer[Campaign]) -> Landscape | None:
    if not viewer.game_id or not (picture := sound_picture(viewer.referee)):  # the lab's games have no address
        return None
    nodes = viewer.state.nodes
    routes = tuple((name, to) for name, node in nodes.items() for to in node.routes if name < to)
    places = tuple(node.place for node in nodes.values())
    return _laid_out(places, routes, measure(picture), picture_url(viewer.game_id, picture))


@lru_cache(maxsize=32)
def _laid_out(places: tuple[Place, ...], routes: tuple[tuple[str, str], ...], picture: Picture, url: str) -> Landscape:
    """A node's x and y are the picture's pixels. The whole is scaled to leave the markers their usual room."""
    points = {place.name: (place.x, place.y) for place in places}
    xs, ys = zip((0, 0), (picture.width, picture.height), *points.values(), strict=True)
    longest = max(max(xs) - min(xs), max(ys) - min(ys))
    typical = median(sorted(dist(point, other) for other in points.values())[1] for point in points.values())
    scale = max(SPACING / max(typical, SPACING * longest / LONGEST_SIDE), SHORTEST_SIDE / longest)

    def shown(x: float, y: float) -> tuple[int, int]:
        return round((x - min(xs)) * scale) + MARGIN, round((y - min(ys)) * scale) + MARGIN

    spots = {name: shown(*point) for name, point in points.items()}
    svg = format_html(
        '<g class="land-scape"><image href="{0}" x="{1}" y="{2}" width="{3}" height="{4}"/>'
        '<path class="land-verge" d="{5}"/><path class="land-road" d="{5}"/></g>',
        *(url, *shown(0, 0), round(picture.width * scale), round(picture.height * scale)),
        "".join("M{} {}L{} {}".format(*spots[start], *spots[end]) for start, end in routes),
    )
    right, bottom = shown(max(xs), max(ys))
    return Landscape(right + MARGIN, bottom + MARGIN, spots, svg)
