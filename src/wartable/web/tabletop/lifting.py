"""An aircraft that would hide a unit on the ground is drawn beside it, on a stand."""

from collections.abc import Sequence

from wartable.tabletop.bases import ahead, distance, overlaps, reach
from wartable.tabletop.shapes import Base, Field, Point

BEARINGS = (90, 270, 0, 180, 45, 315, 135, 225)


def lifted(field: Field, aircraft: Base, others: Sequence[Base]) -> Point | None:
    """The place beside what it is over that has most room, or None if it is over nothing."""
    below = next((other for other in others if overlaps(aircraft, other)), None)
    if not below:
        return None

    def room(place: Point) -> tuple[bool, float]:
        (x, y), there = place, Base(*place, 0, aircraft.size)
        gaps = (distance(there, other) for other in others if other is not below)
        return 0 < x < field.width and 0 < y < field.height, min([*gaps, aircraft.size])

    out = reach(below) + reach(aircraft) + aircraft.size / 2
    return max((ahead(below.centre, bearing, out) for bearing in BEARINGS), key=room)
