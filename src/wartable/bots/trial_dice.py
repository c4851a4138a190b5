"""The dice of a bot's trial games. They have nothing to do with the game's own."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import accumulate
from random import Random

from wartable.engine.dice import Dice, SeededRoller
from wartable.engine.table import QuietTable

BATCH = 8  # trials, over which each roll's luck is spread evenly

NameRoll = Callable[[str, str], Hashable]  # from who rolls, and why


@cache
def _scale(dice: Dice) -> tuple[list[int], list[float]]:
    """The totals from the lowest, and the chance of each or less."""
    totals, ways = sorted(dice.ways), sum(dice.ways.values())
    return totals, [below / ways for below in accumulate(dice.ways[total] for total in totals)]


class TrialDice(QuietTable):
    """In trial n, a roll of the same name has the same luck whichever order is on trial.

    So two orders are told apart in far fewer trials than if each had dice of its own.
    """

    def __init__(self, chance: Random, name_roll: NameRoll) -> None:
        super().__init__(SeededRoller(0))
        self._chance, self._name_roll = chance, name_roll
        self._luck: defaultdict[Hashable, list[float]] = defaultdict(list)  # by roll, then by trial: from 0 to under 1
        self.begin(0)

    def begin(self, trial: int) -> None:
        self._trial = trial
        self._rolled: dict[Hashable, int] = {}

    def roll(self, dice: Dice, seat: str, why: str, *, follow_up: bool = False) -> int:
        name = self._name_roll(seat, why)
        self._rolled[name] = times = self._rolled.get(name, 0) + 1
        luck = self._luck[name, times]
        while len(luck) <= self._trial:
            draw = self._chance.random
            luck += sorted(((part + draw()) / BATCH for part in range(BATCH)), key=lambda _: draw())
        totals, chances = _scale(dice)
        return totals[bisect(chances, luck[self._trial], hi=len(totals) - 1)]

    def roll_all(self, dice: Dice, seat: str, whys: Sequence[str], *, follow_up: bool = False) -> list[int]:
        return [self.roll(dice, seat, why) for why in whys]

    def roll_each(self, dice: Sequence[Dice], seat: str, whys: Sequence[str]) -> list[int]:
        return [self.roll(each, seat, why) for each, why in zip(dice, whys, strict=True)]
