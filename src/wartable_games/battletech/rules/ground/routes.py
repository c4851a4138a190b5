"""Everywhere that a unit can walk, run or jump to. Bots and random play spend much of their time here."""

from collections.abc import Mapping
from functools import cache, lru_cache

from msgspec import Struct

from wartable.hexes.arcs import toward
from wartable.hexes.grid import FACINGS, Hex, distance, neighbours, rectangle, turned
from wartable_games.battletech.rules.ground import paths
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.ground.terrain_costs import is_paved, level_in, why_barred
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Moved, Mover

Position = tuple[Hex, int]  # and facing
_Exit = tuple[int, int, Hex, str, bool, bool, bool, bool]

TOO_DEEP_TO_JUMP = 2
TURNS_BY = ("", "R", "RR", "RRR", "LL", "L")


class Route(Struct, frozen=True, gc=False):
    """The figures of the `Path` that its steps make."""

    mp: int
    hexes: int
    steps: str  # a jump has none
    rolls: int = 0
    backing: bool = False  # into its last hex


@lru_cache(maxsize=128)
def reachable(
    tables: Tables,
    board: Board,
    start: Hex,
    facing: int,
    mp: int,
    how: Moved = "walked",
    mover: Mover = "biped",
    blocked: frozenset[Hex] = frozenset(),
    ace: bool = False,
) -> Mapping[Position, Route]:
    """The cheapest route to each position; of equals, that with fewer rolls, and then that with more hexes.

    No route enters a `blocked` hex, though a jump may pass over one.
    """
    if how == "jumped":
        jumps = landings(board, start, mp, mover)
        return {(end, way): jump for end, jump in jumps.items() if end not in blocked for way in FACINGS}
    if mp <= 0 or how == "still":
        return {(start, facing): Route(0, 0, "")}
    exits = _exits(tables, board, mover, how == "ran", ace)
    first = exits.numbers[start] + facing
    found = _search(exits, first, mp, blocked)
    if mover in paths.GAIN_ON_PAVEMENT and is_paved(board[start]):
        found = _search(exits, first, mp + paths.PAVEMENT_BONUS, blocked, paved_only=True) | found
    positions = exits.positions
    routes = {positions[number]: route for number, route in found.items()}
    ahead = paths.follow(tables, board, start, facing, "F", how, mover, blocked)
    if isinstance(ahead, paths.Path) and ahead.is_minimum:
        routes.setdefault((ahead.end, facing), Route(ahead.mp, 1, "F", len(ahead.rolls)))
    return _facing_any_way(routes) if mover == "battle_armor" else routes


@cache
def _numbering(width: int, height: int) -> tuple[list[Position], dict[Hex, int]]:
    hexes = rectangle(width, height)
    return [(place, way) for place in hexes for way in FACINGS], {place: 6 * at for at, place in enumerate(hexes)}


class _Exits(dict[int, list[_Exit]]):
    """The steps from each numbered position, cheapest first, worked out when they are first wanted."""

    def __init__(self, tables: Tables, board: Board, mover: Mover, running: bool, ace: bool) -> None:
        self.tables, self.terrain, self.mover, self.running, self.ace = tables, board.terrain, mover, running, ace
        self.positions, self.numbers = _numbering(board.width, board.height)
        letters = "FB" + (paths.SHIFTS if paths.can_shift(mover, ace=ace) else "")
        self.tries = [(0, letter) for letter in letters if not (running and letter in paths.BACKWARD)]
        self.turns = paths.TURNS
        if not paths.turn_mp(mover):  # a turn is then part of the step that follows it
            self.tries, self.turns = [(turn, "F") for turn in FACINGS], {}

    def __missing__(self, number: int) -> list[_Exit]:
        (place, facing), terrain = self.positions[number], self.terrain
        exits = [
            (paths.TURN_MP, number - facing + (facing + turn) % 6, "", letter, False, False, False, True)
            for letter, turn in self.turns.items()
        ]
        for turn, letter in self.tries:
            way = (facing + turn) % 6
            end = neighbours(place)[(way + paths.HEADINGS[letter]) % 6]
            step = paths.step(
                self.tables, terrain[place], terrain.get(end), way, letter, self.mover, self.running, self.ace
            )
            if isinstance(step, paths.Step):
                flags = letter in paths.BACKWARD, bool(step.peril), bool(step.swerve), step.paved
                exits.append((step.mp, self.numbers[end] + way, end, TURNS_BY[turn] + letter, *flags))
        self[number] = sorted(exits)
        return self[number]


