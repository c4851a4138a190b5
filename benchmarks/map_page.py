"""The time and size of BattleTech's pages, with 24 units on four mapsheets.

python benchmarks/map_page.py
"""

import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from campaign import client, report, timed

from wartable.referee.referee import Referee
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.units.stand_ins import shipped_designs

SEATS, A_SIDE, TURNS = ("Red", "Blue"), 12, 4


def setup(rng: random.Random) -> dict[str, object]:
    mechs = [name for name, design in shipped_designs().items() if design.kind == "mech"]
    sides = [{"seats": [seat], "units": [{"design": name} for name in rng.sample(mechs, A_SIDE)]} for seat in SEATS]
    return {"sides": sides, "mapsheets": {"sheets": 4}, "options": {"play": "screen"}}


def main() -> None:
    rng = random.Random(1)
    times, sizes = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.wartable"
        Referee.start(RULES, setup(rng), seed=1).save_as(path).close()
        referee = Referee.open(path)
        tokens = referee.tokens()
        with client(Path(folder)) as http:

            def fetch(kind: str, address: str) -> str:
                answers = []
                times[kind].append(timed(lambda: answers.append(http.get(address).raise_for_status())))
                sizes[kind].append(answers[0].num_bytes_downloaded)
                return answers[0].text

            for token in map(tokens.get, SEATS):
                http.get(f"/join/large/{token}")
            while (view := referee.seat_view(None)).state.turn <= TURNS and not view.state.result:
                seat = view.waiting[0]
                address = f"/games/large/{SEATS.index(seat) + 1}/battle"
                if view.state.phase == "movement":
                    page = fetch("a unit's reach", address)
                    if pickable := re.search(r'data-pickable="(.+?)"', page):
                        fetch("a chosen hex", f"{address}?to={rng.choice(pickable[1].split())}")
                elif view.state.phase == "weapons":
                    fetch("the targets", address)
                orders = [each.as_dict() for each in referee.seat_view(seat).choices]
                order = rng.choice([each for each in orders if each["type"] not in ("pass", "withdraw")] or orders)
                headers = {"Authorization": f"Bearer {tokens[seat]}"}
                http.post("/api/games/large/orders", json={"order": order}, headers=headers).raise_for_status()
            ground = http.get(re.search(r"/scenery/\w+\.svg", page)[0]).num_bytes_downloaded
        referee.close()
    for kind, each in times.items():
        report(f"{kind}: {len(each)}, to {max(sizes[kind]) / 1000:.0f} KB", each)
    print(f"the terrain, fetched once: {ground / 1000:.0f} KB")


if __name__ == "__main__":
    main()
