"""How far each hex is from a goal, by the route that a unit would have to take."""

from functools import lru_cache
from heapq import heappop, heappush
from threading import Lock

from wartable.hexes.grid import Hex, neighbours, opposite
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.terrain_costs import entry_cost
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Mover

BARRIER = 25  # for a step that can't be taken, so that a goal out of reach is still approached
JUMPED = 2  # the most that a step counts for a unit that can jump it


@lru_cache(maxsize=32)
def _steps_into(tables: Tables, board: Board, mover: Mover, jumps: bool) -> dict[Hex, list[tuple[Hex, int]]]:
    def cost(start: Hex, end: Hex, direction: int) -> int:
        mp = entry_cost(tables, board[start], board[end], direction, mover)
        return min(BARRIER if isinstance(mp, str) else mp, JUMPED if jumps else BARRIER)

    return {
        end: [(start, cost(start, end, opposite(side))) for side, start in enumerate(neighbours(end)) if start in board]
        for end in board.hexes
    }


class Distances(dict[Hex, int]):
    """The MP from a hex to the nearest goal, without turns. Dijkstra's search, taken only as far as it is asked."""

    def __init__(self, tables: Tables, board: Board, goals: tuple[Hex, ...], mover: Mover, jumps: bool) -> None:
        self._steps, self._queue = _steps_into(tables, board, mover, jumps), sorted((0, goal) for goal in goals)
        self._searching = Lock()  # games in other threads may be on the same board

    def __missing__(self, wanted: Hex) -> int:
        steps, queue = self._steps, self._queue
        with self._searching:
            while wanted not in self:
                mp, end = heappop(queue)
                if end not in self:
                    self[end] = mp
                    for start, cost in steps[end]:
                        if start not in self:
                            heappush(queue, (mp + (cost if mp else 1), start))  # beside a goal is nearly enough
        return self[wanted]

    def onward(self, start: Hex) -> int:
        """The facing in which it goes on."""
        return min([(self[at], facing) for facing, at in enumerate(neighbours(start)) if at in self._steps])[1]


distances_to = lru_cache(maxsize=128)(Distances)
