"""How long a BattleTech bot thinks, by default `heuristic`.

python benchmarks/battletech_bot.py [BATTLES [BOT]]

It plays both sides of seeded battles, each on its own mapsheets: twelve a side with every
kind of unit, and then the demo's four against four. Times are the process's processor time.
"""

import platform
import sys
from collections import defaultdict
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Any, get_args

import wartable
from wartable.bots.bot import Choices
from wartable.engine.parsing import parse
from wartable.engine.state import seen_by
from wartable.lab.match import begin
from wartable_games.battletech.bots import PLAYBOOK
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.terms import Ability
from wartable_games.battletech.rules.units.stand_ins import shipped_designs

SITES = ("open_country", "small_city", "river_crossing", "mountain_pass", "base")
COMPANY = ["mech"] * 7 + ["vehicle"] * 2 + ["vtol", "battle_armor", "protomech"]


def ground(seed: int) -> dict[str, Any]:
    return {"site": SITES[seed % len(SITES)], "seed": seed}


def companies(seed: int) -> dict[str, Any]:
    rng, designs = Random(seed), shipped_designs()

    def unit(kind: str) -> dict[str, Any]:
        name = rng.choice([name for name, design in designs.items() if design.kind == kind])
        return {"design": name, "abilities": [rng.choice(get_args(Ability))]}

    sides = [
        {"seats": [seat], "units": list(map(unit, COMPANY)), "may_hide": seat == "Red"} for seat in ("Red", "Blue")
    ]
    return {"sides": sides, "mapsheets": ground(seed), "options": {"play": "screen"}}


def time_decisions(name: str, setup: dict[str, Any], seed: int, times: dict[str, list[float]]) -> None:
    state = RULES.set_up(parse(setup, RULES.setup_type, "The setup", ""))
    table, bot = begin(RULES, state, seed), PLAYBOOK.bots[name](Random(seed))
    while not state.result:
        seat = RULES.waiting(state)[0]
        view, start = seen_by(state, seat), process_time()
        order = bot.decide(view, Choices(RULES, view, seat)).order
        for kind in (state.phase, "all"):
            times[kind].append((process_time() - start) * 1000)
        RULES.play(state, seat, order, table)


def lances(seed: int) -> dict[str, Any]:
    return RULES.shipped_setup("demo") | {"mapsheets": ground(seed)}


def in_the_lab(bot: str, seed: int) -> None:
    time_decisions(bot, lances(seed), seed, defaultdict(list))


def with_a_journal(bot: str, seed: int) -> None:
    game = wartable.new("battletech", lances(seed) | {"bots": dict.fromkeys(("Red", "Blue"), bot)}, seed=seed)
    assert game.result


def main(battles: int, bot: str = "heuristic") -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}")
    times: dict[str, list[float]] = defaultdict(list)
    for seed in range(battles // 2):
        time_decisions(bot, companies(seed), seed, times)
    print(f"{'twelve a side':<16}{'decisions':>10}{'median ms':>11}{'95% ms':>9}{'most ms':>9}")
    for kind, taken in sorted(times.items()):
        print(f"{kind:<16}{len(taken):>10}{median(taken):>11.1f}{quantiles(taken, n=20)[-1]:>9.1f}{max(taken):>9.1f}")
    print(f"{'four a side':<16}{'battles':>10}{'median ms':>11}{'most ms':>9}")
    for first, play in ((100, in_the_lab), (200, with_a_journal)):
        taken = []
        for seed in range(first, first + battles):
            start = process_time()
            play(bot, seed)
            taken.append((process_time() - start) * 1000)
        print(f"{play.__name__:<16}{battles:>10}{median(taken):>11.0f}{max(taken):>9.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10, *sys.argv[2:])
