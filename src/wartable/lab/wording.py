"""Estimates in figures, for people."""

from collections.abc import Callable

from wartable.engine import words
from wartable.lab.estimates import Estimate
from wartable.lab.tally import TURNS, Measure


def percent(rate: float) -> str:
    return words.percent(rate).replace(".0%", "%")


def amount(value: float) -> str:
    places = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    text = f"{round(value, places) + 0:,.{places}f}"  # adding 0 drops the sign of -0
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: float) -> str:
    return f"+{amount(value)}" if value > 0 else amount(value)


def points(change: float) -> str:
    return signed(round(change * 100, 1))


def interval(estimate: Estimate, show: Callable[[float], str]) -> str:
    low, high = map(show, estimate.bounds)
    return "" if low == high else f"{low} to {high}"


def stated(estimate: Estimate, show: Callable[[float], str] = percent, unit: str = "") -> str:
    """54% (49% to 59%)."""
    reach = interval(estimate, show)
    return f"{show(estimate.value)}{unit} ({reach})" if reach else f"{show(estimate.value)}{unit}"


def level(measure: Measure, estimate: Estimate) -> str:
    return stated(estimate, percent if measure.is_rate else amount)


def change(measure: Measure, estimate: Estimate) -> str:
    return stated(estimate, points, " points") if measure.is_rate else stated(estimate, signed)


def name_of(measure: Measure, period: str) -> str:
    return f"{period.capitalize()}s" if measure == TURNS else measure.name
