"""The text of MegaMek's .board files: a `size` line, then a `hex` line for each hex, row by row."""

import re
from collections import defaultdict

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.engine.words import quoted, spaced
from wartable.hexes.grid import LONGEST_SIDE, Hex, neighbours, rectangle
from wartable_games.battletech.rules.ground.boards import MOST_LEVELS, WOODS_HEIGHT, Board, Ground, Terrain

RULE = "battletech.board_files"
MAX_CHARACTERS = 2_000_000
MOST_FEATURES = 40  # in a hex

BUILDINGS = {"building": "bldg_elev", "fuel_tank": "fuel_tank_elev"}  # and what gives the height of each
GROUNDS = (*BUILDINGS, "water", "woods", "jungle", "rubble", "rough", "pavement")  # a hex is the first that it has
ULTRA = {"woods": 3, "jungle": 3, "rough": 2, "rubble": 6}
_PLAIN: dict[str, Ground] = {"rubble": "rubble", "rough": "rough", "pavement": "pavement"}
_REMARKS = ("option", "background", "description", "note", "tag")
_NO_TERRAIN = re.compile(r"(bldg|bridge|fuel_tank|incline)_\w+|\w*fluff|road|bridge|foliage_elev|metal_deposit")
_WORD = re.compile(r'"[^"]*"?|#.*|[^\s"#]+')
_FEATURE = re.compile(r"([a-z_]{1,40}):(-?[0-9]{1,9}|\*)(?::(-?[0-9]{1,9}))?")

_Features = dict[str, tuple[int, int | None]]  # by name, its level and any exits


class BoardFile(Struct, frozen=True):
    board: Board
    unplayed: dict[str, list[Hex]]  # terrain that is left out, or played as something else, and where it is


class _Wrong(Exception):
    """The cause, without the place."""


def parse_board(text: str, name: str) -> BoardFile:
    if len(text) > MAX_CHARACTERS:
        raise Malformed(f"{name} is longer than the limit of {MAX_CHARACTERS:,} characters.", RULE)
    reader, number = _Reader(), 1
    try:
        for at, line in enumerate(re.split(r"\r*\n|\r", text.lstrip("\ufeff")), 1):
            if words := [word for word in _WORD.findall(line) if word[0] != "#"]:
                number = at
                if words[0].lower() == "end":
                    break
                reader.read(words[0].lower(), words[1:])
        return reader.finished()
    except _Wrong as cause:
        raise Malformed(f"{name}, line {number}: {cause}", RULE) from None


