"""A mapsheet in the making: its rivers, roads, hills, woods and buildings."""

from collections.abc import Iterable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.dice import SeededRoller, numbered
from wartable.engine.hops import hops_from
from wartable.hexes.grid import (
    Hex,
    column_and_row,
    distance,
    hex_at,
    neighbour,
    neighbours,
    offset,
    opposite,
)
from wartable_games.battletech.rules.ground.boards import SHEET_HEIGHT, SHEET_WIDTH, Board, Ground, Landscape, Terrain
from wartable_games.battletech.rules.terms import Edge

BLANK = Board.of(SHEET_WIDTH, SHEET_HEIGHT, {})
HEXES = BLANK.hexes
AROUND = {place: tuple(each for each in neighbours(place) if each in BLANK) for place in HEXES}
RIM = frozenset(place for place in HEXES if len(AROUND[place]) < 6)
MIDDLE = "0809"
# Where roads and rivers meet those of the next sheet, and the facing by which they leave.
GATES: dict[Edge, tuple[Hex, int]] = {
    "north": ("0801", 0),
    "east": ("1609", 1),
    "south": ("0817", 3),
    "west": ("0109", 4),
}
STEEPEST = 2  # levels from one hex to the next, which a 'Mech can just climb
TRIES = 4  # places for a feature, of which it takes the emptiest, so that no part of a sheet is bare
WAYS_IN = 6  # the fewest open hexes on an edge
OPEN = ("clear", "pavement")

T = TypeVar("T")
Span = tuple[int, int]


class Route(Struct, frozen=True, forbid_unknown_fields=True):
    through: tuple[str, ...]  # hexes, and names of edges
    stray: int = 0  # how far each of those hexes may be missed


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    shape: Literal["patch", "disc", "ring", "block", "row", "roadside"] = "patch"
    count: Span = (1, 1)
    size: Span = (1, 1)
    at: Hex = MIDDLE
    within: int = SHEET_WIDTH
    share: int = 100
    ground: Ground | None = None
    core: Ground | None = None
    height: Span = (1, 1)
    levels: Span = (0, 0)
    crops: bool = False


@cache
def _disc(middle: Hex, radius: int) -> tuple[Hex, ...]:
    return tuple(place for place in HEXES if distance(middle, place) <= radius)


