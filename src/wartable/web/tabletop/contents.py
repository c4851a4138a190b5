"""What a game may show on the table: bases, where they might go, and how far they reach."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from wartable.tabletop.shapes import Base, Point
from wartable.tabletop.zones import Circle, Zone
from wartable.web.seat_styles import NEUTRAL, SeatStyle
from wartable.web.silhouettes import Silhouette


class Token(Struct):
    base: Base
    seat_style: SeatStyle
    label: str  # its whole name: the page finds room for it
    spoken: str
    url: str
    badge: str = ""
    chosen: bool = False
    aloft: bool = False
    faded: bool = False
    marker: bool = False  # it stands for something that doesn't fight
    key: str = ""  # the same in every view of the unit, which then slides when it moves; by default, its label
    silhouette: Silhouette | None = None  # without one, it wears its seat's emblem
    troopers: int = 1  # how many are left, each drawn as the silhouette
    health: float | None = None  # from 0 to 1, for a gauge
    trail: Sequence[Point] = ()  # the way of its last move, from where that began
    photo: str = ""  # from photo_url; it covers the middle of the base
    group: str = ""  # one name for all the tokens that have it, in place of their own


class Shot(Struct):
    """An attack's line, from centre to centre. Both ends are kept in view."""

    start: Point
    end: Point
    hit: bool | None = None  # None while it is only aimed


class Ghost(Struct):
    """Where something would end, and its way there."""

    base: Base
    seat_style: SeatStyle
    way: tuple[Point, ...] = ()
    bad: bool = False


class Reach(Struct):
    """Range bands, each ending so many inches from the base's edge."""

    base: Base
    bands: tuple[float, ...]
    arc: float  # degrees at the centre, except that 180 is all that lies ahead of the base's back edge


class Drag(Struct):
    """A base for the player to move. Its place is kept in a form's inputs `x`, `y` and `heading`, if it has them."""

    base: Base  # where the move is measured from
    seat_style: SeatStyle
    form: str  # its id
    inches: float | None = None
    zones: Sequence[Zone | Circle] = ()  # where its centre may go
    marks: Sequence[float] = ()  # shorter moves that are worth stopping at
    plot: Zone | None = None  # what is moved is this area, not a base, and it keeps to the first zone
    silhouette: Silhouette | None = None  # of a unit that has no token yet
    troopers: int = 1
    others: Mapping[str, Base] = {}  # each moves with it while the form's box `others[]` with its name is ticked


class Area(Struct):
    """Something marked on the table: a zone, an objective or a range."""

    shape: Zone | Circle
    label: str = ""
    seat_style: SeatStyle = NEUTRAL
    faint: bool = False