def _whole(what: str, text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise _Wrong(f"{what} must be a whole number from {least} to {most}, not {quoted(text)}.")
    return int(text)


def _features(text: str) -> _Features:
    features: _Features = {}
    for part in filter(None, (part.strip().lower() for part in text.split(";"))):
        if not (found := _FEATURE.fullmatch(part)):
            raise _Wrong(f"terrain is written like woods:1 or road:1:9, not {quoted(part)}.")
        features[found[1]] = 1 if found[2] == "*" else int(found[2]), int(found[3]) if found[3] else None
    if len(features) > MOST_FEATURES:
        raise _Wrong(f"a hex has at most {MOST_FEATURES} kinds of terrain.")
    for name in features.keys() & {"water", "bridge_elev", *BUILDINGS.values()}:
        _whole(name, str(features[name][0]), -MOST_LEVELS if name == "bridge_elev" else 0, MOST_LEVELS)
    for name in features.keys() & {"woods", "jungle"}:
        _whole(name, str(features[name][0]), 1, ULTRA[name])
    return features


class _Reader:
    def __init__(self) -> None:
        self.width = self.height = 0
        self.roads_join_pavement = True
        self.hexes: dict[Hex, tuple[int, _Features]] = {}
        self.names: list[str] = []
        self.unplayed: dict[str, list[Hex]] = defaultdict(list)

    def read(self, keyword: str, words: list[str]) -> None:
        if keyword in ("size", "hex") and any(word.count('"') == 1 for word in words):
            raise _Wrong("a quotation mark is never closed.")
        values = [word.strip('"') for word in words]
        if keyword == "size":
            self._size(values)
        elif keyword == "hex":
            self._hex(values)
        elif keyword not in _REMARKS:
            raise _Wrong(f"a line of a .board file begins with size, hex or end, not {quoted(keyword)}.")
        elif [value.lower() for value in values] == ["exit_roads_to_pavement", "false"]:
            self.roads_join_pavement = False

    def _size(self, values: list[str]) -> None:
        if self.width:
            raise _Wrong("the size is given twice.")
        if len(values) != 2:
            raise _Wrong("size takes a width and a height, as in size 16 17.")
        self.width = _whole("the width", values[0], 1, LONGEST_SIDE)
        self.height = _whole("the height", values[1], 1, LONGEST_SIDE)

    def _hex(self, values: list[str]) -> None:
        if not self.width:
            raise _Wrong("a line such as size 16 17 must come before the hexes.")
        if not 2 <= len(values) <= 4:
            raise _Wrong('a hex has a name, a level, terrain and a theme, as in hex 0101 0 "woods:1" "".')
        places = rectangle(self.width, self.height)
        if len(self.hexes) == len(places):
            raise _Wrong(f"a board of {self.width} by {self.height} has only {len(places)} hexes.")
        level = _whole("the level", values[1], -MOST_LEVELS, MOST_LEVELS)
        self.hexes[places[len(self.hexes)]] = level, _features(values[2] if values[2:] else "")
        self.names.append(values[0])

    def finished(self) -> BoardFile:
        if not self.width:
            raise _Wrong("there is no line such as size 16 17, so this is not a .board file.")
        places = rectangle(self.width, self.height)
        if len(self.hexes) < len(places):
            missing = min(set(places).difference(self.names))
            raise _Wrong(f"the board ends after {len(self.hexes)} of its {len(places)} hexes, without {missing}.")
        if sorted(self.names) == sorted(places):  # otherwise they go by their order, as in MegaMek
            self.hexes = dict(zip(self.names, self.hexes.values(), strict=True))
        terrain = {place: self._terrain(place) for place in places}
        return BoardFile(Board.of(self.width, self.height, terrain), dict(self.unplayed))

    def _terrain(self, place: Hex) -> Terrain:
        level, features = self.hexes[place]
        sizes = {name: size for name, (size, _) in features.items()}
        main = next((name for name in GROUNDS if name in sizes), "")
        for label in _unplayed(sizes, main):
            self.unplayed[label].append(place)
        ground, depth, height = _PLAIN.get(main, "clear"), 0, 0
        if main in BUILDINGS:
            ground, height = "building", sizes.get(BUILDINGS[main], 1)
        elif main == "water":
            ground, depth = "water", sizes[main]
        elif main in ("woods", "jungle"):
            ground = "light_woods" if sizes[main] == 1 else "heavy_woods"
        bridge = sizes.get("bridge_elev", 0) if "bridge" in sizes else None
        return Terrain(level, ground, depth, height, self._road(place, features), bridge)

    def _road(self, place: Hex, features: _Features) -> int:
        """One that names no exits joins the roads round it."""
        if not (road := features.get("bridge") or features.get("road")):
            return 0
        if road[1] is not None:
            return road[1] & 0b111111
        joins = {"road", "bridge", "pavement"} if self.roads_join_pavement else {"road", "bridge"}
        around = (self.hexes.get(other, (0, {}))[1] for other in neighbours(place))
        return sum(1 << facing for facing, other in enumerate(around) if joins & other.keys())


def _unplayed(sizes: dict[str, int], main: str) -> list[str]:
    labels = []
    for name, size in sizes.items():
        if name == main and (name == "jungle" or size >= ULTRA.get(name, size + 1)):
            ultra = "ultra " if size >= ULTRA[name] else ""
            played = name if name in _PLAIN else "light woods" if size == 1 else "heavy woods"
            labels.append(f"{ultra}{name} (played as {played})")
        elif name == "foliage_elev" and size != WOODS_HEIGHT:
            labels.append(f"woods of height {size} (played as height {WOODS_HEIGHT})")
        elif name in GROUNDS:
            if name != main and main not in BUILDINGS:
                labels.append(f"{name} in {main}")
        elif not _NO_TERRAIN.fullmatch(name):
            labels.append(spaced(name))
    return labels
