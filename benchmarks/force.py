"""How fast the exact search finds a legal Silent Death force among 60 ships, or shows that there is none.

python benchmarks/force.py

Each row is 200 fleets, searched once each. The work grows with the ships and with the largest legal total, and not
with the number of sets, so the worst fleets are those of the dearest ships that a catalogue allows.
"""

import platform
import random
from collections.abc import Callable
from functools import partial
from statistics import median, quantiles
from time import perf_counter

import msgspec

import wartable
from wartable_games.silentdeath.rules.limits import Limits, Operation, find_force, limits
from wartable_games.silentdeath.rules.operations import suggest
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.tables import TABLES

SHIPS, SAMPLES = 60, 200
DEAREST = 10_000 + 32 * 10  # a class's highest price, with a pilot and 30 gunners at skill 10

Search = Callable[[], object]


def fleet(rng: random.Random, least: int, most: int, operation: Operation) -> Search:
    values = [rng.randint(least, most) for _ in range(SHIPS)]
    return partial(find_force, values, limits(TABLES, sum(values), operation))


def one_giant(rng: random.Random) -> Search:
    """The small ships together fall short of the floor, and the giant is over the ceiling."""
    values = [*(rng.randint(16, 30) for _ in range(SHIPS - 1)), DEAREST]
    return partial(find_force, values, limits(TABLES, sum(values), Operation.DEFENSIVE))


def odd_total(rng: random.Random) -> Search:
    """Harder than any real limits: even ships, and one odd total to meet, so that no bound cuts a search short."""
    values = [2 * rng.randint(DEAREST // 4, DEAREST // 2) for _ in range(SHIPS)]
    total = limits(TABLES, sum(values), Operation.OFFENSIVE).most // 2 * 2 + 1
    return partial(find_force, values, Limits(total, total, 1, 2))


def real_state(rng: random.Random) -> Campaign:
    """Red has 60 ships of the sample catalogue, and is to choose an Offensive force."""
    game = wartable.new("silentdeath", {"players": [{"name": "Red"}, {"name": "Blue"}]}, seed=1)
    while game.view()["phase"] != "attendance":
        game.submit(game.waiting[0], game.choices(game.waiting[0])[0])
    view = game.view()
    for _ in range(SHIPS - sum(ship["owner"] == "Red" for ship in view["ships"].values())):
        ship = {"owner": "Red", "ship_class": rng.choice(list(view["classes"])), "skill": rng.randint(1, 10)}
        game.submit("organiser", {"type": "add_ship", **ship})
    game.submit("organiser", {"type": "call_session", "present": game.seats})
    for seat in game.seats:
        game.submit(seat, {"type": "choose_operation", "operation": "offensive"})
    return msgspec.convert(game.view("Red"), Campaign)


def main() -> None:
    rng = random.Random(1)
    state = real_state(rng)
    cases: dict[str, Callable[[], Search]] = {
        "16-300 TPV, Defensive": lambda: fleet(rng, 16, 300, Operation.DEFENSIVE),
        "16-300 TPV, Offensive": lambda: fleet(rng, 16, 300, Operation.OFFENSIVE),
        "9,000-10,320 TPV, Offensive": lambda: fleet(rng, 9_000, DEAREST, Operation.OFFENSIVE),
        "one giant, no legal force": lambda: one_giant(rng),
        "even ships, odd total, no legal force": lambda: odd_total(rng),
        "suggest, in a campaign": lambda: partial(suggest, state, "Red", rng.randint(1, state.fleet_value("Red"))),
    }
    print(f"Python {platform.python_version()} on {platform.machine()}, {SHIPS} ships")
    print(f"{'':40}{'found':>6}{'median ms':>11}{'95% ms':>9}")
    for name, case in cases.items():
        times, found = [], 0
        for search in (case() for _ in range(SAMPLES)):
            start = perf_counter()
            found += bool(search())
            times.append((perf_counter() - start) * 1000)
        print(f"{name:40}{found:6}{median(times):11.3f}{quantiles(times, n=20)[-1]:9.3f}")


if __name__ == "__main__":
    main()
