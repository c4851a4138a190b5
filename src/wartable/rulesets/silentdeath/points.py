"""What a battle earns."""

from wartable.engine.table import Modifier
from wartable.rulesets.silentdeath.limits import Operation

MORE, TWICE, WIPED_OUT, EARLY = 30, 80, 10, 125
FOR_OPERATION = {Operation.OFFENSIVE: 0, Operation.SWEEP: 40, Operation.DEFENSIVE: 100}


def awards(
    inflicted: int, taken: int, wiped_out: bool, operation: Operation, early: bool, cumulative: bool = False
) -> list[Modifier]:
    """Each with its reason."""
    twice, tally = inflicted >= max(2 * taken, 1), f"{inflicted} TPV inflicted, {taken} taken"
    earned = (
        (inflicted > taken and (cumulative or not twice), f"more casualties: {tally}", MORE),
        (twice, f"twice the casualties: {tally}", TWICE),
        (wiped_out, "every enemy ship destroyed", WIPED_OUT),
        (True, f"going {operation.label}", FOR_OPERATION[operation]),
        (early, "an early session", EARLY),
    )
    return [Modifier(reason, points) for due, reason, points in earned if due]
