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


def awards_of(state: Campaign, seat: str, lost: list[str], casualties: list[int]) -> list[Modifier]:
    """For tonight's battle, with these ships lost, and so much TPV by each side."""
    night, own = state.session, state.session.side_of(seat)
    return awards(
        state.tables.points,
        inflicted=casualties[1 - own],
        taken=casualties[own],
        wiped_out=all(ship in lost for enemy in night.sides[1 - own] for ship in night.forces[enemy]),
        operation=night.operations[seat],
        early=is_early(state),
        cumulative=state.options.victory_points == "cumulative",
    )
