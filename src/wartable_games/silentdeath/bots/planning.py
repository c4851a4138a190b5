"""Choosing an operation and a force, by weighing every way that luck, as 2d6, can fall for the two sides."""

from collections.abc import Iterator
from statistics import fmean

from msgspec import Struct

from wartable.bots.bot import Decision, Ideas
from wartable.engine.dice import TWO_D6
from wartable.engine.table import total
from wartable_games.silentdeath.rules import battle
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.operations import ChooseOperation, CommitShips, force_of
from wartable_games.silentdeath.rules.points import awards, is_early, is_twice
from wartable_games.silentdeath.rules.proposals import aims
from wartable_games.silentdeath.rules.sides import limits_for
from wartable_games.silentdeath.rules.state import Campaign

Losses = list[tuple[float, float]]  # TPV, and its chance

DARING = (0.1, 0.5, 1.0)  # how far up their limits the enemy's secret forces may be, each as likely
FIRE = 0.01  # of the enemy's TPV, for each turn and each pip of luck
UPKEEP = 0.05  # of a force's TPV, to reload and repair it
ROLLS = {rolled: float(chance) for rolled, chance in TWO_D6.odds(lambda rolled: rolled).items()}


class Plan(Struct):
    operation: Operation
    ships: list[str]
    tpv: int
    points: float  # expected, like the next two
    lost: float
    inflicted: float

    def gain(self, rivals: int) -> float:
        """Over the average rival."""
        return self.points - self.lost - UPKEEP * self.tpv + self.inflicted / rivals

    def __str__(self) -> str:
        return f"should earn about {self.points:.0f} points, and lose about {self.lost:.0f} TPV"


def _losses(state: Campaign, own: int, enemy: int, turns: int) -> Losses:
    """Spread fire leaves less of each ship for the aimed fire to destroy."""
    losses = []
    for rolled, chance in ROLLS.items():
        share = enemy * turns * rolled * FIRE / own
        aimed = share / 2
        losses.append((own * min(aimed / max(1 - share + aimed, 0.01), 1), chance))
    return losses


def _mean(losses: Losses) -> float:
    return sum(tpv * chance for tpv, chance in losses)


def _points(state: Campaign, operation: Operation, ours: Losses, theirs: Losses) -> float:
    early, cumulative = is_early(state), state.options.victory_points == "cumulative"
    beaten, ahead, twice = (
        total(awards(state.tables.points, inflicted, 2, False, operation, early, cumulative)) for inflicted in (1, 3, 4)
    )
    return sum(
        (beaten if inflicted <= taken else twice if is_twice(inflicted, taken) else ahead) * one * other
        for taken, one in ours
        for inflicted, other in theirs
    )


def _plans(state: Campaign, seat: str, operation: Operation) -> Iterator[Plan]:
    """With the largest force, a middling one and the smallest. An operation that isn't known is taken for a Sweep."""
    night, own = state.session, state.session.side_of(seat)
    known = night.operations | state.sealed[seat].operations | {seat: operation}
    turns = battle.length_with(known.values())

    def brought(side: int, daring: float) -> int:
        others = (other for other in night.sides[side] if other != seat)
        spans = (limits_for(state, other, known.get(other, Operation.SWEEP)).totals for other in others)
        return round(sum(span.start + daring * len(span) for span in spans))

    allies, enemies = brought(own, fmean(DARING)), [brought(1 - own, daring) for daring in DARING]
    within = limits_for(state, seat, operation)
    for ships in filter(None, (force_of(state, seat, within, aim) for aim in aims(within))):
        tpv = sum(state.tpv(state.ships[ship]) for ship in ships)
        side = allies + tpv
        battles = [(_losses(state, side, enemy, turns), _losses(state, enemy, side, turns)) for enemy in enemies]
        yield Plan(
            operation,
            ships,
            tpv,
            points=fmean(_points(state, operation, ours, theirs) for ours, theirs in battles),
            lost=fmean(_mean(ours) for ours, _ in battles) * tpv / side,
            inflicted=fmean(_mean(theirs) for _, theirs in battles),
        )


def _best_first(state: Campaign, plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.gain(len(state.playing) - 1))


def operations(state: Campaign, seat: str) -> Ideas[Campaign]:
    for plan in _best_first(state, [plan for each in Operation for plan in _plans(state, seat, each)]):
        yield Decision(ChooseOperation(plan.operation), f"Going {plan.operation.label} {plan}.")


def forces(state: Campaign, seat: str) -> Ideas[Campaign]:
    for plan in _best_first(state, list(_plans(state, seat, state.session.operations[seat]))):
        yield Decision(CommitShips(plan.ships), f"A force of {plan.tpv} TPV {plan}.")
