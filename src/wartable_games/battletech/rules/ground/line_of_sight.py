"""What one unit sees of another on a board, and from which side."""

from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable.hexes.arcs import arc_at, bearing
from wartable.hexes.grid import Hex, distance, neighbours
from wartable.hexes.lines import lines
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Kind, Side

Woods = Literal["none", "light", "heavy"]
Cause = Literal["hill", "building", "water", "light_woods", "heavy_woods", "cover"]

WOODS_THAT_BLOCK = 3  # hexes of light woods; one of heavy woods counts as 2
SOLID: frozenset[Cause] = frozenset({"hill", "building", "water"})
PARTIAL_COVER = "partial cover"
MECH_HEIGHT = 2  # while it stands; all else is 1 level tall
MECH_FRONT, OTHER_FRONT, SIDES = 90, 30, 150  # the degrees each way from which a shot hits the front, or a side
CAUSES: dict[Cause, str] = {
    "hill": "high ground",
    "building": "a building",
    "water": "the water's surface",
    "light_woods": "light woods",
    "heavy_woods": "heavy woods",
    "cover": PARTIAL_COVER,
}


class Stance(Struct, frozen=True, gc=False):
    level: int  # on which it stands, or at which it flies
    height: int = MECH_HEIGHT

    @property
    def top(self) -> int:
        """The highest level that it fills. Terrain must rise above this to hide it."""
        return self.level + self.height - 1


class Obstacle(Struct, frozen=True, gc=False):
    place: Hex
    cause: Cause

    def __str__(self) -> str:
        return f"{CAUSES[self.cause]} in {self.place}"


_cause = attrgetter("cause")


class Sight(Struct, frozen=True, gc=False):
    hexes: int
    line: tuple[Hex, ...]  # the hexes in between; along hexsides, those that the target would choose
    obstacles: tuple[Obstacle, ...]  # all that counts, from the attacker on, but for the target's own woods
    blocked: bool
    light_woods: int  # between the two
    heavy_woods: int
    target_woods: Woods
    partial_cover: bool
    in_water: bool  # both units are, with water all the way between
    modifier: int | None  # to hit, or None without a line of sight


def woods_block(light: int, heavy: int) -> bool:
    return light + 2 * heavy >= WOODS_THAT_BLOCK


@lru_cache(maxsize=256)
def terrain_modifiers(
    tables: Tables, light: int, heavy: int, target_woods: Woods, covered: bool
) -> tuple[Modifier, ...]:
    """To hit, through so many hexes of `light` and `heavy` woods."""
    woods = tables.to_hit.woods
    modifiers = (
        Modifier("woods between", light * woods["light"] + heavy * woods["heavy"]),
        Modifier(f"target in {target_woods} woods", woods[target_woods]),
        Modifier(PARTIAL_COVER, tables.to_hit.partial_cover * covered),
    )
    return tuple(modifier for modifier in modifiers if modifier.value)


def height_of(kind: Kind, *, prone: bool = False) -> int:
    return MECH_HEIGHT if kind == "mech" and not prone else 1


def side_hit(attacker: Hex, target: Hex, facing: int, kind: Kind = "mech") -> Side:
    """Of a target with this `facing`."""
    return side_at(bearing(target, attacker, facing), kind)


def side_at(angle: float, kind: Kind) -> Side:
    """So many degrees clockwise from a target's facing. On the line between two, it takes the one nearer its front."""
    if kind == "battle_armor":
        return "front"
    return arc_at(angle, MECH_FRONT if kind in ("mech", "protomech") else OTHER_FRONT, SIDES)


@lru_cache(maxsize=16_384)
def sight(
    tables: Tables, board: Board, start: Hex, end: Hex, attacker: Stance | None = None, target: Stance | None = None
) -> Sight:
    """A unit without a stance is a standing 'Mech. Along hexsides, the target takes the line that hides it best."""
    attacker, target = attacker or Stance(board[start].floor), target or Stance(board[end].floor)
    line, *beside = lines(start, end)
    seen = _along(tables, board, line, start, end, attacker, target)
    if not beside:
        return seen
    other = _along(tables, board, beside[0], start, end, attacker, target)
    return max(seen, other, key=lambda way: (way.blocked, way.modifier, way.partial_cover))


@lru_cache(maxsize=256)
def _rising_to(board: Board, level: int) -> frozenset[Hex]:
    return frozenset(place for place, found in board.terrain.items() if found.top >= level)


def _along(
    tables: Tables, board: Board, way: list[Hex], start: Hex, end: Hex, attacker: Stance, target: Stance
) -> Sight:
    terrain = board.terrain
    here, there, line = terrain[start], terrain[end], tuple(filter(terrain.__contains__, way))
    attacker_top, target_top = attacker.top, target.top
    in_water = attacker.level < here.level and target.level < there.level
    if attacker_top >= here.level and target_top >= there.level:
        obstacles = _in_the_air(board, line, start, end, attacker_top, target_top, target.height == MECH_HEIGHT)
    elif in_water:
        higher = max(attacker_top, target_top)
        shoals = [place for place in line if not (found := terrain[place]).depth or found.level - found.depth > higher]
        obstacles = [Obstacle(place, "hill") for place in shoals]
    else:
        submerged = [start] * (attacker_top < here.level) + [end] * (target_top < there.level)
        obstacles = [Obstacle(place, "water") for place in submerged]
        obstacles += _in_the_air(board, line, start, end, attacker_top, target_top, target.height == MECH_HEIGHT)
    if target.level < there.level <= target_top:
        obstacles.append(Obstacle(end, "cover"))
    light, heavy, covered, blocked = 0, 0, False, False
    if obstacles:
        causes = list(map(_cause, obstacles))
        light, heavy, covered = causes.count("light_woods"), causes.count("heavy_woods"), "cover" in causes
        blocked = not SOLID.isdisjoint(causes) or woods_block(light, heavy)
    woods = _woods_round(there, target) if there.is_wooded else "none"
    modifier = None if blocked else total(terrain_modifiers(tables, light, heavy, woods, covered))
    in_water = in_water and all(terrain[place].depth for place in line)
    return Sight(
        distance(start, end), line, tuple(obstacles), blocked, light, heavy, woods, covered, in_water, modifier
    )


def _in_the_air(
    board: Board, line: tuple[Hex, ...], start: Hex, end: Hex, attacker_top: int, target_top: int, is_tall: bool
) -> list[Obstacle]:
    """Terrain intervenes if it rises above the `eye`. Beside a tall target, what reaches its waist is cover."""
    lower, higher = (attacker_top, target_top) if attacker_top < target_top else (target_top, attacker_top)
    terrain, by_attacker, by_target, obstacles = board.terrain, neighbours(start), neighbours(end), []
    for place in filter(_rising_to(board, lower).__contains__, line):
        found, eye = terrain[place], attacker_top if place in by_attacker else higher
        solid = found.level + found.height
        if place in by_target:
            eye = min(eye, target_top)
            if is_tall and attacker_top <= target_top == solid <= eye:
                obstacles.append(Obstacle(place, "cover"))
        if solid > eye:
            obstacles.append(Obstacle(place, "hill" if found.level > eye else "building"))
        elif found.top > eye and found.is_wooded:
            obstacles.append(Obstacle(place, "light_woods" if found.ground == "light_woods" else "heavy_woods"))
    return obstacles


def _woods_round(terrain: Terrain, unit: Stance) -> Woods:
    if unit.level >= terrain.top:
        return "none"
    return "light" if terrain.ground == "light_woods" else "heavy"
