"""How long a player waits for "Resolve it now", four 'Mechs against four: in the library, and through a server.

python benchmarks/resolving.py [BATTLES]
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import httpx
from serving import server

import wartable
from wartable.referee.referee import Referee

NODE, BASES, TONS = "Nifleheim", {"Red": "Eisenwacht", "Blue": "Sturmholm"}, (35, 50, 65, 80)
RESOLVE = {"type": "resolve_now", "node": NODE}


def before_the_battle(seed: int, file: Path) -> wartable.Game:
    """Red has asked already."""
    game = wartable.new("nachtfalke", {"players": [{"name": seat} for seat in BASES]}, seed, file)
    for _ in BASES:
        game.submit(game.waiting[0], {"type": "choose_base", "node": BASES[game.waiting[0]]})
    for seat in BASES:
        for tons in TONS:
            unit = {"owner": seat, "node": NODE, "kind": "mech", "tons": tons, "rating": "regular"}
            game.submit("organiser", {"type": "add_unit", **unit})
    game.submit("organiser", {"type": "correct_phase", "turn": 1, "phase": "combat"})
    game.submit("Blue", {"type": "choose_edge", "node": NODE, "edge": "west"})
    game.submit("Red", RESOLVE)
    return game


def in_the_library(seed: int, folder: Path) -> tuple[float, int]:
    with before_the_battle(seed, folder / f"{seed}.wartable") as game:
        began, seq = perf_counter(), game.seq
        orders = game.submit("Blue", RESOLVE) - seq
        return perf_counter() - began, orders


def in_the_server(seed: int, folder: Path, origin: str) -> tuple[float, int]:
    before_the_battle(seed, file := folder / f"{seed}.wartable").close()
    referee = Referee.open(file)
    headers = {"Authorization": f"Bearer {referee.tokens()['Blue']}"}
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as http:
        began, seq = perf_counter(), referee.seq
        http.post(f"{origin}/api/games/{seed}/orders", json={"order": RESOLVE}).raise_for_status()
    while not referee.seat_view(None).state.battles[NODE].filing:
        sleep(0.05)
    return perf_counter() - began, referee.seq - seq


def show(where: str, measured: list[tuple[float, int]]) -> None:
    seconds, orders = zip(*measured, strict=True)
    print(f"{where}: median {median(seconds):.1f} s, longest {max(seconds):.1f} s; median {median(orders):.0f} orders")


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 10)
    with tempfile.TemporaryDirectory() as own, tempfile.TemporaryDirectory() as served:
        show("Library", [in_the_library(seed, Path(own)) for seed in seeds])
        with server(Path(served)) as (_, origin):
            show("Server", [in_the_server(seed, Path(served), origin) for seed in seeds])
