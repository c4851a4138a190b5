"""The table and its contents, worked out for tabletop/table.html."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import atan2, cos, degrees, radians, sin
from urllib.parse import quote

import msgspec

from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.zones import Circle, Zone
from wartable.web.health import gauge
from wartable.web.pages import Context
from wartable.web.seat_styles import SeatStyle
from wartable.web.tabletop import ranks
from wartable.web.tabletop.contents import Area, Drag, Ghost, Reach, Shot, Token
from wartable.web.tabletop.lifting import lifted
from wartable.web.tabletop.scenery import box_round, drawn, scenery

MARGIN = 3  # inches shown round whatever is brought into view
LETTER = 1  # inches, with the whole table on a phone


def _outline(base: Base, beyond: float = 0) -> str:
    """The path that keeps a distance from the base's edge, about its centre."""
    flat, bend = (base.size / 2, beyond) if base.square else (0, base.size / 2 + beyond)
    far, arc = flat + bend, f"A{bend:g} {bend:g} 0 0 1"
    return (
        f"M{-flat:g} {-far:g}H{flat:g}{arc} {far:g} {-flat:g}V{flat:g}{arc} {flat:g} {far:g}"
        f"H{-flat:g}{arc} {-far:g} {flat:g}V{-flat:g}{arc} {-flat:g} {-far:g}Z"
    )


def _figure(field: Field, base: Base, seat_style: SeatStyle, token: Token | Drag | None) -> Context:
    """For tabletop/base.html, with the likeness of a token or a drag."""
    turn = radians(base.heading)
    radius = base.size / 2
    return {
        "base": base,
        "seat_style": seat_style,
        "spot": drawn(field, base.centre),
        "outline": _outline(base),
        "radius": radius,
        "silhouette": token and token.silhouette,
        "troopers": ranks.places(token.troopers if token else 1),
        "faces_left": base.heading % 360 > 180,
        "extent": round(radius * (abs(sin(turn)) + abs(cos(turn)) if base.square else 1), 3),
    }


def _step(start: Point, end: Point) -> str:
    return f"{end[0] - start[0]:.3f} {start[1] - end[1]:.3f}"


def _lifted(field: Field, token: Token, tokens: Sequence[Token]) -> Point | None:
    return lifted(field, token.base, [other.base for other in tokens if other is not token]) if token.aloft else None


def _token(field: Field, token: Token, tokens: Sequence[Token], shots: Sequence[Shot]) -> Context:
    badge_width = 8 + 6 * len(token.badge)  # pixels
    lift = _lifted(field, token, tokens)
    leads = next(other for other in tokens if other.group == token.group) is token
    return _figure(field, token.base, token.seat_style, token) | {
        "token": token,
        "id": quote(f"token-{token.key or token.label}"),
        "name": token.group * leads if token.group else token.label,
        "lift": lift and _step(token.base.centre, lift),
        "shown_at": drawn(field, lift or token.base.centre),
        "badge_width": badge_width,
        "gauge": gauge(token.health, 100),
        "trail": drawn(field, *token.trail),
        "struck": any(shot.hit and shot.end == token.base.centre for shot in shots),
    }


def _ghost(field: Field, ghost: Ghost, tokens: Sequence[Token]) -> Context:
    mover = next((token for token in tokens if ghost.way and token.base.centre == ghost.way[0]), None)
    return _figure(field, ghost.base, ghost.seat_style, mover) | {"way": drawn(field, *ghost.way), "bad": ghost.bad}


def _shot(field: Field, shot: Shot) -> Context:
    (x, y), (to_x, to_y) = shot.start, shot.end
    return {
        "outcome": {None: "aimed", True: "hit", False: "miss"}[shot.hit],
        "line": drawn(field, shot.start, shot.end),
        "middle": drawn(field, ((x + to_x) / 2, (y + to_y) / 2)),
        "bearing": round(degrees(atan2(to_x - x, to_y - y))),
        "end": drawn(field, shot.end),
    }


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


def _box(shape: Zone | Circle) -> Zone:
    if isinstance(shape, Zone):
        return shape
    (x, y), radius = shape.centre, shape.radius
    return Zone(x - radius, y - radius, x + radius, y + radius)


