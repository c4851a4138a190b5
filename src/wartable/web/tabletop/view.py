"""What tabletop/table.html shows: bases, where they might go, and how far they reach."""

import json
from collections.abc import Iterable
from itertools import pairwise
from math import cos, radians, sin

from msgspec import Struct

from wartable.tabletop.shapes import Base, Field, Point
from wartable.web.liveries import Livery
from wartable.web.pages import Context
from wartable.web.tabletop.scenery import box_round, drawn, scenery

MARGIN = 3  # inches shown round whatever is brought into view


class Token(Struct):
    base: Base
    livery: Livery
    label: str
    spoken: str
    url: str
    badge: str = ""
    chosen: bool = False
    aloft: bool = False
    faded: bool = False


class Ghost(Struct):
    """Where something would end, and its way there."""

    base: Base
    livery: Livery
    way: tuple[Point, ...] = ()
    bad: bool = False


class Reach(Struct):
    """Range bands, each ending so many inches from the base's edge."""

    base: Base
    bands: tuple[float, ...]
    arc: float  # degrees at the centre, except that 180 is all that lies ahead of the base's back edge


class Drag(Struct):
    """A base for the player to move. Its place is kept in the inputs `x`, `y` and `heading` of a form."""

    base: Base  # where the move is measured from
    livery: Livery
    form: str  # its id
    inches: float | None = None
    zone: tuple[float, float, float, float] | None = None


def _outline(base: Base, beyond: float = 0) -> str:
    """The path that keeps a distance from the base's edge, about its centre."""
    flat, bend = (base.size / 2, beyond) if base.square else (0, base.size / 2 + beyond)
    far, arc = flat + bend, f"A{bend:g} {bend:g} 0 0 1"
    return (
        f"M{-flat:g} {-far:g}H{flat:g}{arc} {far:g} {-flat:g}V{flat:g}{arc} {flat:g} {far:g}"
        f"H{-flat:g}{arc} {-far:g} {flat:g}V{-flat:g}{arc} {-flat:g} {-far:g}Z"
    )


def _figure(field: Field, base: Base, livery: Livery) -> Context:
    """For tabletop/base.html."""
    turn = radians(base.heading)
    radius = base.size / 2
    return {
        "base": base,
        "livery": livery,
        "spot": drawn(field, base.centre),
        "outline": _outline(base),
        "radius": radius,
        "extent": round(radius * (abs(sin(turn)) + abs(cos(turn)) if base.square else 1), 3),
    }


def _token(field: Field, token: Token) -> Context:
    badge_width = 8 + 6 * len(token.badge)  # pixels
    return _figure(field, token.base, token.livery) | {"token": token, "badge_width": badge_width}


def _ghost(field: Field, ghost: Ghost) -> Context:
    return _figure(field, ghost.base, ghost.livery) | {"way": drawn(field, *ghost.way), "bad": ghost.bad}


def _arc(reach: Reach) -> str:
    """A polygon round all that is in the arc, about the base's centre and facing up."""
    far = 2 * (reach.base.size + max(reach.bands))
    if reach.arc == 180:
        back = reach.base.size / 2
        corners = [(-far, back), (-far, -far), (far, -far), (far, back)]
    else:
        angles = [radians(reach.arc * (step / 8 - 0.5)) for step in range(9)]
        corners = [(far * sin(angle), -far * cos(angle)) for angle in angles] + [(0, 0)] * (reach.arc < 360)
    return " ".join(f"{x:.3f} {y:.3f}" for x, y in corners)


def _reach(field: Field, reach: Reach) -> Context:
    base = reach.base
    turn = radians(base.heading + min(reach.arc / 3, 30))  # the numbers stand aside, for the target is often dead ahead
    middles = [(base.size + near + far) / 2 for near, far in pairwise((0, *reach.bands))]
    return {
        "place": f"translate({drawn(field, base.centre)}) rotate({base.heading:g})",
        "arc": _arc(reach),
        "bands": [_outline(base, inches) for inches in reach.bands],
        "numbers": [drawn(field, (base.x + out * sin(turn), base.y + out * cos(turn))) for out in middles],
    }


def _allowed(drag: Drag) -> list[Point]:
    """Opposite corners of the box in which the drag should end."""
    x, y, inches = drag.base.x, drag.base.y, drag.inches or 0
    x0, y0, x1, y1 = drag.zone or (x - inches, y - inches, x + inches, y + inches)
    return [(x0, y0), (x1, y1)]


def _drag(field: Field, drag: Drag) -> Context:
    base, ((x0, y0), (x1, y1)) = drag.base, _allowed(drag)
    inches = None if drag.zone else drag.inches
    start = {"x": base.x, "y": base.y, "heading": base.heading}
    return _figure(field, base, drag.livery) | {
        "terms": json.dumps({"form": drag.form, "start": start, "inches": inches, "zone": drag.zone}),
        "inches": inches,
        "zone": drag.zone and drawn(field, (x0, y0), (x1, y0), (x1, y1), (x0, y1)),
    }


def table_view(
    field: Field,
    tokens: Iterable[Token],
    *,
    ghosts: Iterable[Ghost] = (),
    reach: Reach | None = None,
    drag: Drag | None = None,
    space: bool = False,
) -> Context:
    """Adds one name to a page's context: `tabletop`."""
    tokens, ghosts = sorted(tokens, key=lambda token: token.aloft), list(ghosts)
    bases = [*(token.base for token in tokens if token.chosen), *(ghost.base for ghost in ghosts)]
    wanted = [base.centre for base in bases] + (_allowed(drag) if drag else [])
    margin = MARGIN + max((base.size / 2 for base in bases), default=0)
    close_up = drag and (drag.inches is not None or drag.zone)
    table = scenery(field) | {
        "space": space,
        "tokens": [_token(field, token) for token in tokens],
        "ghosts": [_ghost(field, ghost) for ghost in ghosts],
        "reach": reach and reach.bands and _reach(field, reach),
        "drag": drag and _drag(field, drag),
        "start": box_round(field, _allowed(drag), margin) if drag and close_up else "",
        "focus": box_round(field, wanted, margin) if wanted else "",
    }
    return {"tabletop": table}
