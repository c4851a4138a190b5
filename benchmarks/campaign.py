"""How large a campaign's file is, and how fast it answers: 6 players of 24 units, with 5,000 orders in the journal.

python benchmarks/campaign.py [--size]
"""

import platform
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time
from typing import Any

import httpx
from serving import server

import wartable
from wartable.referee.referee import Referee
from wartable.registry import rule_set

ORDERS, UNITS, SAMPLES = 5_000, 24, 200
SEATS = ("Red", "Blue", "Gold", "Green", "Violet", "Sky")
TABS = ("map", "forces", "shop", "battles", "diplomacy", "standings", "standings?ledger=Red", "log")


def missing_units(state: Any, seat: str) -> list[dict[str, Any]]:
    fit = [unit for unit in state.force(seat) if unit.can_fight]
    node = next((name for name, node in state.nodes.items() if node.owner == seat), "Nifleheim")
    return [{"type": "add_unit", "owner": seat, "node": node, "kind": "mech", "tons": 50}] * (UNITS - len(fit))


def missing_ships(state: Any, seat: str) -> list[dict[str, Any]]:
    return [{"type": "add_ship", "owner": seat, "ship_class": "Dart", "skill": 4}] * (UNITS - len(state.ready(seat)))


# By game: the phase that begins each round, and the orders that top a force up.
CAMPAIGNS = {"nachtfalke": ("movement", missing_units), "silentdeath": ("attendance", missing_ships)}


def build(game: str, path: Path, rng: random.Random) -> list[float]:
    """Random play, with the forces topped up every round. Returns each order's processor time, in memory."""
    rules, (first_phase, missing) = rule_set(game), CAMPAIGNS[game]
    referee = Referee.start(rules, {"players": [{"name": seat} for seat in SEATS]}, seed=1)
    times: list[float] = []
    phase = None

    def submit(seat: str, order: dict[str, Any]) -> None:
        start = process_time()
        referee.submit(seat, order, key=str(len(times)))
        times.append((process_time() - start) * 1000)

    while len(times) < ORDERS:
        state = referee.seat_view(None).state
        before, phase = phase, state.phase.value
        if phase == first_phase != before:
            for order in (order for seat in rules.playing(state) for order in missing(state, seat)):
                submit("organiser", order)
        seat = rng.choice(referee.seat_view(None).waiting)
        choice = rules.any_choice(referee.seat_view(seat).state, seat, rng.random)
        assert choice, "whoever is waited for has a choice"
        submit(seat, choice.as_dict())
    referee.save_as(path).close()
    return times


def sizes() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for game in CAMPAIGNS:
            times = build(game, path := Path(folder) / game, random.Random(1))
            report(f"{game}: {path.stat().st_size / 1e6:.1f} MB; an order", times)


@contextmanager
def client(folder: Path) -> Iterator[httpx.Client]:
    with (
        server(folder) as (_, origin),
        httpx.Client(timeout=60, base_url=origin, follow_redirects=True, trust_env=False) as http,
    ):
        yield http


def timed(action: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = perf_counter()
    done = action(*arguments, **keywords)
    elapsed = perf_counter() - start
    if isinstance(done, httpx.Response):
        done.raise_for_status()
    return elapsed * 1000


def report(what: str, times: list[float]) -> None:
    print(f"{what:36} median {median(times):6.1f} ms   95th percentile {quantiles(times, n=20)[-1]:6.1f} ms")


def main() -> None:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory(dir=".") as folder:  # a real disk, which the system's own may not be
        path = Path(folder) / "large.wartable"
        build("nachtfalke", path, rng)
        referee = Referee.open(path)
        tokens, state = referee.tokens(), referee.seat_view(None).state
        print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
        print(f"{referee.journal.seq} orders, {len(state.units)} units, {path.stat().st_size / 1e6:.1f} MB\n")
        report(
            "open the game and read a view", [timed(lambda: wartable.load(path).view("Red")) for _ in range(SAMPLES)]
        )
        with client(Path(folder)) as http:
            largest = max(state.seats, key=lambda seat: len(state.units_of(seat)))
            home = f"/games/large/{state.seats.index(largest) + 1}/"
            http.get(f"/join/large/{tokens[largest]}")
            for tab in (*TABS, f"map?unit={state.units_of(largest)[0].id}"):
                report(f"page: {tab}", [timed(http.get, home + tab) for _ in range(SAMPLES)])
            orders, pages = [], []
            for number in range(2 * SAMPLES):
                seat = rng.choice(referee.seat_view(None).waiting)
                sent = {"order": rng.choice(referee.seat_view(seat).choices).as_dict(), "key": str(number)}
                headers = {"Authorization": f"Bearer {tokens[seat]}"}
                orders.append(timed(http.post, "/api/games/large/orders", json=sent, headers=headers))
                pages.append(timed(http.get, home + rng.choice(TABS)))
            report("page: any, just after an order", pages)
            report("order acknowledged", orders)
        referee.close()
    calc = [sys.executable, "-m", "wartable", "calc", "nachtfalke", "salvage", "tons=85", "damage=destroyed"]
    report("wartable calc", [timed(subprocess.run, calc, check=True, capture_output=True) for _ in range(40)])


if __name__ == "__main__":
    sizes() if "--size" in sys.argv else main()
