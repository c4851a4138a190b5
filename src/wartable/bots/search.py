"""The one search. It tries each candidate order in the same trial games, on the real rules, and keeps the best."""

from collections.abc import Hashable, Iterable
from itertools import count
from math import ceil, log2, sqrt
from operator import sub
from random import Random
from typing import Generic

from msgspec import Struct

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.trial_dice import BATCH, TrialDice
from wartable.engine.orders import Order
from wartable.engine.state import S, copied, seen_by
from wartable.engine.words import counted

SURE = 2.0  # standard errors behind the leader, at which a candidate is dropped early


class Candidate(Struct, Generic[S]):
    decision: Decision[S]
    head_start: float = 0  # added to its mean value: what the game's own judgement makes of it
    values: list[float] = []  # by trial

    @property
    def score(self) -> float:
        return self.head_start + sum(self.values) / len(self.values)

    def is_clearly_behind(self, leader: "Candidate[S]") -> bool:
        gaps = list(map(sub, leader.values, self.values))
        mean = sum(gaps) / len(gaps)
        error = sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))
        return self is not leader and leader.score - self.score >= SURE * error


class SearchBot(Bot[S]):
    """A game supplies the methods above `decide`. All start from the seat's view, so no secret or die is in reach."""

    budget: int  # orders tried for one decision. It isn't a time, so that a seed repeats a game.

    def candidates(self, view: S, choices: Choices[S]) -> Iterable[Candidate[S]]:
        """A few. If only one is legal, nothing is tried."""
        raise NotImplementedError

    def guess(self, view: S, seat: str, chance: Random) -> S:
        """The view with a fair guess in place of each secret that it lacks. It mustn't change the view."""
        return view

    def copy(self, state: S) -> S:
        """One that orders may change. A game's own can share whatever never changes, and is far quicker."""
        return copied(state)

    def quick_orders(self, view: S, seat: str) -> Iterable[Order[S]]:
        """How every seat plays on in a trial: the first that is legal, or else any choice."""
        return ()

    def is_far_enough(self, start: S, state: S) -> bool:
        """Where a trial stops. It should be the same point of the game, whichever order was tried."""
        raise NotImplementedError

    def value(self, state: S, seat: str) -> float:
        """How well the seat stands where a trial stopped, or the game ended."""
        raise NotImplementedError

    def name_roll(self, seat: str, why: str) -> Hashable:
        """Rolls with the same name share their luck between the candidates."""
        return seat, why

    def decide(self, view: S, choices: Choices[S]) -> Decision[S]:
        field: list[Candidate[S]] = []
        for candidate in self.candidates(view, choices):
            order = candidate.decision.order
            if all(order != other.decision.order for other in field) and choices.allows(order):
                field.append(candidate)
        if len(field) < 2:
            return field[0].decision if field else choices.for_want_of_ideas(self.chance)
        best = _Trials(self, choices).best_of(field)
        proof = f"Of {len(field)} ideas, this did best in {counted(len(best.values), 'trial game')}."
        return Decision(best.decision.order, f"{best.decision.reason} {proof}".lstrip())


class _Trials(Generic[S]):
    def __init__(self, bot: SearchBot[S], choices: Choices[S]) -> None:
        self.bot, self.rules, self.view, self.seat = bot, choices.rules, choices.view, choices.seat
        self.dice = TrialDice(bot.chance, bot.name_roll)
        self.spent = 0

    def best_of(self, field: list[Candidate[S]]) -> Candidate[S]:
        """In heats, each with an equal share of the budget, from which the better half goes on."""
        entered, heats, field = len(field), ceil(log2(len(field))), field.copy()
        for trial in count():
            start = self.bot.guess(self.view, self.seat, self.bot.chance)
            for candidate in field:
                candidate.values.append(self._play(start, candidate.decision.order, trial))
            field.sort(key=lambda candidate: -candidate.score)
            del field[ceil(entered / 2 ** (self.spent * heats // self.bot.budget)) :]
            if (trial + 1) % BATCH == 0:
                field = [candidate for candidate in field if not candidate.is_clearly_behind(field[0])]
            if len(field) == 1:
                break
        return field[0]

    def _play(self, start: S, first: Order[S], trial: int) -> float:
        bot, rules, dice = self.bot, self.rules, self.dice
        state, seat, order = bot.copy(start), self.seat, first
        dice.begin(trial)
        for _ in range(bot.budget):
            self.spent += 1
            rules.carry_out(state, seat, order, dice)
            if state.result or bot.is_far_enough(start, state):
                break
            seat = rules.waiting(state)[0]
            order = self._quick_order(seen_by(state, seat), seat)
        return bot.value(state, self.seat)

    def _quick_order(self, view: S, seat: str) -> Order[S]:
        for order in self.bot.quick_orders(view, seat):
            if not order.why_not(view, seat):
                return order
        return Choices(self.rules, view, seat).at_random(self.bot.chance)
