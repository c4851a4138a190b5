"""Ransom: the hostage, and the Hostage Taker who drags it to a short edge."""

from collections.abc import Iterator, Sequence

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.tabletop.approach import in_contact
from wartable.tabletop.bases import CONTACT, ahead, heading_to
from wartable.tabletop.companion import why_not_placed
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Inches, Point
from wartable_games.operators.rules import scenarios, tape
from wartable_games.operators.rules.checks import why_no_model, why_not_now
from wartable_games.operators.rules.forces import is_growler
from wartable_games.operators.rules.state import Mission, Model, Phase

RULE = "operators.ransom"
CAPTURE_POINT = "operators.ruling.9"
LEFT, RIGHT = 270, 90


def to_edge(state: Mission, base: Base) -> float:
    """Inches to the nearer short edge: 0 when it touches."""
    gap = min(base.x, state.field.width - base.x) - base.size / 2
    return round(gap, 6) if gap > CONTACT else 0.0


def least_at_the_start(state: Mission) -> float:
    """The capture point's own inches from a short edge."""
    return max(0, state.field.width - state.numbers.capture_point) / 2


def nearest_after(state: Mission, inches: float) -> float:
    """Beside real miniatures, the least that the Hostage Taker can be from a short edge after moving so far."""
    before = least_at_the_start(state) if state.to_edge is None else state.to_edge
    return max(0, round(before - inches, 6))


def why_not_so_near(state: Mission, inches: float, called: float) -> Refusal | None:
    if called >= nearest_after(state, inches) - SLACK:
        return None
    before, after = in_inches(nearest_after(state, 0)), in_inches(nearest_after(state, inches))
    reason = f"{state.taker} was {before} from a short edge, so a move of {in_inches(inches)} leaves at least {after}."
    return Refusal(reason, "operators.ruling.11")


def _seized(state: Mission, taker: Base, hostage: Model) -> Base | None:
    """The hostage's place at the start: in the capture point, and towards its middle if there is room."""
    point = scenarios.capture_point(state.field, state.numbers)
    places = in_contact(taker, hostage.profile.base_inches, heading_to(taker.centre, point.centre))
    return next((b for b in places if point.holds(b) and not tape.why_not_on_open_ground(state.field, "", b)), None)


def why_no_pair(state: Mission, taker: Model, hostage: Model, at: Point) -> Refusal | None:
    base = taker.base_at(*at)
    if not scenarios.capture_point(state.field, state.numbers).holds(base):
        return Refusal(f"{taker.name} has to start wholly inside the capture point.", CAPTURE_POINT)
    if refusal := tape.why_not_on_open_ground(state.field, taker.name, base):
        return refusal
    if not _seized(state, base, hostage):
        return Refusal(f"That leaves no room for {hostage.name} in the capture point.", CAPTURE_POINT)
    return None


def places_for_pair(state: Mission, taker: Model, hostage: Model) -> Iterator[Point]:
    """The Hostage Taker's, from the capture point's rim inward, and nearest to the short edges first."""
    point = scenarios.capture_point(state.field, state.numbers)
    rim = point.radius - taker.profile.base_inches / 2
    for inward in range(int(rim) + 1):
        for turn in (0, 30, -30, 60, -60, 90):
            places = (ahead(point.centre, side + turn, rim - inward) for side in (LEFT, RIGHT))
            yield from (at for at in places if not why_no_pair(state, taker, hostage, at))


class SeizeHostage(Order[Mission]):
    """The Hostage Taker starts at `x`, `y`, with the hostage in base contact."""

    hostage: str
    taker: str
    x: Inches | None = None
    y: Inches | None = None

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := (
            why_not_now(state, seat, Phase.HOSTAGE)
            or why_no_model(state.models, self.hostage)
            or why_no_model(state.models, self.taker)
            or why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y)
        ):
            return refusal
        hostage, taker = state.models[self.hostage], state.models[self.taker]
        if hostage.seat == seat or taker.seat != seat:
            return Refusal("The hostage is one of the defender's models, and the Hostage Taker one of yours.", RULE)
        if is_growler(hostage.profile.race or ""):
            return Refusal(f"{hostage.name} is a Growler, and they are never hostages.", RULE)
        return None if self.x is None or self.y is None else why_no_pair(state, taker, hostage, (self.x, self.y))

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        hostage, taker = state.models[self.hostage], state.models[self.taker]
        state.hostage, state.taker, state.phase = hostage.name, taker.name, Phase.DEPLOYMENT
        base = None if self.x is None or self.y is None else taker.base_at(self.x, self.y)
        state.deploy(taker, base)
        state.deploy(hostage, _seized(state, base, hostage) if base else None)
        state.to_edge = to_edge(state, base) if base else least_at_the_start(state)
        table.say("{seat}'s {taker} takes {hostage} hostage.", seat=seat, taker=taker.name, hostage=hostage.name)

    def describe(self, state: Mission) -> str:
        where = "" if self.x is None else f", at {self.x:.1f}, {self.y:.1f}"
        return f"Have {self.taker} take {self.hostage} hostage{where}"


def dragged(state: Mission, way: Sequence[Point]) -> Base | None:
    """The hostage's place after the Hostage Taker's move: right behind it, or as near to that as there is room."""
    hostage, end = state.models[state.hostage], state.models[state.taker].base_at(*way[-1])
    places = in_contact(end, hostage.profile.base_inches, heading_to(way[-1], way[-2]))
    return next((base for base in places if not tape.why_no_room(state, hostage.name, base, state.taker)), None)


def why_cant_drag(state: Mission, way: Sequence[Point]) -> Refusal | None:
    if dragged(state, way):
        return None
    return Refusal(f"That leaves no room for {state.hostage} in base contact.", "operators.ruling.11")


def drag(state: Mission, way: Sequence[Point]) -> None:
    state.place(state.models[state.hostage], dragged(state, way))
    state.to_edge = to_edge(state, state.models[state.taker].base_at(*way[-1]))
