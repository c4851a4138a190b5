"""The lab's games a minute with `heuristic`, and its peak memory at N games and at ten times as many.

python benchmarks/lab.py [GAME ...] [--seconds S]

Each run is `wartable sim` on the demo, in one new process. N is as many games as take about S seconds. It needs Unix.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
from math import ceil
from typing import NamedTuple

from wartable import registry

BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024  # of ru_maxrss


class Measured(NamedTuple):
    games_a_minute: float
    peak_mb: float


def sim(game: str, games: int) -> Measured:
    asked = ["sim", game, "--bots", "heuristic", "--games", str(games), "--json"]
    with subprocess.Popen([sys.executable, "-m", "wartable", *asked], stdout=subprocess.PIPE) as process:
        assert process.stdout
        found = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    assert not found["troubles"], found["troubles"]
    return Measured(60 * games / found["seconds"], peak * BYTES_A_UNIT / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description="The lab's games a minute, and its peak memory.")
    parser.add_argument("games", nargs="*", metavar="GAME", default=registry.game_ids())
    parser.add_argument("--seconds", type=float, default=3, help="of the shorter run")
    asked = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'':12} {'games/min':>10} {'N':>6} {'MB at N':>8} {'at 10 N':>8}")
    for game in asked.games:
        games = ceil(sim(game, 2).games_a_minute / 60 * asked.seconds)
        few, many = sim(game, games), sim(game, 10 * games)
        print(f"{game:12} {many.games_a_minute:10,.0f} {games:6,} {few.peak_mb:8.1f} {many.peak_mb:8.1f}", flush=True)


if __name__ == "__main__":
    main()
