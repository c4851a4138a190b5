"""How long `search` takes over a decision, in every game that has it.

python benchmarks/decisions.py [GAME ...] [--games N]

It plays each demo against `heuristic`, changing seats from game to game. Times are processor time. Many decisions
are taken without trials, so the slowest is given too.
"""

import argparse
import platform
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Any

from wartable import registry
from wartable.bots.bot import Bot, Choices, Decision
from wartable.lab.plan import Request


def decision_times(game: str, games: int) -> list[float]:
    """In milliseconds."""
    plan = Request(game, registry.rule_set(game).shipped_setup("demo"), games, "search,heuristic", seed=1).plan()
    (trial,) = plan.trials()
    make_search, times = trial.makers[0], list[float]()

    class Timed(Bot[Any]):
        def __init__(self, chance: Random) -> None:
            self.search = make_search(chance)

        def decide(self, view: Any, choices: Choices[Any]) -> Decision[Any]:
            start = process_time()
            decision = self.search.decide(view, choices)
            times.append((process_time() - start) * 1000)
            return decision

    trial.makers[0] = Timed
    for outcome in map(trial.play, plan.seeds):
        assert outcome.finished, f"{game}, seed {outcome.seed}: {outcome.reason}"
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="How long `search` takes over a decision.")
    searched = [game for game in registry.game_ids() if "search" in registry.playbook(game).bots]
    parser.add_argument("ids", nargs="*", metavar="GAME", default=searched)
    parser.add_argument("--games", type=int, default=6, help="of each demo")
    asked = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'':12} {'decisions':>9} {'median ms':>10} {'95% ms':>8} {'most ms':>8}")
    for game in asked.ids:
        times = decision_times(game, asked.games)
        high = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{game:12} {len(times):9,} {median(times):10.1f} {high:8.1f} {max(times):8.1f}", flush=True)


if __name__ == "__main__":
    main()