def _rect(field: Field, shape: Zone | Circle) -> Context:
    """For tabletop/rect.html. A circle is a square with round corners."""
    box = _box(shape)
    sides = box.left, field.height - box.top, box.right - box.left, box.top - box.bottom, getattr(shape, "radius", 0)
    return dict(zip(("x", "y", "width", "height", "round"), (f"{side:.3f}" for side in sides), strict=True))


def drawn_areas(field: Field, areas: Iterable[Area]) -> list[Context]:
    """For tabletop/areas.html."""
    return [{"area": area, "rect": _rect(field, area.shape), "spot": _label_spot(field, area)} for area in areas]


def _label_spot(field: Field, area: Area) -> str:
    """The middle, unless the label would hang over the table's edge."""
    (x, y), half = area.shape.centre, len(area.label) * LETTER / 2
    return drawn(field, (min(max(x, half), field.width - half), y))


def _allowed(drag: Drag) -> list[Point]:
    """Opposite corners of each box in which the drag may end."""
    boxes = map(_box, drag.zones or [Circle(drag.base.centre, drag.inches or 0)])
    return [corner for box in boxes for corner in ((box.left, box.bottom), (box.right, box.top))]


def _drag(field: Field, drag: Drag, facing: bool, tokens: Sequence[Token]) -> Context:
    base, zones = drag.base, drag.zones
    movers = {token.base: token for token in tokens}
    terms = {
        "form": drag.form,
        "start": {"x": base.x, "y": base.y, "heading": base.heading},
        "inches": drag.inches,
        "marks": drag.marks,
        "zones": zones,
        "turns": facing,
        "slides": bool(drag.plot),
    }
    return _figure(field, base, drag.seat_style, movers.get(base, drag)) | {
        "others": [
            (name, _step(base.centre, other.centre), _figure(field, other, drag.seat_style, movers.get(other)))
            for name, other in drag.others.items()
        ],
        "is_new": base not in movers,
        "terms": msgspec.json.encode(terms).decode(),
        "inches": drag.inches,
        "marks": drag.marks,
        "zones": [_rect(field, zone) for zone in zones],
        "plot": drag.plot and _rect(field, drag.plot),
        "back": f"{-base.x:g} {base.y - field.height:g}",
    }


def table_view(
    field: Field,
    tokens: Iterable[Token],
    *,
    ghosts: Iterable[Ghost] = (),
    shots: Iterable[Shot] = (),
    reach: Reach | None = None,
    drag: Drag | None = None,
    areas: Iterable[Area] = (),
    space: bool = False,
    facing: bool = True,
    close_up: bool = False,
) -> Context:
    """Adds one name to a page's context: `tabletop`. With `close_up`, even a large screen opens on the chosen."""
    tokens, ghosts, shots = sorted(tokens, key=lambda token: token.aloft), list(ghosts), list(shots)
    bases = [*(token.base for token in tokens if token.chosen), *(ghost.base for ghost in ghosts)]
    wanted = [base.centre for base in bases] + (_allowed(drag) if drag else [])
    wanted += [end for shot in shots for end in (shot.start, shot.end)]
    wanted += [place for token in tokens if token.chosen and (place := _lifted(field, token, tokens))]
    margin = MARGIN + max((base.size / 2 for base in bases), default=0)
    focus = box_round(field, wanted, margin) if wanted else ""
    start = focus if close_up else ""
    if drag and (drag.inches is not None or drag.zones):
        start = box_round(field, _allowed(drag), margin)
    table = scenery(field, space) | {
        "facing": facing,
        "areas": drawn_areas(field, areas),
        "tokens": [_token(field, token, tokens, shots) for token in tokens],
        "ghosts": [_ghost(field, ghost, tokens) for ghost in ghosts],
        "shots": [_shot(field, shot) for shot in shots],
        "reach": reach and reach.bands and _reach(field, reach),
        "drag": drag and _drag(field, drag, facing, tokens),
        "start": start,
        "focus": focus,
    }
    return {"tabletop": table}
