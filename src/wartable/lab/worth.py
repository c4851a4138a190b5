"""The budget that does as much as a thing does, with Fieller's interval along a curve of straight pieces."""

from bisect import bisect_left
from collections.abc import Sequence
from math import copysign, sqrt
from statistics import NormalDist

from msgspec import Struct

STEPS = 1000  # at which the curve is tried, on either side of 0
EXTRA_SQUARES = 1.0  # one more squared margin than was seen, so that a rare effect doesn't pass for none


class Worth(Struct, frozen=True):
    """None lies beyond the budgets that were tried."""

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
    """Seed by seed, what a thing gained and what each budget did, as sums and sums of products."""

    def __init__(self, budgets: Sequence[float]) -> None:
        self.budgets, self.count = budgets, 0
        self.totals = [0.0] * (len(budgets) + 1)
        self.products = [self.totals.copy() for _ in self.totals]

    def add(self, thing: float, budgets: Sequence[float]) -> None:
        margins = (thing, *budgets)
        self.count += 1
        for row, margin in enumerate(margins):
            self.totals[row] += margin
            for column, other in enumerate(margins):
                self.products[row][column] += margin * other

    def _weights(self, budget: float) -> dict[int, float]:
        """The thing's margin less a budget's. With sides swapped, 0 gains nothing, and less is the enemy's gain."""
        above = bisect_left(self.budgets, abs(budget))
        least = self.budgets[above - 1] if above else 0
        share, sign = (abs(budget) - least) / (self.budgets[above] - least), -copysign(1, budget)
        return {0: 1, above + 1: sign * share} | ({above: sign * (1 - share)} if above else {})

    def _lead(self, budget: float) -> tuple[float, float]:
        """The thing's mean lead over a budget, and its standard error."""
        weights, n = self._weights(budget).items(), self.count
        total = sum(weight * self.totals[row] for row, weight in weights)
        squares = sum(one * other * self.products[row][column] for row, one in weights for column, other in weights)
        return total / n, sqrt((max(0, squares - total * total / n) + EXTRA_SQUARES) / (n - 1) / n)

    def worth(self, risk: float) -> Worth:
        """The interval spans every budget that can't be told from the thing, and misses with the chance `risk`."""
        if self.count < 2:
            return Worth(None, None, None)
        reach, z = self.budgets[-1], NormalDist().inv_cdf(1 - risk / 2)
        t = z + (z**3 + z) / 4 / (self.count - 1)  # Student's, nearly
        leads = {(budget := reach * (step / STEPS)): self._lead(budget) for step in range(-STEPS, STEPS + 1)}
        low = min((budget for budget, (lead, error) in leads.items() if lead <= t * error), default=reach)
        high = max((budget for budget, (lead, error) in leads.items() if lead >= -t * error), default=-reach)
        is_within = leads[-reach][0] > 0 > leads[reach][0]
        value = min(leads, key=lambda budget: abs(leads[budget][0])) if is_within else None
        return Worth(value, None if low == -reach else low, None if high == reach else high)
