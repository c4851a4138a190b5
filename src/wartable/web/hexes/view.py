"""What is shown on a map of hexes. A page loads `STYLESHEET`, and includes hexes/map.html with a `HexMap` as `map`."""

from collections.abc import Collection, Sequence

from django.utils.html import format_html_join
from msgspec import Struct
from msgspec.structs import replace

from wartable.hexes.grid import Hex
from wartable.web.health import gauge
from wartable.web.hexes.grid import OUTLINE, RADIUS, ROW, SIDES, Point, centre, extent, outline, stamped

STYLESHEET = "hexes/map.css"
SOUTH, SOUTH_WEST = 3, 4
MARGIN = 16  # round the map, for its home edges
ELBOW_ROOM = 4 * ROW // 3  # round what is brought into view


class Token(Struct, frozen=True, kw_only=True):
    key: str  # the same in every view of the piece, which then slides from hex to hex
    name: str  # for screen readers, and as a tooltip
    seat: str
    place: Hex
    facing: int | None = None
    figure: str = ""  # SVG that is marked safe, facing north, within 20 units of the origin
    caption: str = ""  # a few letters
    health: float | None = None  # from 0 to 1
    style: str = ""  # classes: "chosen", "target", "ready", "done", "ghost", "wreck", or the game's own
    url: str = ""
    photo: str = ""

    def with_photo(self, url: str, marks: str = "") -> "Token":
        """A photo of its miniature, if there is one, takes the figure's place. `marks` are drawn as a figure is."""
        return replace(self, photo=url, figure=marks) if url else self

    @property
    def at(self) -> Point:
        return centre(self.place)

    @property
    def degrees(self) -> int:
        return 60 * (self.facing or 0)

    @property
    def badge_x(self) -> int:
        """On the left, unless it would hide the point that shows the facing."""
        return 17 if self.facing == SOUTH_WEST else -17

    @property
    def gauge_y(self) -> int:
        """Below the token, unless it would hide the point that shows the facing."""
        return -22 if self.facing == SOUTH else 22

    @property
    def caption_y(self) -> int:
        return -27 if self.facing == SOUTH else 34

    @property
    def gauge(self) -> tuple[int, str] | None:
        return gauge(self.health, 28)


class Area(Struct, frozen=True):
    """Marked hexes."""

    places: Collection[Hex]
    style: str = "near"  # "near", "far", "apart", "barred", "chosen", a seat's colour, or the game's own class

    @property
    def path(self) -> str:
        return outline([centre(place) for place in self.places])


class Label(Struct, frozen=True):
    """A figure or a short word in a hex."""

    place: Hex
    text: str
    style: str = ""


class Line(Struct, frozen=True):
    """From centre to centre: a line of sight, or a path."""

    places: Sequence[Hex]
    style: str = ""  # "barred", "trail", a seat's colour, or the game's own class

    @property
    def points(self) -> str:
        return " ".join("{},{}".format(*centre(place)) for place in self.places)


class Arrow(Struct, frozen=True):
    """A link that chooses a facing for a hex. It lies on that side of the hex."""

    place: Hex
    facing: int
    name: str
    url: str
    text: str = ""
    style: str = ""  # as an area's
    presses: str = ""  # the id of a button, in place of a `url`
    hexes_away: int = 1

    @property
    def at(self) -> Point:
        (x, y), (across, down) = centre(self.place), SIDES[self.facing]
        return x + across * self.hexes_away, y + down * self.hexes_away

    @property
    def degrees(self) -> int:
        return 60 * self.facing


