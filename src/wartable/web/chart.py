"""The geometry of charts, for wartable/chart.html. Numbers go to the templates as text."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10

from msgspec import Struct
from msgspec.structs import replace

from wartable.lab.estimates import Estimate
from wartable.lab.wording import amount

LEFT, RIGHT, TOP, BOTTOM = 44, 346, 10, 160  # of the plot, in a picture of 360 by 200
DASHES = ("none", "7 3", "2 3", "9 3 2 3")  # so that colour isn't all that tells lines apart
MOST_MARKS = 15  # on one line
TICK_ROOM = 44  # characters along the bottom


class Line(Struct, frozen=True):
    name: str
    points: str
    marks: list[tuple[str, str]]
    colour: str = ""  # without one, it is the line of the seat of that name, in its colour and with its emblem
    dashes: str = "none"
    band: str = ""  # the outline of its intervals


class Chart(Struct, frozen=True):
    title: str
    across: str  # what the bottom axis counts
    x_ticks: list[tuple[str, str]]  # position, label
    y_ticks: list[tuple[str, str]]
    lines: list[Line] = []
    columns: list[str] = []  # as paths
    par: str = ""


class Scale:
    """From 0, or below it, to a round number above the highest value."""

    def __init__(self, values: Sequence[float], steps: Sequence[float] = (1, 2, 2.5, 5, 10)) -> None:
        low, high = min([0, *values]), max([0, *values])
        span = (high - low) or 1
        unit = 10.0 ** floor(log10(span / 4))
        self.step = next(unit * times for times in steps if unit * times * 4 >= span - 1e-9)
        self.first = floor(low / self.step + 1e-9)
        self.last = max(self.first + 1, ceil(high / self.step - 1e-9))

    def y(self, value: float) -> str:
        height = max(0, value / self.step - self.first) / (self.last - self.first)
        return f"{BOTTOM - height * (BOTTOM - TOP):.1f}"

    def ticks(self, show: Callable[[float], str]) -> list[tuple[str, str]]:
        return [(self.y(tick * self.step), show(tick * self.step)) for tick in range(self.first, self.last + 1)]


def _x(place: float, places: int) -> str:
    return f"{LEFT + (place + 0.5) / places * (RIGHT - LEFT):.1f}"


def _x_ticks(labels: Sequence[str]) -> list[tuple[str, str]]:
    room = max(6, TICK_ROOM // len(labels))
    labels = [label if len(label) <= room else f"{label[: room - 1]}…" for label in labels]
    every = ceil(len(labels) * (max(map(len, labels)) + 1) / (TICK_ROOM + len(labels[:6])))
    return [(_x(place, len(labels)), label) for place, label in enumerate(labels)][::every]


def _line(name: str, spots: Sequence[tuple[str, str]]) -> Line:
    return Line(name, " ".join(map(",".join, spots)), list(spots[:: -(len(spots) // (MOST_MARKS + 1) + 1)]))


def line_chart(title: str, values: Mapping[int, Mapping[str, float]]) -> Chart:
    """From each seat's value at each turn. There must be at least one turn."""
    turns = range(min(values), max(values) + 1)
    figures = [figure for each in values.values() for figure in each.values()]
    scale = Scale([*figures, 4], steps=(1, 2, 5, 10))  # so that every tick is a whole number
    lines = [
        _line(seat, [(_x(turns.index(turn), len(turns)), scale.y(values[turn][seat])) for turn in sorted(values)])
        for seat in values[turns[-1]]
    ]
    return Chart(title, "", _x_ticks([str(turn) for turn in turns]), scale.ticks(amount), lines)


def estimates_chart(
    title: str,
    across: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[Estimate | None]],
    colours: Mapping[str, str],
    show: Callable[[float], str] = amount,
    par: float | None = None,
) -> Chart:
    """Each series has an estimate, or a gap, for each label."""
    known = [each for estimates in series.values() for each in estimates if each]
    scale = Scale([each.value for each in known] + [each.bounds[1] for each in known] + [par or 0])
    lines = []
    for number, (name, estimates) in enumerate(series.items()):
        spots = [(_x(place, len(labels)), each) for place, each in enumerate(estimates) if each]
        line = _line(name, [(x, scale.y(each.value)) for x, each in spots])
        lows, highs = ([f"{x},{scale.y(each.bounds[side])}" for x, each in spots] for side in (0, 1))
        dashes, band = DASHES[number % len(DASHES)], " ".join(lows + highs[::-1])
        lines.append(replace(line, colour=colours.get(name, "brass"), dashes=dashes, band=band))
    return Chart(title, across, _x_ticks(labels), scale.ticks(show), lines, par="" if par is None else scale.y(par))


def histogram(title: str, across: str, counts: Mapping[int, int], show: Callable[[float], str]) -> Chart:
    """Each column's height is its share of the whole."""
    first, last, whole = min(counts), max(counts), sum(counts.values())
    width = ceil((last - first + 1) / 40)
    starts = range(first, last + 1, width)
    shares = [sum(counts.get(start + step, 0) for step in range(width)) / whole for start in starts]
    scale, places = Scale(shares), len(starts)
    columns = [
        f"M{_x(place - 0.42, places)} {BOTTOM}V{scale.y(share)}H{_x(place + 0.42, places)}V{BOTTOM}z"
        for place, share in enumerate(shares)
    ]
    return Chart(title, across, _x_ticks([str(start) for start in starts]), scale.ticks(show), columns=columns)


class Bar(Struct, frozen=True):
    """An estimate as a bar with whiskers. All are percentages of its track."""

    width: str
    low: str
    high: str
    par: str


def bar(estimate: Estimate, most: float, par: float | None = None) -> Bar:
    def along(value: float) -> str:
        return f"{max(0, min(1, value / most)) * 100:.1f}%"

    low, high = estimate.bounds
    return Bar(along(estimate.value), along(low), along(high), "" if par is None else along(par))
