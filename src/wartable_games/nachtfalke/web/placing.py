"""Finds room on the map for names, forces and prices, so that none covers another or a node."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice, product
from math import hypot
from typing import NamedTuple
from unicodedata import combining, east_asian_width

Spot = tuple[int, int]
Size = tuple[int, int]

CELL = 64  # of the grid that finds what is near
GAP = 3  # between any two things
WORD_GAP = 6  # more at each end of a name, so that two never read as one
NAME_HEIGHT = 20
STEP, REACH = 6, 174  # of the search round a node
USUAL_PLACES = 40  # that are remembered for each node


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Spot:
        return self.x + self.width // 2, self.y + self.height // 2

    def moved(self, by: Spot) -> "Box":
        return Box(self.x + by[0], self.y + by[1], self.width, self.height)

    def touches(self, other: "Box") -> bool:
        return (
            -self.width - GAP < self.x - other.x < other.width + GAP
            and -self.height - GAP < self.y - other.y < other.height + GAP
        )

    def cells(self) -> Iterator[Spot]:
        columns = range(self.x // CELL, (self.x + self.width + GAP) // CELL + 1)
        return product(columns, range(self.y // CELL, (self.y + self.height + GAP) // CELL + 1))


NODE = Box(-26, -29, 52, 58)  # the largest token, about its spot
FLAG = Box(-36, -30, 21, 21)


class Taken:
    """The parts of a map that something covers."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._cells: defaultdict[Spot, list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in box.cells():
            self._cells[cell].append(box)

    def is_free(self, box: Box) -> bool:
        return not any(box.touches(other) for cell in box.cells() for other in self._cells.get(cell, ()))


def name_width(name: str) -> int:
    """Its lettering is fitted to this, whichever font the browser has."""

    def width(letter: str) -> int:
        if east_asian_width(letter) in "WF":
            return 19
        return 5 if letter in "fijlrtI .,'-" else 14 if letter in "mwMW" else 11 if letter.isupper() else 10

    return sum(width(letter) for letter in name if not combining(letter))


@cache
def _round_a_node(size: Size, best: Spot) -> list[Box]:
    """Every place for a box: the nearest to the node first and, of those, the nearest to the `best` centre."""
    width, height = size

    def remoteness(centre: Spot) -> float:
        x, y = centre
        return hypot(max(abs(x) - width / 2, 0), max(abs(y) - height / 2, 0)) + hypot(x - best[0], y - best[1]) / 8

    steps = range(-REACH, REACH + 1, STEP)
    centres = sorted(product(steps, steps), key=remoteness)
    boxes = (Box(x - width // 2, y - height // 2, width, height) for x, y in centres)
    return [box for box in boxes if not box.touches(NODE) and not box.touches(FLAG)]


class Layout:
    """What never moves on a map: its nodes and their names."""

    def __init__(self, spots: dict[str, Spot], size: Size) -> None:
        self.spots, self.size = spots, size
        self.names: dict[str, Box] = {}
        self._taken = Taken(part.moved(spot) for spot in spots.values() for part in (NODE, FLAG))
        self._nearest: dict[tuple[str, Size], list[Box]] = {}
        for name in sorted(spots, key=name_width, reverse=True):
            places = [place.moved(spots[name]) for place in _name_places(name_width(name) + 2 * WORD_GAP)]
            self.names[name] = next(filter(self._fits, places), places[0])
            self._taken.add(self.names[name])

    def _fits(self, box: Box) -> bool:
        on_the_map = 0 <= box.x <= self.size[0] - box.width and 0 <= box.y <= self.size[1] - box.height
        return on_the_map and self._taken.is_free(box)

    def place(self, node: str, size: Size, best: Spot, taken: Taken) -> Box:
        """Take the nearest room beside a node that isn't `taken` yet. Where there is none, things overlap."""
        places, spot = _round_a_node(size, best), self.spots[node]
        if (node, size) not in self._nearest:
            self._nearest[node, size] = list(islice(self._clear(places, spot), USUAL_PLACES))
        rooms = chain(self._nearest[node, size], self._clear(places, spot))
        box = next(filter(taken.is_free, rooms), places[0].moved(spot))
        taken.add(box)
        return box

    def _clear(self, places: list[Box], spot: Spot) -> Iterator[Box]:
        return filter(self._fits, (box.moved(spot) for box in places))


def _name_places(width: int) -> Iterator[Box]:
    """Below a node or else above it, as near to the middle as may be; then beside it."""
    below, above = NODE.y + NODE.height + GAP, FLAG.y - GAP - NAME_HEIGHT
    shifts = sorted(range(-(width // 2), width // 2, STEP), key=abs)
    stacked = ((shift - width // 2, y) for shift in (0, *shifts) for y in (below, above))
    beside = product((NODE.x + NODE.width + GAP, FLAG.x - GAP - width), (-10, 0, -20, 10))
    return (Box(x, y, width, NAME_HEIGHT) for x, y in chain(stacked, beside))


@lru_cache(maxsize=32)
def layout_of(spots: tuple[tuple[str, Spot], ...], size: Size) -> Layout:
    return Layout(dict(spots), size)
