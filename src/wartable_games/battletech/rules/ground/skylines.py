"""What rises above each level of a board, for lines of sight."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from wartable.hexes.grid import Hex
from wartable.hexes.masks import Mask, mask_of
from wartable_games.battletech.rules.ground.boards import Board, Terrain


class Skyline(Struct, frozen=True, gc=False):
    """A hex is in one of the first four at the most: that of the lowest thing in it that rises above the level."""

    hills: Mask
    buildings: Mask
    light_woods: Mask
    heavy_woods: Mask
    level_with: Mask  # the ground or a roof is just as high
    shoals: Mask  # to a unit under water: the bottom rises above the level, or there is no water
    dry: Mask


@lru_cache(maxsize=16)
def _by_terrain(board: Board) -> dict[Terrain, Mask]:
    places: dict[Terrain, list[Hex]] = defaultdict(list)
    for place, terrain in board.terrain.items():
        places[terrain].append(place)
    return {terrain: mask_of(each) for terrain, each in places.items()}


@lru_cache(maxsize=256)
def skyline(board: Board, level: int) -> Skyline:
    def where(holds: Callable[[Terrain], bool]) -> Mask:
        return sum(mask for terrain, mask in _by_terrain(board).items() if holds(terrain))

    return Skyline(
        hills=where(lambda here: here.level > level),
        buildings=where(lambda here: here.level <= level < here.level + here.height),
        light_woods=where(lambda here: here.ground == "light_woods" and here.level <= level < here.top),
        heavy_woods=where(lambda here: here.ground == "heavy_woods" and here.level <= level < here.top),
        level_with=where(lambda here: here.level + here.height == level),
        shoals=where(lambda here: not here.depth or here.level - here.depth > level),
        dry=where(lambda here: not here.depth),
    )
