"""A bot that plays its best few ideas out in the same imagined futures, and halves the field until one is left."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import count, islice
from random import Random
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from wartable.bots.bot import Choices, Decision
from wartable.engine.dice import D10, FATE, Call, Dice, Roll
from wartable.engine.table import Table
from wartable_games.mechops.bots.heuristic import HeuristicBot, ideas
from wartable_games.mechops.bots.idea import Idea, best_first
from wartable_games.mechops.bots.situation import Situation
from wartable_games.mechops.bots.sketch import Sketch, Turn
from wartable_games.mechops.rules.state import Fight

CANDIDATES = 8
FIRST_HEAT = 18  # futures; each later heat has half as many again
HORIZON = 12  # units' turns, rounded up to the end of a round
PRIOR = 0.5  # how much an idea's worth counts beside its results
CROWD = 32  # with more units than this, a search would take too long
PATIENCE = 2  # rounds without damage, after which it stops waiting for the enemy to come
EVENLY = (5**0.5 - 1) / 2  # steps of the golden ratio cover 0 to 1 evenly, however few are taken


class Future(Struct):
    luck: float  # of the order's own roll, from 0 for the lowest to under 1
    turns: list[Turn]


@cache
def _totals(dice: Dice) -> list[int]:
    """A total for each way that the dice can fall, from the lowest."""
    return sorted(total for total, ways in dice.ways.items() for _ in range(ways))


def _futures(fight: Fight, chance: Random) -> Iterator[Future]:
    units = fight.fighting
    this_round = [number for name in fight.to_act for number, unit in enumerate(units) if unit.name == name]
    initiative = [unit.operations + sum(modifier.value for modifier in unit.initiative) for unit in units]
    for step in count(chance.random(), EVENLY):
        order = list(this_round)
        while len(order) < HORIZON or order == this_round:
            rolled = [bonus + chance.random() * len(D10.faces) for bonus in initiative]
            order += sorted(range(len(units)), key=rolled.__getitem__, reverse=True)
        attacks, blocks = (chance.choices(_totals(FATE), k=len(order)) for _ in range(2))
        yield Future(step % 1, list(zip(order, attacks, blocks, strict=True)))


class Candidate:
    """An idea on trial. The real rules carry it out on a copy, once for each total of its roll; a sketch plays on."""

    def __init__(self, fight: Fight, idea: Idea) -> None:
        self.fight, self.idea = fight, idea
        self.leads: list[float] = []
        self._dice: Dice | None = None  # what the order rolls first, once that is known
        self._sketches: dict[int | None, Sketch] = {}

    @property
    def score(self) -> float:
        return fmean(self.leads) + PRIOR * self.idea.worth

    def live_through(self, future: Future) -> None:
        if not (sketch := self._sketches.get(self._total(future.luck))):
            sketch = self._carried_out(future.luck)
            self._sketches[self._total(future.luck)] = sketch
        self.leads.append(sketch.play(future.turns))

    def _total(self, luck: float) -> int | None:
        return _rolled(self._dice, luck) if self._dice else None

    def _carried_out(self, luck: float) -> Sketch:
        def roller(call: Call) -> Roll:
            self._dice = self._dice or call.dice
            return Roll(call.dice.name, _rolled(call.dice, 0.5 if table.rolls else luck))

        table = Table(roller)
        fight = replace(self.fight, units={unit.name: copy(unit) for unit in self.fight.fighting}, tags=[])
        self.idea.order.carry_out(fight, fight.actor.seat, table)
        return Sketch(fight)


def _rolled(dice: Dice, luck: float) -> int:
    totals = _totals(dice)
    return totals[int(luck * len(totals))]


def _shortlist(fight: Fight) -> list[Idea]:
    different: list[Idea] = []
    for idea in best_first(ideas(Situation(fight))):
        if all(idea.order != other.order for other in different):
            different.append(idea)
    return different[:CANDIDATES]


class SearchBot(HeuristicBot):
    def decide(self, view: Fight, choices: Choices[Fight]) -> Decision[Fight]:
        if len(view.fighting) > CROWD or view.round - view.last_damage_round > PATIENCE:
            return super().decide(view, choices)
        field = [Candidate(view, idea) for idea in _shortlist(view)]
        tried, futures, heat = len(field), _futures(view, self.chance), FIRST_HEAT
        while len(field) > 1:
            for future in islice(futures, heat):
                for candidate in field:
                    candidate.live_through(future)
            field = sorted(field, key=lambda candidate: candidate.score, reverse=True)[: (len(field) + 1) // 2]
            heat += heat // 2
        best = field[0]
        proof = f"; of {tried} ideas, this did best in {len(best.leads)} trial fights" if best.leads else ""
        return Decision(best.idea.order, f"{view.actor.name} {best.idea.reason}{proof}.")
