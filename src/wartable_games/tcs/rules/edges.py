"""Which maneuvers keep a ship on the table. One is safe if the ship could then circle there for ever."""

from functools import lru_cache

from msgspec import Struct

from wartable.tabletop import bases
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Field
from wartable.tabletop.zones import Zone
from wartable_games.tcs.rules.maneuvers import Maneuver, Mode, Shape
from wartable_games.tcs.rules.profiles import Profile
from wartable_games.tcs.rules.state import Unit

OFF_THE_TABLE = 4  # the greatest risk. It is 3 with no room for a turn afterwards, and 0 with room for a square of them
HEADINGS_KEPT = 256  # ships turn by multiples of 45 degrees, so the same few come up again and again


class _Course(Struct, frozen=True):
    """Where a ship may start a maneuver from."""

    maneuver: Maneuver
    is_red: bool
    on_table: Zone
    risks: list[tuple[int, Zone]]  # the least first


def risks(field: Field, mode: Mode, ship: Unit, base: Base) -> dict[Maneuver, int]:
    """Of each maneuver that it can fly."""
    x, y, found = base.x, base.y, {}
    for course in _courses(ship.profile, mode, base.heading, field.width, field.height):
        if course.is_red and ship.stress:
            continue
        least, zone = OFF_THE_TABLE, course.on_table
        if zone.left <= x <= zone.right and zone.bottom <= y <= zone.top:
            least -= 1
            for risk, zone in course.risks:
                if zone.left <= x <= zone.right and zone.bottom <= y <= zone.top:
                    least = risk
                    break
        found[course.maneuver] = least
    return found


@lru_cache(maxsize=HEADINGS_KEPT)
def _courses(profile: Profile, mode: Mode, heading: float, width: float, height: float) -> list[_Course]:
    start, table = Base(0, 0, heading, profile.base_inches, square=True), Zone(0, 0, width, height)
    dial = profile.maneuvers
    tightest = min((each.inches(mode) for each in dial if each.shape is Shape.TURN and dial[each] != "red"), default=0)
    courses = []
    for maneuver, colour in dial.items():
        end, circling = maneuver.end(start, mode), []
        for side in (-1, 1):
            x, y = end.centre
            dx, dy = bases.ahead((0, 0), end.heading + side * 45, tightest)
            starts = table
            for risk in (2, 1, 0):
                x, y, dx, dy = x + dx, y + dy, side * dy, -side * dx
                starts = _reaching(starts, table.inset(bases.reach(end)), x, y)
                if starts.left <= starts.right and starts.bottom <= starts.top:
                    circling.append((risk, starts))
        on_table = _reaching(table, table.inset(bases.reach_along(end, 0) - SLACK), end.x, end.y)
        courses.append(_Course(maneuver, colour == "red", on_table, sorted(circling, key=lambda each: each[0])))
    return courses


def _reaching(starts: Zone, goal: Zone, dx: float, dy: float) -> Zone:
    """Those of the starts from which such a shift ends in the goal."""
    return Zone(
        max(starts.left, goal.left - dx),
        max(starts.bottom, goal.bottom - dy),
        min(starts.right, goal.right - dx),
        min(starts.top, goal.top - dy),
    )
