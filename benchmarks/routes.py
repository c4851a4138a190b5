"""How fast BattleTech finds where a unit can go, and what it sees, on four mapsheets.

python benchmarks/routes.py

Each answer is worked out anew, twice: first on a board that has not been used, then with its tables of steps filled.
Times are the thread's processor time.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from time import thread_time

from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.line_of_sight import sight
from wartable_games.battletech.rules.ground.routes import landings, reachable
from wartable_games.battletech.rules.tables import TABLES

CALLS = 500
TERRAIN = {"0": 55, "1": 15, "2": 4, "0l": 11, "0h": 5, "0o": 5, "0w1": 5}  # in a hundred hexes


def microseconds(calls: list[Callable[[], object]]) -> float:
    for cached in (reachable, landings):
        cached.cache_clear()
    began = thread_time()
    for call in calls:
        call()
    return (thread_time() - began) / len(calls) * 1e6


def main() -> None:
    rng = Random(1)
    board = Board(32, 34, " ".join(rng.choices(list(TERRAIN), list(TERRAIN.values()), k=32 * 34)))
    starts = rng.sample(board.hexes, CALLS)
    jobs: dict[str, list[Callable[[], object]]] = {
        f"{how} {mp} MP": [partial(reachable, TABLES, board, start, rng.randrange(6), mp, how) for start in starts]
        for how, mp in (("walked", 4), ("ran", 6), ("ran", 12), ("jumped", 5))
    }
    jobs["line of sight"] = [partial(sight, TABLES, board, start, rng.choice(board.hexes)) for start in starts]
    for name, calls in jobs.items():
        print(f"{name:16}{microseconds(calls):7.0f} µs at first{microseconds(calls):7.0f} µs later")


if __name__ == "__main__":
    main()
