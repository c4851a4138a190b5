"""Random play of each game's demo, beside Catanatron's.

python benchmarks/speed.py [GAME ...] [--rounds N] [--seconds S] [--jobs]

It needs the `bench` extra. In each round, Catanatron and then every game play whole games for a spell of processor
time, so that a change in the machine's speed falls on all alike. Setting a game up counts for both.
"""

import argparse
import json
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import count
from statistics import median
from time import process_time
from typing import NamedTuple

from catanatron import Color, Game, RandomPlayer

from wartable import registry
from wartable.lab.plan import ORDER_LIMIT
from wartable.lab.trial import Trial

PEER = "catanatron"
JOB_SPELLS = 10  # the length of a run with one job


class Speed(NamedTuple):
    orders: float
    games: float


def catanatron(seed: int) -> int:
    game = Game([RandomPlayer(color) for color in Color], seed=seed)
    game.play()
    return len(game.state.actions)


def demo(game: str) -> Callable[[int], int]:
    """As `wartable sim` plays it: through the gate, and taking the lab's measurements."""
    setup = registry.playbook(game).unattended(registry.rule_set(game).shipped_setup("demo"))
    trial = Trial(game, setup, ["random"], ORDER_LIMIT)

    def play(seed: int) -> int:
        outcome = trial.play(seed)
        assert outcome.finished, f"{game}, seed {seed}: {outcome.reason}"
        return outcome.orders

    return play


def spell(games: Iterator[int], seconds: float) -> Speed:
    """`games` plays a game at each step, and gives the number of its orders."""
    orders, started = [], process_time()
    while (spent := process_time() - started) < seconds:
        orders.append(next(games))
    return Speed(sum(orders) / spent, len(orders) / spent)


def compare(games: list[str], rounds: int, seconds: float) -> None:
    players = {PEER: map(catanatron, count(1))} | {game: map(demo(game), count(1)) for game in games}
    for player in players.values():
        next(player)  # imports, and tables that are read once
    speeds = [{name: spell(player, seconds) for name, player in players.items()} for _ in range(rounds)]
    print(f"{'median':12} {'orders/s':>9} {'games/s':>8} {'multiple':>9} {'(least to most)':>16}")
    for name in players:
        orders, played = map(median, zip(*(each[name] for each in speeds), strict=True))
        multiples = [each[name].orders / each[PEER].orders for each in speeds]
        spread = f"({min(multiples):.2f} to {max(multiples):.2f})"
        print(f"{name:12} {orders:9,.0f} {played:8.1f} {median(multiples):9.2f} {spread:>16}")


def sim_seconds(game: str, games: int, jobs: int) -> float:
    asked = ["sim", game, "--bots", "random", "--games", str(games), "--jobs", str(jobs), "--json"]
    return json.loads(subprocess.check_output([sys.executable, "-m", "wartable", *asked]))["seconds"]


def gain_of_two_jobs(game: str, rounds: int, seconds: float) -> None:
    """By the clock on the wall, so it needs two idle cores."""
    games = round(spell(map(demo(game), count(1)), seconds).games * seconds * JOB_SPELLS)
    gains = [sim_seconds(game, games, jobs=1) / sim_seconds(game, games, jobs=2) for _ in range(rounds)]
    print(
        f"{game}, {games:,} games: two jobs give {median(gains):.2f} times one ({min(gains):.2f} to {max(gains):.2f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Random play of each game's demo, beside Catanatron's.")
    parser.add_argument("games", nargs="*", metavar="GAME", default=registry.game_ids())
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1, help="of each spell")
    parser.add_argument("--jobs", action="store_true", help="also time `wartable sim` with one job and with two")
    asked = parser.parse_args()
    print(f"Python {platform.python_version()}, Catanatron {version(PEER)}, {platform.machine()}")
    compare(asked.games, asked.rounds, asked.seconds)
    for game in asked.games if asked.jobs else ():
        gain_of_two_jobs(game, asked.rounds, asked.seconds)


if __name__ == "__main__":
    main()
