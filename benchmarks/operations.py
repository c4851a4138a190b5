"""What each of Silent Death's three operations is worth.

python benchmarks/operations.py [SEEDS]

A player is made to take each operation in the first session, on the same seeds, and the heuristic bot decides the rest.
The player's lead is their TPV and points after that session's purchases, less the average rival's.
"""

import sys
from random import Random

from wartable.bots.bot import Choices, Decision, Ideas
from wartable.lab.estimates import Sums
from wartable.lab.match import play_out
from wartable.lab.trial import SEEDS_A_RUN, checked_setup
from wartable_games.silentdeath.bots import PLAYBOOK
from wartable_games.silentdeath.bots.heuristic import HeuristicBot
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.operations import ChooseOperation
from wartable_games.silentdeath.rules.state import Campaign, Phase

SETUPS = {name: checked_setup(RULES, RULES.shipped_setup(name)) for name in ("duel", "demo")}
CASES = {f"one enemy, who goes {each.label}": ("duel", each) for each in Operation} | {
    "two against two, the others choosing freely": ("demo", None)
}


class UnderOrders(HeuristicBot):
    def __init__(self, chance: Random, operation: Operation | None) -> None:
        super().__init__(chance)
        self.operation = operation

    def ideas(self, state: Campaign, choices: Choices[Campaign]) -> Ideas[Campaign]:
        if self.operation and state.phase is Phase.OPERATIONS:
            yield Decision(ChooseOperation(self.operation))
        yield from super().ideas(state, choices)


def lead(setup: str, seed: int, ours: Operation, theirs: Operation | None) -> float:
    """The player is each of the seats in turn."""
    state = RULES.set_up(SETUPS[setup])
    player = state.seats[seed % len(state.seats)]
    bots = {seat: UnderOrders(Random(f"{seed} {seat}"), ours if seat == player else theirs) for seat in state.seats}
    for _ in play_out(RULES, PLAYBOOK, state, bots, seed):
        if state.number > 1:
            break
    worth = {seat: state.fleet_value(seat) + float(state.players[seat].purse) for seat in state.seats}
    return worth.pop(player) - sum(worth.values()) / len(worth)


def mean(values: list[float]) -> str:
    sums = Sums()
    for value in values:
        sums.add(value)
    return "{:+.0f} ({:+.0f} to {:+.0f})".format(sums.mean().value, *sums.mean().bounds).replace("-", "−")


def main(count: int = 200) -> None:
    print("| against | the lead after a Sweep | Offensive adds | Defensive adds |\n|---|--:|--:|--:|")
    for label, (setup, theirs) in CASES.items():
        leads = {ours: [lead(setup, SEEDS_A_RUN + n, ours, theirs) for n in range(count)] for ours in Operation}
        sweep = leads.pop(Operation.SWEEP)
        changes = ([here - there for here, there in zip(each, sweep, strict=True)] for each in leads.values())
        print(f"| {label} | {' | '.join(map(mean, [sweep, *changes]))} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
