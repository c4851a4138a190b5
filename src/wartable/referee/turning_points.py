"""Who was ahead from turn to turn, and where that changed. It reads a spectator's part of a few saved states."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from wartable.bots.playbook import BySeat
from wartable.engine.state import seen_by
from wartable.referee.history import History
from wartable.referee.position import position_after
from wartable.referee.referee import Referee
from wartable.referee.sides import Side, sides_of
from wartable.registry import playbook

MOST_LEAD_CHANGES = 3  # the last ones


class Sample(Struct, frozen=True):
    turn: int  # the one that has just ended
    place: int  # among the orders that stand
    standing: BySeat


class TurningPoint(Struct, frozen=True):
    kind: Literal["lead", "swing"]
    side: Side  # which gained
    turn: int
    seq: int


class Course:
    """The course of a game, without the orders that were undone."""

    def __init__(self, referee: Referee[Any]) -> None:
        self._referee, self._playbook, self._sides = referee, playbook(referee.rules.id), sides_of(referee)
        orders = [step.entry.seq for step in History(referee.journal, referee.rules).latest_first()]
        self._rows = [0, *reversed(orders)]
        self._read: dict[int, tuple[int, BySeat]] = {}
        self.samples = self._sample()

    def _at(self, place: int) -> tuple[int, BySeat]:
        """The turn and the standing."""
        if place not in self._read:
            position = position_after(self._rows[place], self._referee.journal, self._referee.rules)
            state = seen_by(position.state, None)
            standing = {seat: round(figure, 2) for seat, figure in self._playbook.standing(state).items()}
            self._read[place] = self._playbook.turn(state), standing
        return self._read[place]

    def _turn_starts(self, first: int, last: int) -> list[int]:
        """By halving, so that few states are read."""
        if self._at(first)[0] == self._at(last)[0]:
            return []
        middle = (first + last) // 2
        return [last] if middle == first else self._turn_starts(first, middle) + self._turn_starts(middle, last)

    def _sample(self) -> list[Sample]:
        """At the start, and at the end of each turn. There are none if the game doesn't say who is ahead."""
        last = len(self._rows) - 1
        ends = {max(self._at(0)[0] - 1, 0): 0}
        ends |= {self._at(place - 1)[0]: place for place in self._turn_starts(0, last)}
        if last not in ends.values():
            ends[max(self._at(last)[0], 1)] = last
        samples: list[Sample] = []
        for turn in sorted(ends, key=ends.__getitem__):
            samples = [each for each in samples if each.turn < turn]  # the organiser may have set the turn back
            samples.append(Sample(turn, ends[turn], self._at(ends[turn])[1]))
        return [each for each in samples if each.standing.keys() >= {*self._referee.seats}]

    def _margin(self, side: Side, place: int) -> float:
        """How far a side is ahead of the best of the others."""
        standing = self._at(place)[1]
        others = [figure for seat, figure in standing.items() if seat not in side]
        return max(standing.get(seat, 0) for seat in side) - max(others) if others else 0

    def _passing(self, side: Side, margin: float, before: Sample, after: Sample) -> int:
        """A row at which the side's margin rose above this one."""
        places = range(before.place + 1, after.place)
        found = bisect_left(places, True, key=lambda place: self._margin(side, place) > margin)
        return self._rows[places[found] if found < len(places) else after.place]

    def turning_points(self) -> list[TurningPoint]:
        """The last few changes of the lead, and the largest swing if it came in another turn."""
        turns = list(pairwise(self.samples))
        changes: list[tuple[Side, Sample, Sample]] = []
        leader = self._leader(self.samples[0]) if turns else None
        for before, after in turns:
            if (ahead := self._leader(after)) and ahead != leader:
                changes.append((ahead, before, after))
                leader = ahead
        points = [
            TurningPoint("lead", side, after.turn, self._passing(side, 0, before, after))
            for side, before, after in changes[-MOST_LEAD_CHANGES:]
        ]
        swings = [(side, before, after) for before, after in turns for side in self._sides]
        if (largest := max(swings, key=lambda swing: self._gain(*swing), default=None)) and self._gain(*largest) > 0:
            side, before, after = largest
            if all(point.turn != after.turn for point in points):
                halfway = self._margin(side, before.place) + self._gain(*largest) / 2
                points.append(TurningPoint("swing", side, after.turn, self._passing(side, halfway, before, after)))
        return points

    def _leader(self, sample: Sample) -> Side | None:
        return next((side for side in self._sides if self._margin(side, sample.place) > 0), None)

    def _gain(self, side: Side, before: Sample, after: Sample) -> float:
        return self._margin(side, after.place) - self._margin(side, before.place)

    def turn_of(self, seq: int) -> int:
        """The turn in which a row's order was given."""
        return self._at(max(bisect_left(self._rows, seq) - 1, 0))[0]
