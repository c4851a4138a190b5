"""Each scenario's length and zones. The attacker in Smash and Grab, or else the first seat, has the near edge."""

from wartable.tabletop.shapes import Field
from wartable.tabletop.zones import Circle, Zone
from wartable_games.operators.rules.options import Numbers
from wartable_games.operators.rules.state import Mission, Scenario

USUAL_TURNS = {Scenario.SMASH_AND_GRAB: 6, Scenario.RANSOM: 7, Scenario.CONFRONTATION: 6}
SETUP_RULES = {
    Scenario.SMASH_AND_GRAB: "operators.ruling.5",
    Scenario.RANSOM: "operators.ruling.9",
    Scenario.CONFRONTATION: "operators.ruling.4",
}
NARROWEST_ZONE = 2


def length(scenario: Scenario, roll: int) -> int:
    """By a D10: one turn fewer on 1 or 2, and one more on 9 or 10."""
    return USUAL_TURNS[scenario] - (roll <= 2) + (roll >= 9)


def layout(scenario: Scenario, field: Field, numbers: Numbers) -> tuple[list[Zone], list[Zone]]:
    """The zones of the attacker and the defender, or of the first seat and the second."""
    width, height = field.width, field.height
    if scenario is Scenario.RANSOM:
        deep = numbers.ransom_zones
        return (
            [Zone(0, 0, deep, height), Zone(width - deep, 0, width, height)],
            [Zone(deep, 0, width - deep, deep), Zone(deep, height - deep, width - deep, height)],
        )
    near = far = (height - numbers.zones_apart) / 2
    if scenario is Scenario.SMASH_AND_GRAB:
        near, far = numbers.attacker_zone, numbers.defender_zone
    return [Zone(0, 0, width, near)], [Zone(0, height - far, width, height)]


def zones(state: Mission, seat: str) -> list[Zone]:
    first, second = layout(state.scenario, state.field, state.numbers)
    return first if seat == (state.attacker or state.seats[0]) else second


def capture_point(field: Field, numbers: Numbers) -> Circle:
    return Circle((field.width / 2, field.height / 2), numbers.capture_point / 2)


def holding_area(field: Field, numbers: Numbers, x: float) -> Zone:
    """Centred on `x`, inside the defender's zone and touching its front line."""
    front, half = field.height - numbers.defender_zone, numbers.holding_width / 2
    return Zone(x - half, front, x + half, front + min(numbers.holding_depth, numbers.defender_zone))


def shortest_side(scenario: Scenario, numbers: Numbers) -> float:
    """The least that a table needs between its long edges."""
    if scenario is Scenario.SMASH_AND_GRAB:
        return max(numbers.attacker_zone + numbers.defender_zone, numbers.holding_width)
    if scenario is Scenario.RANSOM:
        return max(numbers.capture_point, 2 * numbers.ransom_zones) + NARROWEST_ZONE
    return numbers.zones_apart + 2 * NARROWEST_ZONE