class HexMap(Struct, frozen=True, kw_only=True):
    name: str
    columns: int
    rows: int
    scenery: str = ""  # the address of an SVG file with the groups #ground and #numbers; see scenery.py
    tokens: Sequence[Token] = ()
    areas: Sequence[Area] = ()
    labels: Sequence[Label] = ()
    lines: Sequence[Line] = ()
    arrows: Sequence[Arrow] = ()
    home_edges: Sequence[tuple[str, str]] = ()  # each a seat, and "north", "east", "south" or "west"
    focus: Collection[Hex] = ()  # brought into view whenever it changes
    fills_up_to: float = 0  # the scale to which a wide screen zooms in on the focus, for a map that is long and narrow
    caption: str = ""  # below the map, beside its buttons
    pick_url: str = ""  # a tap on a hex, or Enter, leads here, with the hex's name at the end
    pickable: Collection[Hex] = ()  # if only these can be picked

    @property
    def size(self) -> Point:
        width, height = extent(self.columns, self.rows)
        return width + 2 * MARGIN, height + 2 * MARGIN

    @property
    def margin(self) -> int:
        return MARGIN

    @property
    def inner(self) -> Point:
        return extent(self.columns, self.rows)

    @property
    def label_texts(self) -> str:
        """There may be hundreds, which a template's loop draws too slowly. One that shares a unit's hex makes way."""
        held = {token.place for token in self.tokens}
        texts = [(each.style, x, y + 6, each.text, each.place) for each in self.labels for x, y in [centre(each.place)]]
        text = '<text class="{}" x="{}" y="{}">{}</text>'
        fixed = format_html_join("", text, (each[:4] for each in texts if each[4] not in held))
        movable = (each[:4] for each in texts if each[4] in held)
        return fixed + format_html_join("", f'<g data-label="figure">{text}</g>', movable)

    @property
    def cursor(self) -> str:
        return stamped(OUTLINE, [(0, 0)])

    @property
    def pickable_names(self) -> str:
        return " ".join(self.pickable)

    @property
    def focus_box(self) -> str:
        if not self.focus:
            return ""
        xs, ys = zip(*map(centre, self.focus), strict=True)
        (width, height), before, after = self.size, MARGIN - ELBOW_ROOM, MARGIN + ELBOW_ROOM
        box = (
            max(min(xs) + before, 0),
            max(min(ys) + before, 0),
            min(max(xs) + after, width),
            min(max(ys) + after, height),
        )
        for x, y in ((each.at[0] + MARGIN, each.at[1] + MARGIN) for each in self.arrows):  # they may lie off the map
            box = min(box[0], x - RADIUS), min(box[1], y - RADIUS), max(box[2], x + RADIUS), max(box[3], y + RADIUS)
        return " ".join(map(str, box))

    @property
    def stripes(self) -> list[tuple[str, str, list[Point]]]:
        """For each home edge: its seat, its path, and where its emblems go. Seats that share an edge split it."""
        (width, height), rim = self.size, MARGIN // 2
        stripes = []
        for seat, edge in self.home_edges:
            sharing = [each for each, its_edge in self.home_edges if its_edge == edge]
            is_across = edge in ("north", "south")
            length = ((width if is_across else height) - 2 * MARGIN) // len(sharing)
            start = MARGIN + length * sharing.index(seat)
            side = {"south": height - rim, "east": width - rim}.get(edge, rim)
            spots = [(at, side) if is_across else (side, at) for at in range(start, start + length, 3 * ROW)]
            stripes.append((seat, stamped(f"{'h' if is_across else 'v'}{length}", spots[:1]), spots[1:]))
        return stripes

    @property
    def placed_tokens(self) -> list[tuple[Token, str, str]]:
        """Each with its transform, and the trail that it slides along. Those that share a hex are drawn smaller."""
        trails = {line.places[-1]: line for line in self.lines if line.places and "trail" in line.style.split()}
        placed = []
        for token in self.tokens:
            (x, y), sharing = token.at, [each.key for each in self.tokens if each.place == token.place]
            shift = round(28 * (sharing.index(token.key) / (len(sharing) - 1) - 0.5)) if len(sharing) > 1 else 0
            transform = f"translate({x + shift} {y + shift // 2}) scale({0.7 if len(sharing) > 1 else 1})"
            placed.append((token, transform, trails[token.place].points if token.place in trails else ""))
        return placed
