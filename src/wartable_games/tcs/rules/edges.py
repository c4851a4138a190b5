"""Which maneuvers keep a ship on the table. One is safe if the ship could then circle there for ever."""

from functools import lru_cache

from wartable.tabletop import bases
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Field
from wartable.tabletop.zones import Zone
from wartable_games.tcs.rules.maneuvers import Maneuver, Scale, Shape
from wartable_games.tcs.rules.profiles import Profile
from wartable_games.tcs.rules.state import Unit

TURNS_ROUND = 3  # after which a fourth closes the square
HEADINGS_KEPT = 256  # ships turn by multiples of 45 degrees, so the same few come up again and again

Starts = list[tuple[Maneuver, float, float, float, float]]  # where a ship may be to fly each: left, bottom, right, top


def safest(field: Field, scale: Scale, ship: Unit, base: Base) -> list[Maneuver]:
    """All that are as safe as any, and at least two."""
    x, y = base.x, base.y
    found: list[Maneuver] = []
    for starts in _by_safety(ship.profile, ship.stress > 0, scale, base.heading, field.width, field.height):
        fits = {each: None for each, left, bottom, right, top in starts if bottom <= y <= top and left <= x <= right}
        found = [*(dict.fromkeys(found) | fits)][:2] if found else [*fits]
        if len(found) > 1:
            return found
    return list(dict.fromkeys([*found, *ship.flyable]))[: 2 if found else None]


@lru_cache(maxsize=HEADINGS_KEPT)
def _by_safety(
    profile: Profile, stressed: bool, scale: Scale, heading: float, width: float, height: float
) -> list[Starts]:
    """With room afterwards for three turns to one side, for two, for one, and for none."""
    start, table = Base(0, 0, heading, profile.base_inches, square=True), Zone(0, 0, width, height)
    easy = [each for each, colour in profile.maneuvers.items() if colour != "red"]
    tightest = min((each.inches(scale) for each in easy if each.shape is Shape.TURN), default=0)
    by_turns: list[list[tuple[Maneuver, Zone]]] = [[] for _ in range(TURNS_ROUND + 1)]
    for maneuver in easy if stressed else profile.maneuvers:
        end = maneuver.end(start, scale)
        on_table = _reaching(table, table.inset(bases.reach_along(end, 0) - SLACK), end.x, end.y)
        by_turns[0].append((maneuver, on_table))
        for side in (-1, 1):
            (x, y), zone = end.centre, on_table
            dx, dy = bases.ahead((0, 0), end.heading + side * 45, tightest)
            for starts in by_turns[1:]:
                x, y, dx, dy = x + dx, y + dy, side * dy, -side * dx
                zone = _reaching(zone, table.inset(bases.reach(end)), x, y)
                starts.append((maneuver, zone))
    return [_flattened(starts) for starts in reversed(by_turns)]


def _flattened(starts: list[tuple[Maneuver, Zone]]) -> Starts:
    """Empty zones are left out."""
    return [(each, z.left, z.bottom, z.right, z.top) for each, z in starts if z.left <= z.right and z.bottom <= z.top]


def _reaching(starts: Zone, goal: Zone, dx: float, dy: float) -> Zone:
    """Those of the starts from which such a shift ends in the goal."""
    return Zone(
        max(starts.left, goal.left - dx),
        max(starts.bottom, goal.bottom - dy),
        min(starts.right, goal.right - dx),
        min(starts.top, goal.top - dy),
    )
