"""The budget that evens a battle, read from the two budgets on either side of it, with Fieller's interval."""

from bisect import bisect_right
from collections.abc import Sequence
from math import copysign, inf, sqrt
from statistics import NormalDist, covariance, fmean, variance

from msgspec import Struct

STEPS = 1000  # at which the interval's ends are looked for, on either side of 0
EXTRA_SQUARES = 1.0  # one more squared margin than was seen, so that a rare effect doesn't pass for none


class Worth(Struct, frozen=True):
    """None lies beyond the budgets that can be tried."""

    value: float | None
    low: float | None
    high: float | None

    def per(self, copies: int) -> "Worth":
        return Worth(*(None if each is None else each / copies for each in (self.value, self.low, self.high)))

    def is_above(self, amount: float) -> bool:
        return self.low is not None and self.low > amount

    def holds(self, amount: float) -> bool:
        return not self.is_above(amount) and (self.high is None or amount <= self.high)


class Margins:
    """Seed by seed, how the side with a thing fared against each budget that was tried. A failed battle is None."""

    def __init__(self, budgets: Sequence[float], guess: float) -> None:
        """The `budgets` are in order, and reach as far below 0 as above."""
        self.budgets = budgets
        self.against: dict[float, list[float | None]] = {budget: [] for budget in budgets}
        self._place = bisect_right(budgets, guess, 1, len(budgets) - 1) - 1  # of the lower of the two

    @property
    def pair(self) -> Sequence[float]:
        return self.budgets[self._place : self._place + 2]

    def still_to_play(self, seeds: int) -> list[float]:
        """The budgets that need more games before that many seeds put the even battle between two of them."""
        while not (lacking := self._lacking(self.pair, seeds)):
            lower, higher = (fmean(self._counted(budget) or [0]) for budget in self.pair)
            place = self._place + (1 if higher > 0 else -1 if lower < 0 else 0)
            if place == self._place or not 0 <= place < len(self.budgets) - 1:
                break
            if lacking := self._lacking(self.budgets[place : place + 2], seeds):
                break
            self._place = place
        return lacking

    def _lacking(self, budgets: Sequence[float], seeds: int) -> list[float]:
        return [budget for budget in budgets if len(self.against[budget]) < seeds]

    def _counted(self, budget: float) -> list[float]:
        return [margin for margin in self.against[budget] if margin is not None]

    def paired(self) -> list[tuple[float, float]]:
        """Against the two budgets, for each seed that has both."""
        both = zip(*(self.against[budget] for budget in self.pair), strict=False)
        return [(one, other) for one, other in both if one is not None and other is not None]

    def worth(self, risk: float) -> Worth:
        """The interval spans every budget that can't be told from an even one, and misses with the chance `risk`."""
        if (count := len(paired := self.paired())) < 2:
            return Worth(None, None, None)
        (lower, higher), reach = self.pair, self.budgets[-1]
        margins = [one for one, _ in paired]
        changes = [(other - one) / (higher - lower) for one, other in paired]  # for each point more
        margin, slope = fmean(margins), fmean(changes)
        squares = variance(margins) + EXTRA_SQUARES / (count - 1), 2 * covariance(margins, changes), variance(changes)
        z = NormalDist().inv_cdf(1 - risk / 2)
        t = z + (z**3 + z) / 4 / (count - 1)  # Student's, nearly

        def lead(budget: float) -> float:
            """The margin against that budget, in standard errors."""
            more = budget - lower
            return (margin + slope * more) / sqrt((squares[0] + squares[1] * more + squares[2] * more**2) / count)

        even = lower - margin / slope if slope < 0 else copysign(inf, margin)
        budgets = [reach * (step / STEPS) for step in range(-STEPS, STEPS + 1)]
        low = max((budget for budget in budgets if budget < even and lead(budget) > t), default=None)
        high = min((budget for budget in budgets if budget > even and lead(budget) < -t), default=None)
        return Worth(even if abs(even) <= reach else None, low, high)
