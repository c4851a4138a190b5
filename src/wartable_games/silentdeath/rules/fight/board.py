"""The map: its two short edges, the way from one hex to another, and arcs. The first side's edge is the south."""

from functools import cache, lru_cache
from itertools import compress, pairwise
from math import ceil

from wartable.hexes.arcs import bearing
from wartable.hexes.grid import FACINGS, Hex, coordinates, distance, from_coordinates, hex_at, neighbour, offset
from wartable_games.silentdeath.rules.tables import FightTables
from wartable_games.silentdeath.rules.weapons import Arc

EDGES = ("south", "north")  # by side
TOWARDS_THE_ENEMY = (0, 3)  # a facing, by side
STEPS = tuple(offset("0505", neighbour("0505", facing)) for facing in FACINGS)


def is_on_map(rules: FightTables, place: Hex) -> bool:
    across, down = coordinates(place)
    return 0 < across <= rules.columns and 0 < down // 2 <= rules.rows


def shifted(rules: FightTables, start: Hex, across: int, down: int) -> Hex | None:
    """The hex at that offset, if the map has it."""
    x, y = coordinates(start)
    x, y = x + across, y + down
    return from_coordinates(x, y) if 0 < x <= rules.columns and 0 < y // 2 <= rules.rows else None


@lru_cache(maxsize=256)
def row_from_edge(rules: FightTables, side: int, depth: int) -> tuple[Hex, ...]:
    """From its middle outwards. Depth 1 is a side's own edge."""
    row, middle = depth if side else rules.rows + 1 - depth, (rules.columns + 1) // 2
    columns = sorted(range(1, rules.columns + 1), key=lambda column: abs(column - middle))
    return tuple(hex_at(column, row) for column in columns)


@cache
def hexsides(facing: int, other: int) -> int:
    return min((facing - other) % 6, (other - facing) % 6)


@cache
def _legs(across: int, down: int) -> dict[int, int]:
    """The shortest way is at most two straight legs: the length of each, by its direction."""
    for facing in FACINGS:
        (x, y), (next_x, next_y) = STEPS[facing], STEPS[(facing + 1) % 6]
        first, second = (across * next_y - down * next_x) // 2, (down * x - across * y) // 2
        if first > 0 and second >= 0:
            return {facing: first, (facing + 1) % 6: second} if second else {facing: first}
    return {}


def towards(start: Hex, end: Hex, hexes: int) -> Hex:
    """The hex that lies so far along the straight line to a further one."""
    (x, y), (across, down) = coordinates(start), _along(*offset(start, end), hexes)
    return from_coordinates(x + across, y + down)


@cache
def _along(across: int, down: int, hexes: int) -> tuple[int, int]:
    legs = _legs(across, down)
    first, last = min(legs), max(legs)
    flown = round(hexes * legs[first] / sum(legs.values()))
    (x, y), (last_x, last_y) = STEPS[first], STEPS[last]
    return flown * x + (hexes - flown) * last_x, flown * y + (hexes - flown) * last_y


@cache
def _turning(facing: int, headings: tuple[int, ...], end_facing: int) -> int:
    """With the legs flown in whichever order turns less."""
    orders = (headings, headings[::-1])
    return min(sum(hexsides(*pair) for pair in pairwise((facing, *order, end_facing))) for order in orders)


@lru_cache(maxsize=4096)
def course(across: int, down: int, facing: int, end_facing: int) -> tuple[int, int]:
    """The hexes flown and the hexsides turned, on the way to an offset."""
    legs = _legs(across, down)
    return sum(legs.values()), _turning(facing, tuple(legs), end_facing)


@lru_cache(maxsize=8)
def within_reach(facing: int, drive: int, turn_cost: int) -> tuple[tuple[int, int, dict[int, int]], ...]:
    """Each offset that a drive pays for, with the cost of each facing in which a ship can end there."""
    found = []
    for across in range(-drive, drive + 1):
        for down in range(abs(across) - 2 * drive, 2 * drive - abs(across) + 1, 2):
            legs = _legs(across, down)
            hexes, headings = sum(legs.values()), tuple(legs)
            spent = enumerate(hexes + _turning(facing, headings, end) * turn_cost for end in FACINGS)
            if costs := {end: cost for end, cost in spent if cost <= drive}:
                found.append((across, down, costs))
    return tuple(found)


@lru_cache(maxsize=4096)
def ways_off(rules: FightTables, side: int, start: Hex) -> tuple[tuple[int, int], ...]:
    """The headings on which a straight flight crosses a side's own edge, each with the hexes that it takes."""
    (x, y), ways = coordinates(start), []
    half_hexes = y - 1 if side else 2 * (rules.rows + 1) - y
    for heading in (5, 0, 1) if side else (2, 3, 4):
        across, down = STEPS[heading]
        if 0 < x + across * (hexes := ceil(half_hexes / abs(down))) <= rules.columns:
            ways.append((heading, hexes))
    return tuple(ways)


@cache
def _arcs(front: bool, forward: bool, rear: bool) -> frozenset[Arc]:
    return frozenset(compress((Arc.ALL, Arc.FRONT, Arc.FORWARD, Arc.REAR), (True, front, forward, rear)))


@cache
def _number(place: Hex) -> int:
    """Two hexes' numbers differ by an amount that depends only on their offset."""
    across, down = coordinates(place)
    return 512 * across + down


_SIGHTS: list[dict[int, tuple[int, frozenset[Arc]]]] = [{} for _ in FACINGS]


def sight(start: Hex, facing: int, end: Hex) -> tuple[int, frozenset[Arc]]:
    """The range to `end`, and the arcs in which it lies. A hex on a border is in both."""
    if not (seen := _SIGHTS[facing].get(key := _number(end) - _number(start))):
        off_nose = 180 - abs(180 - bearing(start, end, facing))
        seen = _SIGHTS[facing][key] = distance(start, end), _arcs(off_nose <= 30, off_nose <= 90, off_nose >= 90)
    return seen