class Draft:
    def __init__(self, seed: int) -> None:
        self.roller = SeededRoller(seed)
        self.terrain = dict.fromkeys(HEXES, Terrain())
        self.reserved: set[Hex] = set()

    def between(self, least: int, most: int) -> int:
        return least if least == most else least - 1 + self.roller.throw(numbered(1, most - least + 1)).total

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def change(self, place: Hex, **fields: object) -> None:
        self.terrain[place] = replace(self.terrain[place], **fields)

    def add_river(self, route: Route) -> None:
        """Deep in places, with shallows along its south bank."""
        course = self._course(route)
        for place in course:
            self.change(place, ground="water", depth=1 if place in RIM else self.one_of((1, 2, 2)))
        for bank in (neighbour(place, 3) for place in course):
            if self.terrain[bank].ground != "water":
                self.change(bank, ground="water", depth=1)

    def add_road(self, route: Route) -> None:
        course = self._course(route)
        exits = [GATES[stop] for stop in route.through if stop in GATES]
        for place, following in pairwise(course):
            facing = neighbours(place).index(following)
            exits += [(place, facing), (following, opposite(facing))]
        for place, facing in exits:
            here = self.terrain[place]
            self.change(place, road=here.road | 1 << facing, bridge=0 if here.ground == "water" else None)

    def _course(self, route: Route) -> list[Hex]:
        stops = [GATES[stop][0] if stop in GATES else self.one_of(_disc(stop, route.stray)) for stop in route.through]
        course = stops[:1]
        for stop in stops[1:]:
            while course[-1] != stop:
                ways = ((3 * offset(way, stop)[0] ** 2 + offset(way, stop)[1] ** 2, way) for way in AROUND[course[-1]])
                course.append(min(ways)[1])
        return course

    def add(self, feature: Feature) -> None:
        for _ in range(self.between(*feature.count)):
            if starts := [place for place in _disc(feature.at, feature.within) if self._takes(place, feature)]:
                self._add_one(feature, max((self.one_of(starts) for _ in range(TRIES)), key=self._room))
            elif not feature.within:
                self._add_one(feature, feature.at)

    def _room(self, place: Hex) -> float:
        """The share of the ground round it that is open and level."""
        around = [self.terrain[each] for each in _disc(place, 3)]
        return sum(here.ground in OPEN and not here.level for here in around) / len(around)

    def _add_one(self, feature: Feature, start: Hex) -> None:
        """Levels are terraces round the start, of about equal width."""
        places = [place for place in self._shape(feature, start) if self._takes(place, feature)]
        height, levels = self.between(*feature.height), self.between(*feature.levels)
        for order, place in enumerate(places):
            if feature.share < 100 and self.between(1, 100) > feature.share:
                continue
            if levels:
                terraces = sum(order < len(places) * (1 - step / abs(levels)) ** 1.6 for step in range(abs(levels)))
                self.change(place, level=max(terraces, self.terrain[place].level) if levels > 0 else -terraces)
            is_core = bool(feature.core) and order < len(places) / 3
            ground = (feature.core if is_core else feature.ground) or self.terrain[place].ground
            if feature.ground or feature.crops:
                depth, storeys = (1 + is_core) * (ground == "water"), height * (ground == "building")
                self.change(place, ground=ground, depth=depth, height=storeys, crops=feature.crops)

    def _takes(self, place: Hex, feature: Feature) -> bool:
        """The rim stays on level 0, dry and unbuilt, so that any two sheets join."""
        here = self.terrain[place]
        if place in self.reserved or here.ground == "water" or (here.road and feature.ground != "pavement"):
            return False
        if place in RIM and (feature.levels != (0, 0) or feature.ground in ("water", "building")):
            return False
        if feature.ground == "water" and any(self.terrain[each].level for each in (place, *AROUND[place])):
            return False
        if feature.shape == "roadside" and not any(self.terrain[each].road for each in AROUND[place]):
            return False
        return here.ground in OPEN or not feature.ground

    def _shape(self, feature: Feature, start: Hex) -> Iterable[Hex]:
        size = self.between(*feature.size)
        match feature.shape:
            case "disc":
                return sorted(_disc(start, size), key=lambda place: distance(start, place))
            case "ring":
                return (place for place in _disc(start, size) if distance(start, place) == size)
            case "block":
                (column, row), rows = column_and_row(start), self.between(*feature.size)
                left, top = max(column - size // 2, 1), max(row - rows // 2, 1)
                block = (hex_at(left + across, top + down) for across in range(size) for down in range(rows))
                return (place for place in block if place in AROUND)
            case "row":
                places, facing = [start], self.between(0, 5)
                while len(places) < size and (following := neighbour(places[-1], facing)) in AROUND:
                    places.append(following)
                return places
            case _:
                return self._patch(feature, start, size)

    def _patch(self, feature: Feature, start: Hex, size: int) -> list[Hex]:
        """It grows from the start, and at last fills its own hollows."""
        patch, fringe = {start: None}, list(AROUND[start])
        while fringe and len(patch) < size:
            place = fringe.pop(self.between(0, len(fringe) * 2 // 3))
            if place not in patch and self._takes(place, feature):
                patch[place] = None
                fringe += [each for each in AROUND[place] if each not in patch]
        return [*patch, *dict.fromkeys(hole for hole in fringe if hole not in patch and fringe.count(hole) > 3)]

    def reserve_what_is_built(self) -> None:
        built = ("pavement", "building")
        self.reserved = {
            at for at, here in self.terrain.items() if here.ground in built or here.crops or here.level < 0
        }

    def finished(self, landscape: Landscape) -> Board:
        self._ease_slopes()
        self._open_the_rim()
        self._build_over_courtyards()
        return Board.of(SHEET_WIDTH, SHEET_HEIGHT, self.terrain, landscape)

    def _ease_slopes(self) -> None:
        """Hills come down to meet what lies low, and a pit comes up to meet level 0."""
        levels = {place: here.level for place, here in self.terrain.items()}
        for place in sorted((place for place in HEXES if levels[place] < 0), key=levels.__getitem__, reverse=True):
            levels[place] = max(levels[place], min(max(levels[each] for each in AROUND[place]), 0) - STEEPEST)
        for level in range(min(levels.values()), max(levels.values())):
            for place in [place for place in HEXES if levels[place] == level]:
                for each in AROUND[place]:
                    levels[each] = min(levels[each], max(level + STEEPEST, 0))
        for place, level in levels.items():
            if level != self.terrain[place].level:
                self.change(place, level=level)

    def _open_the_rim(self) -> None:
        """Clears as few hexes as it takes for wheels to enter by each edge, and reach each open hex of the rim."""
        for edge, (gate, _) in GATES.items():
            dry = [place for place in BLANK.edge(edge) if self.terrain[place].ground != "water"]
            dry.sort(key=lambda place: (not self._is_open(place), distance(gate, place)))
            for place in dry[:WAYS_IN]:
                if not self._is_open(place):
                    self.change(place, ground="clear")
        ends = sorted(place for place in RIM if self._is_open(place))
        came_from, queue = {}, [(0, ends[0], ends[0])]
        while queue:
            cleared, place, before = heappop(queue)
            if place in came_from:
                continue
            came_from[place] = before
            for each in AROUND[place]:
                there = self.terrain[each]
                if each not in came_from and not there.wading and abs(there.level - self.terrain[place].level) <= 1:
                    heappush(queue, (cleared + (not self._is_open(each)), each, place))
        for place in ends:
            while place in came_from:
                if not self._is_open(place):
                    self.change(place, ground="clear", height=0)
                place = came_from.pop(place)

    def _is_open(self, place: Hex) -> bool:
        return self.terrain[place].ground in OPEN or bool(self.terrain[place].road)

    def _build_over_courtyards(self) -> None:
        """No unit can then be set up where it would be walled in."""
        unbuilt = {place for place, here in self.terrain.items() if here.ground != "building"}
        reached = hops_from(["0101"], lambda place: [each for each in AROUND[place] if each in unbuilt])
        for place in unbuilt.difference(reached):
            self.terrain[place] = Terrain(self.terrain[place].level, "building", height=1)
