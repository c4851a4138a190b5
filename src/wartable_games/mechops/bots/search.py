"""What the search needs to know of a fight."""

from collections.abc import Iterable
from math import pow

from msgspec.structs import replace

from wartable.bots.bot import Choices, Decision
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable_games.mechops.bots.habits import Habits
from wartable_games.mechops.bots.heuristic import ideas
from wartable_games.mechops.bots.idea import best_first
from wartable_games.mechops.bots.situation import Situation
from wartable_games.mechops.rules.state import Fight, Unit

CANDIDATES = 8
ROUNDS = 1  # that a trial plays after this one
HEAD_START = 0.015  # what a point of an idea's worth adds to its chance to win
CROWD = 32  # with more units than this, too few trials fit the budget to tell anything
PATIENCE = 2  # rounds without damage, after which it stops waiting for the enemy to come

# Fitted to the winners of bots' fights
HEALTH = 5  # its power in a force's strength, beside fire's 1
TAG = 3.8  # in points of fire
UNIT, BLOCK = 4.3, 0.6  # in points of health


class FightSearch(SearchBot[Fight]):
    budget = 10_000

    def candidates(self, view: Fight, choices: Choices[Fight]) -> Iterable[Candidate[Fight]]:
        """What the unit would do in a trial, and the heuristic's best ideas."""
        self.habits, ranked = Habits(view), best_first(ideas(Situation(view)))
        if len(view.fighting) > CROWD or view.round - view.last_damage_round > PATIENCE:
            return [Candidate(ranked[0].decision(view))]
        habit = next(filter(choices.allows, self.habits.orders(view)))
        explained = next((idea.decision(view) for idea in ranked if idea.order == habit), Decision(habit))
        others = [Candidate(idea.decision(view), HEAD_START * idea.worth) for idea in ranked[: CANDIDATES - 1]]
        return [Candidate(explained, others[0].head_start), *others]

    def copy(self, state: Fight) -> Fight:
        """It shares the lists that only Systems and Concede change, so no idea or habit may be one of those."""
        units = {name: replace(unit) for name, unit in state.units.items()}
        return replace(state, units=units, sides={name: replace(side) for name, side in state.sides.items()}, tags=[])

    def quick_orders(self, view: Fight, seat: str) -> Iterable[Order[Fight]]:
        return self.habits.orders(view)

    def is_far_enough(self, start: Fight, state: Fight) -> bool:
        return state.round > start.round + ROUNDS

    def value(self, state: Fight, seat: str) -> float:
        """Its side's chance to win."""
        side, fighting = state.side_of(seat), state.fighting
        ours = self._strength([unit for unit in fighting if unit.side == side])
        return ours and ours / (ours + self._strength([unit for unit in fighting if unit.side != side]))

    def _strength(self, units: list[Unit]) -> float:
        fire = sum(self.habits.arms[unit.name].menace + TAG * unit.operations for unit in units)
        return fire * pow(sum(unit.health + UNIT + BLOCK * unit.block for unit in units), HEALTH)

    def name_roll(self, seat: str, why: str) -> str:
        """A unit's attack has the same luck on any target."""
        return why.partition("'s attack")[0]
