"""Means and rates with their 95% intervals, gathered in constant memory."""

from math import sqrt
from statistics import NormalDist

from msgspec import Struct

Z = NormalDist().inv_cdf(0.975)
SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571)  # Student's t for 1 to 5 degrees of freedom


class Estimate(Struct, frozen=True):
    value: float
    low: float | None  # one game gives a mean no interval
    high: float | None
    games: int

    @property
    def bounds(self) -> tuple[float, float]:
        return (self.value, self.value) if self.low is None or self.high is None else (self.low, self.high)

    def size(self) -> "Estimate":
        """Without its sign, for "less, by so much"."""
        low, high = self.bounds
        return self if self.value >= 0 else Estimate(-self.value, -high, -low, self.games)

    def differs_from(self, par: float, looks: int = 1) -> bool:
        """Is `par` outside the interval? Among several `looks`, one may be by luck, so each is widened (Bonferroni)."""
        if self.low is None or self.high is None:
            return False
        reach = self.high - self.value if par > self.value else self.value - self.low
        return abs(self.value - par) > reach * NormalDist().inv_cdf(1 - 0.025 / looks) / Z


class Sums(Struct):
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self) -> Estimate:
        """With Student's interval."""
        n, mean = self.count, self.total / self.count
        if n == 1:
            return Estimate(mean, None, None, n)
        reach = _student(n - 1) * sqrt(max(0, self.squares - self.total * mean) / (n - 1) / n)
        return Estimate(mean, mean - reach, mean + reach, n)

    def rate(self) -> Estimate:
        """Of values that are 0 or 1."""
        return wilson(self.total, self.count)

    def change_in_rate(self) -> Estimate:
        """Of paired differences that are -1, 0 or 1. Agresti and Min's interval never shrinks to nothing."""
        n = self.count + 2
        reach = Z * sqrt(self.squares + 1 - self.total**2 / n) / n
        middle, change = self.total / n, self.total / self.count
        return Estimate(change, max(-1, min(change, middle - reach)), min(1, max(change, middle + reach)), self.count)


def wilson(hits: float, games: int) -> Estimate:
    rate, weight = hits / games, games + Z * Z
    middle = (hits + Z * Z / 2) / weight
    reach = Z * sqrt(hits * (1 - rate) + Z * Z / 4) / weight
    return Estimate(rate, middle - reach if hits else 0, middle + reach if hits < games else 1, games)


def _student(freedom: int) -> float:
    if freedom <= len(SMALL_T):
        return SMALL_T[freedom - 1]
    return Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3  # Fisher's series