_exits = lru_cache(maxsize=32)(_Exits)


def _search(exits: _Exits, first: int, mp: int, blocked: frozenset[Hex], paved_only: bool = False) -> dict[int, Route]:
    """Dijkstra's search, with a queue for each number of MP."""
    best = {first: Route(0, 0, "")}
    queues: list[list[int]] = [[first], *([] for _ in range(mp))]
    for spent in range(mp):
        for number in queues[spent]:
            route = best[number]
            if route.mp != spent:
                continue
            steps, hexes, rolls, backing = route.steps, route.hexes, route.rolls, route.backing
            for cost, to, entered, letters, backward, peril, swerve, paved in exits[number]:
                if (total := spent + cost) > mp:
                    break
                known = best.get(to)
                if (known and known.mp < total) or entered in blocked or (paved_only and not paved):
                    continue
                if entered:
                    risks = rolls + peril + (swerve and hexes > 0 and steps[-1] in paths.TURNS)
                    new = Route(total, hexes + 1 if backward is backing else 1, steps + letters, risks, backward)
                else:
                    new = Route(total, hexes, steps + letters, rolls, backing)
                if not known or total < known.mp:
                    best[to] = new
                    queues[total].append(to)
                elif (new.rolls, known.hexes) < (known.rolls, new.hexes):
                    best[to] = new
    return best


def _facing_any_way(routes: dict[Position, Route]) -> dict[Position, Route]:
    dearest_first = sorted(routes.items(), key=lambda each: (-each[1].mp, each[1].hexes))
    cheapest = {place: (facing, route) for (place, facing), route in dearest_first}
    return {
        (place, turned(facing, turn)): Route(route.mp, route.hexes, route.steps + letters)
        for place, (facing, route) in cheapest.items()
        for turn, letters in enumerate(TURNS_BY)
    }


@lru_cache(maxsize=128)
def landings(board: Board, start: Hex, mp: int, mover: Mover = "biped") -> Mapping[Hex, Route]:
    """A jump takes any shortest line of hexes, none of them more levels above its start than it has MP."""
    terrain = board.terrain
    ceiling = _ceiling(terrain[start], mp, mover)
    found, ring = {}, [start]
    for hexes in range(1, mp + 1):
        beyond = dict.fromkeys(place for inner in ring for place in neighbours(inner) if place in terrain)
        ring = [place for place in beyond if distance(start, place) == hexes and _clears(terrain[place], ceiling)]
        for place in ring:
            if not why_barred(terrain[place], mover):
                found[place] = Route(hexes, hexes, "", bool(paths.peril_of(terrain[place], mover, rubble=False)))
    return found


def can_land(board: Board, start: Hex, end: Hex, mp: int, mover: Mover = "biped") -> bool:
    """Whether `end` is among the `landings`, without finding them all."""
    terrain, hexes = board.terrain, distance(start, end)
    if not 0 < hexes <= mp or why_barred(terrain[end], mover):
        return False
    ceiling, untried, tried = _ceiling(terrain[start], mp, mover), [(end, hexes)], set()
    if ceiling is not None and ceiling >= board.highest:
        return True
    while untried:
        place, hexes = untried.pop()
        if place in terrain and place not in tried and _clears(terrain[place], ceiling):
            if hexes == 1:
                return True
            tried.add(place)
            untried += [(nearer, hexes - 1) for nearer in toward(place, start)]
    return False


def _ceiling(start: Terrain, mp: int, mover: Mover) -> int | None:
    """None where it can't take off."""
    return None if start.wading >= TOO_DEEP_TO_JUMP and mover != "hover" else level_in(start, mover) + mp


def _clears(terrain: Terrain, ceiling: int | None) -> bool:
    return ceiling is not None and terrain.surface + terrain.height <= ceiling
