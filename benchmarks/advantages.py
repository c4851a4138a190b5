"""What skill, ammunition and repairs are worth in Silent Death's battle in the referee.

python benchmarks/advantages.py [BATTLES]

Red and Blue have the same force, go Sweep, and are flown by the heuristic bot. In each variant, Red differs in one
thing. Every variant plays the same seeds, and the sides change edges from seed to seed.
"""

import sys
from collections.abc import Sequence
from random import Random
from time import process_time
from typing import Any

from msgspec import convert

from wartable.engine.state import ORGANISER
from wartable.lab.estimates import Estimate, Sums
from wartable.lab.match import begin, play_on
from wartable.lab.trial import SEEDS_A_RUN
from wartable_games.silentdeath.bots import PLAYBOOK
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.fleet_corrections import CorrectShip
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.operations import ChooseOperation, CommitShips
from wartable_games.silentdeath.rules.setup import CampaignSetup
from wartable_games.silentdeath.rules.sides import CallSession
from wartable_games.silentdeath.rules.state import Campaign

FORCE = ("Dart II", "Shard", "Gaff")
SKILL = 5
SEATS = ["Red", "Blue"]
VARIANTS: dict[str, dict[str, Any]] = {
    "the same as Blue": {},
    "a point more Gunnery": {"gunnery": SKILL + 1},
    "a point more Piloting": {"piloting": SKILL + 1},
    "empty magazines": {"is_loaded": False},
    "a quarter of its boxes unrepaired": {"damage": 0.25},
}


def position(force: Sequence[str], piloting: int, gunnery: int) -> Campaign:
    """Each fleet is its force three times over, so that a Sweep may take it."""
    setup: dict[str, Any] = {"players": [{"name": "Red", "house": "Ardent"}, {"name": "Blue", "house": "Brine"}]}
    classes = RULES.set_up(convert(setup, CampaignSetup)).classes
    ships = [
        {"player": seat, "ship_class": name, "piloting": flies, "gunnery": shoots}
        | {"gunners": [shoots] * classes[name].gunners}
        for seat, flies, shoots in (("Red", piloting, gunnery), ("Blue", SKILL, SKILL))
        for name in [*force] * 3
    ]
    return RULES.set_up(convert(setup | {"position": {"session": 1, "ships": ships}}, CampaignSetup))


def red_wins(
    seed: int,
    force: Sequence[str] = FORCE,
    piloting: int = SKILL,
    gunnery: int = SKILL,
    is_loaded: bool = True,
    damage: float = 0,
) -> bool:
    """By destroying more of the enemy than it loses. Skill is left out of that, as it would count against Red."""
    state = position(force, piloting, gunnery)
    table = begin(RULES, state, seed)
    forces = {seat: state.ships_of(seat)[: len(force)] for seat in SEATS}
    RULES.play(state, ORGANISER, CallSession(sides=[[seat] for seat in SEATS[:: -1 if seed % 2 else 1]]), table)
    for ship in forces["Red"]:
        if boxes := round(damage * state.design(ship).boxes):
            RULES.play(state, ORGANISER, CorrectShip(ship.id, damage=boxes), table)
        if not is_loaded:
            RULES.play(state, ORGANISER, CorrectShip(ship.id, carries=dict.fromkeys(ship.ammunition, 0)), table)
    for seat in SEATS:
        RULES.play(state, seat, ChooseOperation(Operation.SWEEP), table)
    for seat in SEATS:
        RULES.play(state, seat, CommitShips([ship.id for ship in forces[seat]]), table)
    bots = {seat: PLAYBOOK.bots["heuristic"](Random(f"{seed} {seat}")) for seat in SEATS}
    orders = play_on(RULES, PLAYBOOK, state, bots, seed, table)
    while not (reckoning := state.session.reckoning):
        next(orders)
    red, blue = (sum(state.design(ship).points for ship in forces[seat] if ship.id in reckoning.lost) for seat in SEATS)
    return blue > red


def in_percent(estimate: Estimate, sign: str = "") -> str:
    low, high = estimate.bounds
    return f"{100 * estimate.value:{sign}.1f} ({100 * low:{sign}.1f} to {100 * high:{sign}.1f})"


def main(battles: int) -> None:
    seeds = range(SEEDS_A_RUN, SEEDS_A_RUN + battles)
    print("| Red has | Red wins, % | change, in points |\n|---|--:|--:|")
    mirror: list[bool] = []
    for label, changes in VARIANTS.items():
        won, wins, change = [red_wins(seed, **changes) for seed in seeds], Sums(), Sums()
        mirror = mirror or won
        for here, there in zip(won, mirror, strict=True):
            wins.add(here)
            change.add(here - there)
        print(
            f"| {label} | {in_percent(wins.rate())} | {in_percent(change.change_in_rate(), '+') if changes else ''} |"
        )
    print(f"{battles} battles each, in {process_time():.0f} s of processor time")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
