"""Running a plan, and what it found."""

from collections.abc import Callable
from contextlib import closing
from math import inf
from time import perf_counter
from typing import Any

from msgspec.structs import replace

from wartable.engine.reference import Rule
from wartable.engine.words import listed
from wartable.lab.plan import Plan
from wartable.lab.recording import recorded
from wartable.lab.tally import Tally, readings
from wartable.lab.trial import Outcome
from wartable.lab.workers import batches
from wartable.referee.referee import Referee

Watcher = Callable[[list[Outcome]], object]  # is shown each seed's outcomes, one for each variant


class Study:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.trials = plan, plan.trials()
        self.rules, self.period = self.trials[0].rules, self.trials[0].playbook.period
        self.bots = list(dict.fromkeys(self.trials[0].names))
        self.tallies = [Tally(each.label, trial.seats) for each, trial in zip(plan.variants, self.trials, strict=True)]
        self.seconds = 0.0

    def run(
        self, jobs: int = 1, scheduler: str | None = None, *watchers: Watcher, until: Callable[[], bool] | None = None
    ) -> "Study":
        """Once `until` is true, the plan is cut down to the games that have been played."""
        began = inf
        with closing(batches(self.plan, jobs, scheduler)) as played:
            for batch in played:
                began = min(began, perf_counter() - batch.seconds)  # starting the workers isn't playing
                for outcomes in batch.rows:
                    self._add(outcomes)
                    for watch in watchers:
                        watch(outcomes)
                self.seconds = perf_counter() - began
                if until and until():
                    self.plan = replace(self.plan, games=self.tallies[0].games)
                    break
        return self

    def _add(self, outcomes: list[Outcome]) -> None:
        read = [readings(outcome) for outcome in outcomes]
        for tally, outcome, own in zip(self.tallies, outcomes, read, strict=True):
            tally.add(outcome, own, read[0])

    def example(self, variant: int) -> int:
        """The seed of a typical game, or the first if none came to an end."""
        typical = self.tallies[variant].typical()
        return self.plan.seeds[0] if typical is None else typical

    def recorded(self, variant: int, seed: int) -> Referee[Any]:
        return recorded(self.trials[variant], self.plan.variants[variant].full_label, seed)

    def stand_ins(self) -> list[Rule]:
        """The invented values and rules that any of the games rested on, with the figures that were played."""
        wordings: dict[str, dict[Rule, list[str]]] = {}  # of each key, with the setups that have them
        for variant, tally in zip(self.plan.variants, self.tallies, strict=True):
            reference = self.rules.reference_with(variant.house_figures())
            for key in tally.stand_ins:
                rule = reference.get(key) or Rule(key, "", key, "stand-in", "")
                wordings.setdefault(key, {}).setdefault(rule, []).append(tally.label)
        return [
            replace(rule, title=f"{rule.title} ({listed(labels)})") if len(rules) > 1 else rule
            for rules in wordings.values()
            for rule, labels in rules.items()
        ]
