"""How fast a large campaign answers: 6 players of 24 units, with 5,000 orders in the journal.

python benchmarks/campaign.py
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
from time import perf_counter

import httpx
from serving import server

import wartable
from wartable.referee.referee import Referee

ORDERS, UNITS, SAMPLES = 5_000, 24, 200
SEATS = ("Red", "Blue", "Gold", "Green", "Violet", "Sky")
TABS = ("map", "forces", "shop", "battles", "diplomacy", "standings", "standings?ledger=Red", "log")


def refill(game: wartable.Game) -> None:
    view = game.view()
    for seat in SEATS:
        fit = [unit for unit in view["units"].values() if unit["owner"] == seat and unit["pilot"]]
        fit = [unit for unit in fit if unit["damage"] != "destroyed"]
        for _ in range(UNITS - len(fit)):
            node = next((name for name, node in view["nodes"].items() if node["owner"] == seat), "Nifleheim")
            game.submit("organiser", {"type": "add_unit", "owner": seat, "node": node, "kind": "mech", "tons": 50})


def build(path: Path, rng: random.Random) -> None:
    """Random play, with the forces topped up every turn. It stops at the start of a movement phase."""
    with wartable.new("nachtfalke", {"players": [{"name": seat} for seat in SEATS]}, seed=1, path=path) as game:
        turn = 0
        while True:
            view = game.view()
            if view["phase"] == "movement" and view["turn"] > turn:
                turn = view["turn"]
                refill(game)
                if game.seq >= ORDERS:
                    return
            seat = rng.choice(game.waiting)
            game.submit(seat, rng.choice(game.choices(seat)))


@contextmanager
def client(folder: Path) -> Iterator[httpx.Client]:
    with server(folder) as (_, origin), httpx.Client(base_url=origin, follow_redirects=True, trust_env=False) as http:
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
        build(path, rng)
        referee = Referee.open(path)
        tokens, state = referee.tokens(), referee.seat_view(None).state
        print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
        print(f"{referee.journal.seq} orders, {len(state.units)} units, {path.stat().st_size / 1e6:.0f} MB\n")
        report(
            "open the game and read a view", [timed(lambda: wartable.load(path).view("Red")) for _ in range(SAMPLES)]
        )
        with client(Path(folder)) as http:
            http.get(f"/join/large/{tokens['Red']}")
            for tab in (*TABS, f"map?unit={state.force('Red')[0].id}"):
                report(f"page: {tab}", [timed(http.get, f"/games/large/1/{tab}") for _ in range(SAMPLES)])
            orders, pages = [], []
            for number in range(2 * SAMPLES):
                seat = rng.choice(referee.seat_view(None).waiting)
                sent = {"order": rng.choice(referee.seat_view(seat).choices).as_dict(), "key": str(number)}
                headers = {"Authorization": f"Bearer {tokens[seat]}"}
                orders.append(timed(http.post, "/api/games/large/orders", json=sent, headers=headers))
                pages.append(timed(http.get, f"/games/large/1/{rng.choice(TABS)}"))
            report("page: any, just after an order", pages)
            report("order acknowledged", orders)
        referee.close()
    calc = [sys.executable, "-m", "wartable", "calc", "nachtfalke", "salvage", "tons=85", "damage=destroyed"]
    report("wartable calc", [timed(subprocess.run, calc, check=True, capture_output=True) for _ in range(40)])


if __name__ == "__main__":
    main()
