"""How far each hex is from a goal, by the way that a unit would have to go."""

from functools import lru_cache
from heapq import heappop, heappush

from wartable.hexes.grid import Hex, neighbours, opposite
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.terrain_costs import entry_cost
from wartable_games.battletech.rules.terms import Mover

BARRIER = 25  # for a step that can't be taken, so that a goal out of reach is still approached
JUMPED = 2  # the most that a step counts for a unit that can jump it


@lru_cache(maxsize=32)
def _steps_into(board: Board, mover: Mover, jumps: bool) -> dict[Hex, list[tuple[Hex, int]]]:
    def cost(start: Hex, end: Hex, direction: int) -> int:
        mp = entry_cost(board[start], board[end], direction, mover)
        return min(BARRIER if isinstance(mp, str) else mp, JUMPED if jumps else BARRIER)

    return {
        end: [(start, cost(start, end, opposite(way))) for way, start in enumerate(neighbours(end)) if start in board]
        for end in board.hexes
    }


@lru_cache(maxsize=128)
def mp_to(board: Board, goals: tuple[Hex, ...], mover: Mover, jumps: bool) -> dict[Hex, int]:
    """From every hex to the nearest goal, without turns. Dijkstra's search."""
    steps, found = _steps_into(board, mover, jumps), dict[Hex, int]()
    queue = sorted((0, goal) for goal in goals)
    while queue:
        mp, end = heappop(queue)
        if end not in found:
            found[end] = mp
            for start, cost in steps[end]:
                if start not in found:
                    heappush(queue, (mp + (cost if mp else 1), start))  # to be beside a goal is nearly enough
    return found


def onward(mp: dict[Hex, int], start: Hex) -> int:
    """The facing in which the way goes on."""
    return min((mp[at], way) for way, at in enumerate(neighbours(start)) if at in mp)[1]
