"""A scenario's setup diagram, and the same marks on the table itself."""

from collections.abc import Sequence

from wartable.tabletop.shapes import Field
from wartable.tabletop.zones import Zone
from wartable.web.pages import Context
from wartable.web.seat_styles import SeatStyle, seat_styles
from wartable.web.tabletop.contents import Area
from wartable.web.tabletop.scenery import scenery
from wartable.web.tabletop.view import drawn_areas
from wartable.web.viewer import Viewer
from wartable_games.operators.rules import scenarios
from wartable_games.operators.rules.options import Numbers
from wartable_games.operators.rules.state import Mission, Phase, Scenario

ROLES = ("Attacker", "Defender")
LABEL_LETTERS = 24  # a longer name stands only in the key
AIMS = {
    Scenario.SMASH_AND_GRAB: (
        "The attacker has to get into the holding area, then keep the defenders away from the prisoners while they run "
        "for the attacker's edge. Half of them is a Solid Victory, and all a Major one."
    ),
    Scenario.RANSOM: (
        "The attacker's Hostage Taker has to drag one of the defender's models to a short edge, on half its MP. "
        "The defender has to kill it first. Whoever kills the hostage loses."
    ),
    Scenario.CONFRONTATION: "Destroy more PV than the enemy does. Destroying the whole enemy force is a Major Victory.",
}


def _depth(zone: Zone) -> float:
    return min(zone.right - zone.left, zone.top - zone.bottom)


def _label(name: str, zone: Zone) -> str:
    fits = len(name) <= LABEL_LETTERS and _depth(zone) == zone.top - zone.bottom
    return f"{name}, " * fits + f"{_depth(zone):g}″"


def _diagram(
    scenario: Scenario, field: Field, numbers: Numbers, sides: Sequence[tuple[str, SeatStyle]], holding: Zone | None
) -> Context:
    areas = [
        Area(zone, _label(name, zone), worn)
        for (name, worn), zones in zip(sides, scenarios.layout(scenario, field, numbers), strict=True)
        for zone in zones
    ]
    if scenario is Scenario.SMASH_AND_GRAB:
        areas.append(Area(holding or scenarios.holding_area(field, numbers, field.width / 2), "Holding area"))
    if scenario is Scenario.RANSOM:
        areas.append(Area(scenarios.capture_point(field, numbers), f"Capture point, {numbers.capture_point:g}″"))
    return scenery(field) | {
        "scenario": scenario,
        "aim": AIMS[scenario],
        "areas": drawn_areas(field, areas),
        "sides": sides,
    }


def _before_the_roles(scenario: Scenario, field: Field, numbers: Numbers) -> Context:
    names = ("One side", "The other") if scenario is Scenario.CONFRONTATION else ROLES
    return _diagram(scenario, field, numbers, list(seat_styles(names).items()), None)


def on_a_bare_table(scenario: Scenario, numbers: Numbers) -> Context:
    """Of the usual size, unless the numbers need a larger one."""
    height = max(36, scenarios.shortest_side(scenario, numbers))
    return _before_the_roles(scenario, Field("Table", height + 12, height), numbers)


def _near_first(state: Mission) -> list[str]:
    return [state.attacker, state.defender] if state.attacker else state.seats


def of_game(viewer: Viewer[Mission]) -> Context:
    state = viewer.state
    if not state.attacker and state.scenario is not Scenario.CONFRONTATION:
        return _before_the_roles(state.scenario, state.field, state.numbers)
    sides = [(seat, viewer.seat_styles[seat]) for seat in _near_first(state)]
    return _diagram(state.scenario, state.field, state.numbers, sides, state.holding_area)


def marks(viewer: Viewer[Mission]) -> list[Area]:
    """The zones until play begins; then the edges that matter."""
    state, field = viewer.state, viewer.state.field
    if state.phase is Phase.OPENING:
        return []
    areas = [Area(state.holding_area, "Holding area" * (not state.prisoners))] if state.holding_area else []
    if not state.turn:
        areas += [Area(zone, "", viewer.seat_styles[s]) for s in state.seats for zone in scenarios.zones(state, s)]
        if state.scenario is Scenario.RANSOM:
            areas.append(Area(scenarios.capture_point(field, state.numbers), "Capture point" * (not state.taker)))
    elif state.attacker:
        edges = [Zone(0, 0, 0.5, field.height), Zone(field.width - 0.5, 0, field.width, field.height)]
        ways_out = edges if state.taker else [Zone(0, 0, field.width, 0.5)]
        areas += [Area(edge, "", viewer.seat_styles[state.attacker]) for edge in ways_out]
    return areas
