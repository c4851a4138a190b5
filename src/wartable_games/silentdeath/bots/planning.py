"""Choosing an operation and a force, by the forecast against what the others may bring."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec import Struct

from wartable.bots.bot import Decision
from wartable_games.silentdeath.bots.forecast import Force, Forecast, Prospect
from wartable_games.silentdeath.bots.strength import in_dock
from wartable_games.silentdeath.rules.limits import Limits, Operation, find_force
from wartable_games.silentdeath.rules.operations import ChooseOperation, CommitShips
from wartable_games.silentdeath.rules.proposals import aims
from wartable_games.silentdeath.rules.sides import is_a_repeat, limits_for
from wartable_games.silentdeath.rules.state import Campaign

DARING = (0.0, 0.5, 1.0)  # how far up their limits the enemy's secret forces may be
ALLIES_DARING = 0.0  # likewise: an ally may leave the fighting to us
DARING_ODDS = (2, 1, 1)  # of counting on each, among more than two Houses

Option = tuple[list[str], list[Prospect]]  # ships, and how they should fare against each daring


class Plan(Struct, frozen=True):
    operation: Operation
    ships: list[str]
    tpv: int
    points: float  # expected, like the next two
    lost: float
    gain: float  # over the average rival

    @property
    def _hope(self) -> str:
        return f"should earn about {self.points:.0f} points, and lose about {self.lost:.0f} TPV"

    @property
    def choice_of_operation(self) -> Decision[Campaign]:
        return Decision(ChooseOperation(self.operation), f"Going {self.operation.label} {self._hope}.")

    @property
    def choice_of_ships(self) -> Decision[Campaign]:
        return Decision(CommitShips(self.ships), f"A force of {self.tpv} TPV {self._hope}.")


class Planner:
    """For one session. It knows the fleets, and no secret."""

    def __init__(self, state: Campaign, chance: Random) -> None:
        self.state, self.chance, self.forecast = state, chance, Forecast(state)
        self._worked_out: dict[tuple[str, ...], list[Option]] = {}
        self.ships: dict[str, Force] = {}
        self._ranked: dict[str, list[str]] = {}  # the ships that can fly, the strongest for its TPV first
        for seat in state.session.players:
            ready = {
                ship: Force(tpv, in_dock(state, state.ships[ship])) for ship, tpv in state.fleet(seat).ready.items()
            }
            self.ships |= ready
            self._ranked[seat] = sorted(ready, key=lambda ship: -self.ships[ship].strength / self.ships[ship].tpv)

    def force_of(self, ships: list[str]) -> Force:
        return sum([self.ships[ship] for ship in ships], Force())

    def _guess(self, seat: str, operation: Operation, daring: float) -> Force:
        """Another player's secret force: their best ships, or a part of the last, up to so much TPV."""
        span = limits_for(self.state, seat, operation).totals
        left = tpv = max(span.start + daring * len(span), 1)
        strength = 0.0
        for ship in map(self.ships.__getitem__, self._ranked[seat]):
            strength += ship.strength * min(left / ship.tpv, 1)
            if (left := left - ship.tpv) <= 0:
                break
        return Force(tpv, strength)

    def _force(self, seat: str, within: Limits, aim: int) -> list[str]:
        """The best ships that fit under the `aim` or, if those are no legal force, any that are."""
        ranked, ships, left = self._ranked[seat], [], min(aim, within.totals.stop - 1)
        values = [int(self.ships[ship].tpv) for ship in ranked]
        for ship, value in zip(ranked, values, strict=True):
            if value <= left:
                ships.append(ship)
                left -= value
        if len(ships) >= within.ships and self.force_of(ships).tpv >= within.totals.start:
            return ships
        return [ranked[place] for place in find_force(values, within, aim) or ()]

    def _cases(self, seat: str, operations: Mapping[str, Operation]) -> list[dict[str, Force]]:
        """What the others may bring."""
        night = self.state.session
        allies = night.sides[night.side_of(seat)]
        friends = {each: self._guess(each, operations[each], ALLIES_DARING) for each in allies if each != seat}
        enemies = [each for each in operations if each not in allies]
        return [friends | {each: self._guess(each, operations[each], daring) for each in enemies} for daring in DARING]

    def _options(self, seat: str, known: Mapping[str, Operation]) -> list[Option]:
        """The largest force, a middling one and the smallest. An operation that isn't known is taken for a Sweep."""
        operations = {each: known.get(each, Operation.SWEEP) for each in self.state.session.players}
        if (key := (seat, *operations.values())) not in self._worked_out:
            within, cases = limits_for(self.state, seat, operations[seat]), self._cases(seat, operations)
            self._worked_out[key] = [
                (
                    ships,
                    [self.forecast.prospect(seat, operations, case | {seat: self.force_of(ships)}) for case in cases],
                )
                for aim in aims(within)
                if (ships := self._force(seat, within, aim))
            ]
        return self._worked_out[key]

    def _plans(self, seat: str, known: Mapping[str, Operation], hunch: list[float]) -> Iterator[Plan]:
        for ships, prospects in self._options(seat, known):
            points = lost = gain = 0.0
            for weight, each in zip(hunch, prospects, strict=True):
                points, lost, gain = points + weight * each.points, lost + weight * each.lost, gain + weight * each.gain
            yield Plan(
                known[seat], ships, sum([self.state.fleet(seat).ready[ship] for ship in ships]), points, lost, gain
            )

    def _hunch(self) -> list[float]:
        """How likely each of the enemy's darings is. It is drawn by lot, so that nobody can count on our choice.

        Among several Houses it counts on one. Hedging would always send a token force, which any larger one beats.
        """
        if len(self.state.playing) > 2:
            (drawn,) = self.chance.choices(DARING, DARING_ODDS)
            return [float(daring == drawn) for daring in DARING]
        weights = [self.chance.expovariate(1) for _ in DARING]
        return [weight / sum(weights) for weight in weights]

    def operations(self, seat: str, known: Mapping[str, Operation], attack: float = 0) -> list[Plan]:
        """Best first. `attack` is what going Offensive is worth for its own sake."""
        hunch, offered = self._hunch(), [each for each in Operation if not is_a_repeat(self.state, seat, each)]
        plans = [plan for each in offered for plan in self._plans(seat, {**known, seat: each}, hunch)]
        return sorted(plans, key=lambda plan: -plan.gain - attack * (plan.operation is Operation.OFFENSIVE))

    def forces(self, seat: str, known: Mapping[str, Operation]) -> list[Plan]:
        """Best first."""
        return sorted(self._plans(seat, known, self._hunch()), key=lambda plan: -plan.gain)
