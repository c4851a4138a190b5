"""How fast X-Wing TCS lists the choices for a unit, among 20 units and 15 pieces of terrain.

python benchmarks/choices.py [GAMES]

Seeded random games are played on a crowded table. Each position in which all 20 units are still on the table is
timed once, as play reaches it, so nothing has been worked out for it before. Times are the thread's processor time.
"""

import platform
import sys
from collections import defaultdict
from math import cos, sin, tau
from random import Random
from statistics import median, quantiles
from time import thread_time
from typing import Any

from wartable.engine.dice import SeededRoller
from wartable.engine.parsing import parse
from wartable.engine.table import Table
from wartable_games.tcs.rules import RULES
from wartable_games.tcs.rules.state import Battle, Phase

UNITS = 20
FORCES = {
    "Red": ["X-Wing"] * 2 + ["U-Wing", "Scout Walker"] + ["Rebel Soldier Squad"] * 6,
    "Blue": ["TIE Fighter"] * 3 + ["Scout Walker"] + ["Stormtrooper Squad"] * 6,
}


def terrain(rng: Random) -> list[dict[str, Any]]:
    """Fifteen hexagons, 3 to 5 inches across, in three loose rows between the deployment zones."""
    pieces = []
    for number in range(15):
        x, y = 6 + 9 * (number % 5) + rng.uniform(-2, 2), 10 + 8 * (number // 5) + rng.uniform(-1, 1)
        radii = [rng.uniform(1.5, 2.5) for _ in range(6)]
        points = [(x + r * cos(tau * n / 6), y + r * sin(tau * n / 6)) for n, r in enumerate(radii)]
        pieces.append({"kind": "woods" if number % 2 else "blocking", "points": points})
    return pieces


def decision(state: Battle) -> str | None:
    if state.shot or state.phase is Phase.DEPLOYMENT:
        return None
    if state.acting:
        return state.step
    return {Phase.PLANNING: "dial", Phase.GROUND: "move", Phase.AERIAL: None}.get(state.phase, "attack")


def play(seed: int, times: dict[str, list[float]]) -> None:
    rng, roller = Random(seed), SeededRoller(seed)
    setup = {
        "table": {"name": "Crowded", "width": 48, "height": 36, "pieces": terrain(rng)},
        "forces": [{"seat": seat, "units": [{"profile": each} for each in force]} for seat, force in FORCES.items()],
    }
    state = RULES.set_up(parse(setup, RULES.setup_type, "The setup", ""))
    RULES.advance(state, Table(roller))
    while not state.result and all(unit.status != "removed" for unit in state.units.values()):
        seat = RULES.waiting(state)[0]
        start = thread_time()
        choices = list(RULES.choices(state, seat))
        seconds = thread_time() - start
        if kind := decision(state):
            times[kind].append(seconds * 1000)
        RULES.play(state, seat, rng.choice(choices), Table(roller))


def main(games: int) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for seed in range(games):
        play(seed, times)
    print(f"Python {platform.python_version()} on {platform.machine()}, {games} games of {UNITS} units")
    print(f"{'decision':<10}{'positions':>10}{'median ms':>11}{'95% ms':>9}")
    for kind, taken in sorted(times.items()):
        print(f"{kind:<10}{len(taken):>10}{median(taken):>11.2f}{quantiles(taken, n=20)[-1]:>9.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
