"""What one unit sees of another on a board, and from which side."""

from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable.hexes.arcs import arc_at, bearing
from wartable.hexes.grid import Hex
from wartable.hexes.lines import lines
from wartable.hexes.masks import Mask, Ray, bits, holds, ray, ring
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.ground.skylines import skyline
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Kind, Side

Woods = Literal["none", "light", "heavy"]
Cause = Literal["hill", "building", "water", "light_woods", "heavy_woods", "cover"]

WOODS_THAT_BLOCK = 3  # hexes of light woods; one of heavy woods counts as 2
PARTIAL_COVER = "partial cover"
MECH_HEIGHT = 2  # while it stands; all else is 1 level tall
MECH_FRONT, OTHER_FRONT, SIDES = 90, 30, 150  # the degrees each way from which a shot hits the front, or a side
CAUSES: dict[Cause, str] = {
    "water": "the water's surface",
    "cover": PARTIAL_COVER,
    "hill": "high ground",
    "building": "a building",
    "light_woods": "light woods",
    "heavy_woods": "heavy woods",
}


class Stance(Struct, frozen=True, gc=False):
    level: int  # on which it stands, or at which it flies
    height: int = MECH_HEIGHT


class Obstacle(Struct, frozen=True, gc=False):
    place: Hex
    cause: Cause

    def __str__(self) -> str:
        return f"{CAUSES[self.cause]} in {self.place}"


class Sight(Struct, frozen=True, gc=False):
    board: Board
    start: Hex
    end: Hex
    hexes: int
    bearing: int  # roughly, as a `Ray` has it
    way: int  # along hexsides, which of the two lines the target would choose
    hindrances: tuple[Mask, ...]  # for each of `CAUSES`
    blocked: bool
    target_woods: Woods
    partial_cover: bool
    in_water: bool  # both units are, with water all the way between
    terrain: tuple[Modifier, ...]  # to hit
    modifier: int | None  # their total, or None without a line of sight

    @property
    def line(self) -> tuple[Hex, ...]:
        """The hexes in between."""
        return tuple(place for place in lines(self.start, self.end)[self.way] if place in self.board)

    @property
    def obstacles(self) -> list[Obstacle]:
        """All that counts, from the attacker on, but for the target's own woods."""
        places = dict.fromkeys([self.start, *self.line, self.end])
        found = list(zip(CAUSES, self.hindrances, strict=True))
        return [Obstacle(place, cause) for place in places for cause, mask in found if holds(mask, place)]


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


def sight(
    tables: Tables, board: Board, start: Hex, end: Hex, attacker: Stance | None = None, target: Stance | None = None
) -> Sight:
    """A unit without a stance is a standing 'Mech. Along hexsides, the target takes the line that hides it best."""
    attacker, target = attacker or Stance(board[start].floor), target or Stance(board[end].floor)
    between = ray(start, end)
    seen = _along(tables, board, start, end, attacker, target, between, 0)
    if len(between.ways) == 1:
        return seen
    other = _along(tables, board, start, end, attacker, target, between, 1)
    return max(seen, other, key=attrgetter("blocked", "modifier", "partial_cover"))


def _along(
    tables: Tables, board: Board, start: Hex, end: Hex, attacker: Stance, target: Stance, between: Ray, way: int
) -> Sight:
    """A unit's top is the highest level that it fills. Terrain must rise above that to hide it."""
    here, there, line = board.terrain[start], board.terrain[end], between.ways[way] << bits[start] + between.lowest
    attacker_top, target_top = attacker.level + attacker.height - 1, target.level + target.height - 1
    both_wade = attacker.level < here.level and target.level < there.level
    water = (attacker_top < here.level and 1 << bits[start]) | (target_top < there.level and 1 << bits[end])
    if water and both_wade:
        water = cover = buildings = light = heavy = 0
        hills = line & skyline(board, max(attacker_top, target_top)).shoals
    else:
        cover, hills, buildings, light, heavy = _in_the_way(board, line, start, end, attacker_top, target_top)
    if target.height != MECH_HEIGHT:
        cover = 0
    if target.level < there.level <= target_top:
        cover |= 1 << bits[end]
    lights, heavies, woods = light.bit_count(), heavy.bit_count(), _woods_round(there, target)
    blocked = bool(hills or buildings or water) or woods_block(lights, heavies)
    terrain = terrain_modifiers(tables, lights, heavies, woods, cover > 0)
    return Sight(
        board,
        start,
        end,
        between.hexes,
        between.bearing,
        way,
        (water, cover, hills, buildings, light, heavy),
        blocked,
        woods,
        cover > 0,
        both_wade and not line & skyline(board, 0).dry,
        terrain,
        None if blocked else total(terrain),
    )


def _in_the_way(
    board: Board, line: Mask, start: Hex, end: Hex, attacker_top: int, target_top: int
) -> tuple[Mask, Mask, Mask, Mask, Mask]:
    """What would be cover for a standing 'Mech; then hills, buildings, light woods and heavy woods.

    Terrain intervenes if it rises above both units, or above the one that it is beside.
    """
    if attacker_top == target_top:
        over = skyline(board, target_top)
        cover = (level := line & over.level_with) and level & ring(end)
        return cover, line & over.hills, line & over.buildings, line & over.light_woods, line & over.heavy_woods
    if looks_up := attacker_top < target_top:
        beside, low, high = line & ring(start), skyline(board, attacker_top), skyline(board, target_top)
    else:
        beside, low, high = line & ring(end), skyline(board, target_top), skyline(board, attacker_top)
    rest = line ^ beside
    return (
        rest & high.level_with & ring(end) if looks_up else 0,
        rest & high.hills | beside & low.hills,
        rest & high.buildings | beside & low.buildings,
        rest & high.light_woods | beside & low.light_woods,
        rest & high.heavy_woods | beside & low.heavy_woods,
    )


def _woods_round(terrain: Terrain, unit: Stance) -> Woods:
    if not terrain.is_wooded or unit.level >= terrain.top:
        return "none"
    return "light" if terrain.ground == "light_woods" else "heavy"
