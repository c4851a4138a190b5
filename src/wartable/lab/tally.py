"""What the games of one setup add up to. Only the seeds of games that went wrong are kept one by one."""

from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from wartable.lab.estimates import Estimate, Sums, wilson
from wartable.lab.trial import Outcome


class Measure(NamedTuple):
    group: str
    name: str
    is_rate: bool = False


BY_SEAT, BY_BOT, NO_WINNER, HEAD_START = "Wins by seat", "Wins by bot", "Games without a winner", "Head starts"
ENDS = {end: Measure(NO_WINNER, end.capitalize(), True) for end in ("drawn", "unfinished", "failed")}
FIRST = Measure(HEAD_START, "First player wins", True)
EARLY = Measure(HEAD_START, "Early leader wins", True)
TURNS, ORDERS = Measure("Length", "Turns"), Measure("Length", "Orders")

Readings = dict[Measure, float]


def readings(outcome: Outcome) -> Readings:
    """What one game says about each measure. A measure that doesn't apply to it is left out."""
    winners, lineup = outcome.winners, outcome.lineup
    winning_bots = [lineup[seat] for seat in winners]
    read: Readings = {Measure(BY_SEAT, seat, True): seat in winners for seat in lineup}
    read |= {Measure(BY_BOT, bot, True): bot in winning_bots for bot in lineup.values()}
    read |= {measure: outcome.end == end for end, measure in ENDS.items()}
    if winners and outcome.first:
        read[FIRST] = outcome.first in winners
    if winners and outcome.early_leader:
        read[EARLY] = outcome.early_leader in winners
    if outcome.finished:
        read[TURNS], read[ORDERS] = outcome.turns, outcome.orders
        for title, amounts in outcome.figures.items():
            read |= {Measure(title, seat): float(amount) for seat, amount in amounts.items()}
    return read


class Tally:
    def __init__(self, label: str, seats: list[str]) -> None:
        self.label, self.seats = label, seats
        self.games = self.orders = 0
        self.ends: Counter[str] = Counter()
        self.stand_ins: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.seats_held: Counter[str] = Counter()
        self.troubles: dict[tuple[str, str], list[int]] = defaultdict(list)  # seeds, by end and cause
        self._sums: dict[Measure, Sums] = defaultdict(Sums)
        self._changes: dict[Measure, Sums] = defaultdict(Sums)
        self._leads: dict[int, Sums] = defaultdict(Sums)
        self._rises: dict[tuple[str, str], list[float]] = defaultdict(list)  # of each curve and seat, by turn
        self._examples: dict[tuple[tuple[str, ...], int], int] = {}  # a seed for each result and length
        self._results: Counter[tuple[str, ...]] = Counter()

    def add(self, outcome: Outcome, read: Readings, baseline: Readings) -> None:
        """`baseline` is what the first setup gave on the same seed."""
        self.games += 1
        self.orders += outcome.orders
        self.ends[outcome.end] += 1
        self.stand_ins.update(dict.fromkeys(outcome.stand_ins, 1))
        self.seats_held.update(outcome.lineup.values())
        for measure, value in read.items():
            self._sums[measure].add(value)
            if baseline is not read and measure in baseline:
                self._changes[measure].add(value - baseline[measure])
        if outcome.finished:
            self._add_course(outcome)
        else:
            self.troubles[outcome.end, outcome.reason].append(outcome.seed)

    def _add_course(self, outcome: Outcome) -> None:
        self.lengths[outcome.turns] += 1
        self._results[outcome.winners] += 1
        self._examples.setdefault((outcome.winners, outcome.turns), outcome.seed)
        for turn, leader in enumerate(outcome.leaders[: outcome.turns]):
            if turn and leader and outcome.winners:
                self._leads[turn].add(leader in outcome.winners)
        last: dict[tuple[str, str], float] = {}
        for turn, curves in enumerate(outcome.curves):
            for title, amounts in curves.items():
                for seat, amount in amounts.items():
                    rises = self._rises[line := (title, seat)]
                    rises += [0] * (turn + 1 - len(rises))
                    rises[turn] += amount - last.get(line, 0)
                    last[line] = amount

    def wins(self, group: str, name: str) -> int:
        return int(self._sums.get(Measure(group, name, True), Sums()).total)

    def estimates(self) -> dict[Measure, Estimate]:
        return {measure: sums.rate() if measure.is_rate else sums.mean() for measure, sums in self._sums.items()}

    def changes(self) -> dict[Measure, Estimate]:
        """From the first setup, seed by seed."""
        changes = self._changes.items()
        return {measure: sums.change_in_rate() if measure.is_rate else sums.mean() for measure, sums in changes}

    def shares(self) -> dict[str, Estimate]:
        """Each seat's share of the games that had a winner."""
        decided = self.ends["won"]
        return {seat: wilson(self.wins(BY_SEAT, seat), decided) for seat in self.seats} if decided else {}

    def fair_share(self) -> float:
        """What each seat's share would be if all were equal: more than one in so many, where sides win together."""
        winners = sum(self.wins(BY_SEAT, seat) for seat in self.seats)
        return (winners / self.ends["won"] if winners else 1) / len(self.seats)

    def leads(self) -> dict[int, Estimate]:
        """How often whoever leads after a turn goes on to win."""
        return {turn: self._leads[turn].rate() for turn in sorted(self._leads)}

    def curves(self) -> dict[str, dict[str, list[float]]]:
        """Means at the start of each turn, then at the end. A game that is over counts with its last amounts."""
        curves: dict[str, dict[str, list[float]]] = {}
        finished = self.lengths.total()
        for (title, seat), rises in self._rises.items():
            curves.setdefault(title, {})[seat] = [total / finished for total in accumulate(rises)]
        return curves

    def length_at(self, share: float) -> int:
        """The number of turns within which this share of the finished games ended."""
        lengths = sorted(self.lengths)
        ended = zip(lengths, accumulate(self.lengths[turns] for turns in lengths), strict=True)
        return next((turns for turns, games in ended if games >= share * self.lengths.total()), 0)

    def typical(self) -> int | None:
        """The seed of a game with the commonest result, and as near as can be the median length."""
        if not self._results:
            return None
        commonest, median = self._results.most_common(1)[0][0], self.length_at(0.5)
        return self._examples[min(self._examples, key=lambda each: (each[0] != commonest, abs(each[1] - median)))]
