"""What a battle between two forces should cost and earn each side."""

from collections.abc import Mapping
from math import exp, log

from msgspec import Struct

from wartable.engine.table import total
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.points import awards, is_early
from wartable_games.silentdeath.rules.state import Campaign

# Fitted to battles between random forces. Each is a term in the log of some odds.
EXPOSED, AGAINST_DEFENDERS = 0.3, -0.1  # of losing a ship, between equals
BY_STRENGTH = 2.5  # and times the log of the ratio of strengths
BY_CASUALTIES = 1.6  # of inflicting more, times the log of the ratio that is expected
TWICE = -0.7  # and of inflicting twice as much
ALL_OF_THEM = 4  # the power of the share that a side should lose, which is its chance to be wiped out
UPKEEP = 0.1  # of the TPV that comes home, to reload and repair it after an even battle
LEAST = 0.01  # of a strength or of casualties, to keep a ratio finite


class Force(Struct, frozen=True):
    tpv: float = 0
    strength: float = 0

    def __add__(self, other: "Force") -> "Force":
        return Force(self.tpv + other.tpv, self.strength + other.strength)


class Prospect(Struct, frozen=True):
    """What one player can expect."""

    points: float
    lost: float  # TPV
    gain: float  # over the average rival


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


class Forecast:
    """For tonight's sides, by the campaign's own tables."""

    def __init__(self, state: Campaign) -> None:
        early, cumulative = is_early(state), state.options.victory_points == "cumulative"

        def earned(operation: Operation, inflicted: int = 0, taken: int = 0, wiped_out: bool = False) -> int:
            return total(awards(state.tables.points, inflicted, taken, wiped_out, operation, early, cumulative))

        self._sides, self._rivals = state.session.sides, len(state.playing) - 1
        self._anyway = {operation: earned(operation) for operation in Operation}
        self._more, self._twice, self._all = (
            earned(Operation.SWEEP, *result) - self._anyway[Operation.SWEEP]
            for result in ((3, 2), (2, 1), (0, 0, True))
        )

    def _points(self, inflicted: float, taken: float, enemy_share: float) -> float:
        lead = BY_CASUALTIES * log((inflicted + LEAST) / (taken + LEAST))
        for_casualties = self._more * _chance(lead) + (self._twice - self._more) * _chance(lead + TWICE)
        return for_casualties + self._all * enemy_share**ALL_OF_THEM

    def prospect(self, seat: str, operations: Mapping[str, Operation], forces: Mapping[str, Force]) -> Prospect:
        sides = self._sides[::-1] if seat in self._sides[1] else self._sides
        ours, theirs = (sum([forces[each] for each in side], Force()) for side in sides)
        edge = BY_STRENGTH * log((ours.strength + LEAST) / (theirs.strength + LEAST))
        they_face, we_face = (
            AGAINST_DEFENDERS if all(operations[each] is Operation.DEFENSIVE for each in side) else EXPOSED
            for side in sides
        )
        shares = _chance(we_face - edge), _chance(they_face + edge)
        taken, inflicted = shares[0] * ours.tpv, shares[1] * theirs.tpv
        points = self._points(inflicted, taken, shares[1]), self._points(taken, inflicted, shares[0])
        gain = 0.0
        for side, share, earned in zip(sides, shares, points, strict=True):
            for each in side:
                net = (
                    self._anyway[operations[each]] + earned - forces[each].tpv * share * (1 + 2 * UPKEEP * (1 - share))
                )
                gain += net if each == seat else -net / self._rivals
        return Prospect(self._anyway[operations[seat]] + points[0], shares[0] * forces[seat].tpv, gain)
