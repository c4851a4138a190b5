"""What a battle earns."""

from wartable.engine.table import Modifier
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.tables import Points


def is_early(state: Campaign) -> bool:
    return state.number <= state.options.early_sessions


def is_twice(inflicted: float, taken: float) -> bool:
    return inflicted > 0 and inflicted >= 2 * taken


def awards(
    points: Points,
    inflicted: int,
    taken: int,
    wiped_out: bool,
    operation: Operation,
    early: bool,
    cumulative: bool = False,
) -> list[Modifier]:
    """Each with its reason."""
    twice, tally = is_twice(inflicted, taken), f"{inflicted} TPV inflicted, {taken} taken"
    earned = (
        (inflicted > taken and (cumulative or not twice), f"more casualties: {tally}", points.more_casualties),
        (twice, f"twice the casualties: {tally}", points.twice_the_casualties),
        (wiped_out, "every enemy ship destroyed", points.wiped_out),
        (True, f"going {operation.label}", points.operation[operation]),
        (early, "an early session", points.early_session),
    )
    return [Modifier(reason, value) for due, reason, value in earned if due]
