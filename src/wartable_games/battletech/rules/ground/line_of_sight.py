"""What one unit sees of another on a board, and from which side."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable.hexes.arcs import arc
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
    """Of a target with this `facing`. On the line between two sides, it takes the one nearer its front."""
    if kind == "battle_armor":
        return "front"
    return arc(target, facing, attacker, MECH_FRONT if kind in ("mech", "protomech") else OTHER_FRONT, SIDES)


@lru_cache(maxsize=50_000)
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


def _along(
    tables: Tables, board: Board, line: list[Hex], start: Hex, end: Hex, attacker: Stance, target: Stance
) -> Sight:
    terrain = board.terrain
    here, there = terrain[start], terrain[end]
    line = list(filter(terrain.__contains__, line))
    in_water = attacker.level < here.level and target.level < there.level
    attacker_top, target_top = attacker.top, target.top
    lower, higher = (attacker_top, target_top) if attacker_top < target_top else (target_top, attacker_top)
    submerged = [start] * (attacker_top < here.level) + [end] * (target_top < there.level)
    obstacles = [Obstacle(place, "water") for place in submerged] if submerged and not in_water else []
    if submerged and in_water:
        shoals = [place for place in line if not (found := terrain[place]).depth or found.level - found.depth > higher]
        obstacles += [Obstacle(place, "hill") for place in shoals]
    else:
        gets_cover = target.height == MECH_HEIGHT and attacker_top <= target_top
        by_attacker, by_target = neighbours(start), neighbours(end)
        for place in line:
            if (found := terrain[place]).top >= lower:
                eye, waist = attacker_top if place in by_attacker else higher, None
                if place in by_target:
                    eye, waist = min(eye, target_top), target_top if gets_cover else None
                for cause in _causes(found, eye, waist):
                    obstacles.append(Obstacle(place, cause))
    if target.level < there.level <= target_top:
        obstacles.append(Obstacle(end, "cover"))
    causes = [obstacle.cause for obstacle in obstacles] if obstacles else []
    light, heavy = causes.count("light_woods"), causes.count("heavy_woods")
    blocked = bool(causes) and (not SOLID.isdisjoint(causes) or woods_block(light, heavy))
    target_woods, covered = _woods_round(there, target), "cover" in causes
    return Sight(
        hexes=distance(start, end),
        line=tuple(line),
        obstacles=tuple(obstacles),
        blocked=blocked,
        light_woods=light,
        heavy_woods=heavy,
        target_woods=target_woods,
        partial_cover=covered,
        in_water=in_water and all(terrain[place].depth for place in line),
        modifier=None if blocked else total(terrain_modifiers(tables, light, heavy, target_woods, covered)),
    )


def _causes(terrain: Terrain, eye: int, waist: int | None) -> list[Cause]:
    """Terrain intervenes if it rises above `eye`, and gives cover if it is solid just up to the target's `waist`."""
    solid = terrain.level + terrain.height
    if solid > eye:
        return ["hill" if terrain.level > eye else "building"]
    causes: list[Cause] = ["cover"] if solid == waist else []
    if terrain.is_wooded and terrain.top > eye:
        causes.append("light_woods" if terrain.ground == "light_woods" else "heavy_woods")
    return causes


def _woods_round(terrain: Terrain, unit: Stance) -> Woods:
    if not terrain.is_wooded or unit.level >= terrain.top:
        return "none"
    return "light" if terrain.ground == "light_woods" else "heavy"
