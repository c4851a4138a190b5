"""The geometry of a line chart, for wartable/chart.html."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct

WIDTH, HEIGHT = 360, 190
LEFT, RIGHT, TOP, BOTTOM = 38, 14, 12, 24
MARKS = 12  # at most, on one line


class Series(Struct, frozen=True):
    seat: str
    points: str
    marks: list[tuple[int, int]]


class Chart(Struct, frozen=True):
    title: str
    series: list[Series]
    x_ticks: list[tuple[int, int]]  # position, value
    y_ticks: list[tuple[int, int]]


def _step(span: int, ticks: int) -> int:
    """The smallest round number that covers `span` in that many ticks."""
    steps = (int(first + "0" * zeros) for zeros in count() for first in "125")
    return next(step for step in steps if step * ticks >= span)


def line_chart(title: str, values: Mapping[int, Mapping[str, int]]) -> Chart:
    """From each seat's value at each turn. There must be at least one turn."""
    turns = sorted(values)
    span = max(turns[-1] - turns[0], 1)
    highest = max(1, *(value for each in values.values() for value in each.values()))
    y_step = _step(highest, 4)
    top = -(-highest // y_step) * y_step

    def x(turn: int) -> int:
        return round(LEFT + (turn - turns[0]) / span * (WIDTH - LEFT - RIGHT))

    def y(value: int) -> int:
        return round(HEIGHT - BOTTOM - value / top * (HEIGHT - TOP - BOTTOM))

    series = []
    for seat in values[turns[-1]]:
        points = [(x(turn), y(values[turn][seat])) for turn in turns]
        series.append(Series(seat, " ".join(f"{a},{b}" for a, b in points), points[:: -(len(points) // MARKS + 1)]))
    x_ticks = [(x(turn), turn) for turn in range(turns[0], turns[-1] + 1, _step(span, 8))]
    return Chart(title, series, x_ticks, [(y(value), value) for value in range(0, top + 1, y_step)])
