"""1 MP moves 1 inch, and no model need stay near its squad."""

from math import dist
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable.tabletop.companion import why_no_call, why_not_placed
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK, rounded
from wartable.tabletop.shapes import Inches, Point
from wartable_games.operators.rules import activation, ransom, smash_and_grab, tape
from wartable_games.operators.rules.checks import why_cant_act, why_cant_afford
from wartable_games.operators.rules.forces import MOST_MODELS
from wartable_games.operators.rules.state import Mission, Model

DETOUR = 2.5  # times a model's MP: a way this long is still measured, so that a refusal can quote it

Called = Annotated[float, Meta(ge=0, le=1000)]


class Trip(Struct, gc=False):
    inches: float
    engages: list[str]  # at its end
    releases: bool
    way: tuple[Point, ...] = ()


def toll(state: Mission, model: Model, engages: list[str]) -> int:
    """For leaving a melee. Players who fight from the book pay what it says."""
    leaves = model.engaged and not {*model.engaged} <= {*engages}
    return state.numbers.leaving_melee if leaves and state.is_quick else 0


def _engaged_after(state: Mission, model: Model, course: tape.Course) -> list[str]:
    if not course.touches:
        return []
    return [enemy.name for enemy in state.enemies_of(model).fighters if enemy.base in course.touches]


def _why_no_way(state: Mission, model: Model, to: Point) -> Refusal:
    assert model.base
    drags = model.name == state.taker
    return (
        tape.why_no_room(state, model.name, model.base_at(*to), state.hostage if drags else "")
        or (drags and why_cant_afford(state, model, dist(model.base.centre, to), "That move", moving=True))
        or Refusal(f"{model.name} has no way there with the MP that it has.", tape.MOVEMENT)
    )


def _course(state: Mission, model: Model, to: Point) -> tape.Course | None:
    mp = state.mp_if_moving(model)
    return tape.course(state, model, to, mp) or tape.course(state, model, to, DETOUR * mp)


def can_reach(state: Mission, model: Model, to: Point) -> bool:
    """Quicker than asking why not, since it measures no detour."""
    course = tape.course(state, model, to, state.mp_if_moving(model))
    return course is not None and not _why_not_along(state, model, course)


def _why_not_along(state: Mission, model: Model, course: tape.Course) -> Refusal | None:
    extra = toll(state, model, _engaged_after(state, model, course)) if model.engaged else 0
    refusal = _why_not_so_far(state, model, course.way.inches, extra)
    return refusal or (ransom.why_cant_drag(state, course.way.points) if model.name == state.taker else None)


def _why_not_so_far(state: Mission, model: Model, inches: float, extra: int) -> Refusal | None:
    if inches <= SLACK:
        return Refusal(f"That doesn't move {model.name} at all.", tape.MOVEMENT)
    what = f"That move, with {extra} to leave the melee," if extra else "That move"
    return why_cant_afford(state, model, inches + extra, what, moving=True)


def _tell(state: Mission, table: Table, model: Model, trip: Trip, extra: int) -> None:
    met = [name for name in trip.engages if name not in model.engaged]
    template = "{model} pays {extra} MP to leave the melee, and " if extra else "{model} "
    template += "drags {hostage} {inches}" if model.name == state.taker else "moves {inches}"
    table.say(
        template + (", into contact with {met}." if met else "."),
        model=model.name,
        extra=extra,
        hostage=state.hostage,
        inches=in_inches(trip.inches),
        met=listed(met),
    )


class Move(Order[Mission]):
    """To `x`, `y`. Beside real miniatures, by `inches`: the other fields say how the move ended."""

    model: str
    x: Inches | None = None
    y: Inches | None = None
    inches: Called | None = None
    engages: Annotated[list[str], Meta(max_length=MOST_MODELS)] = []
    enters_holding_area: bool = False
    to_edge: Called | None = None  # the Hostage Taker's inches from a short edge

    def trip(self, state: Mission) -> Trip | None:
        model = state.models[self.model]
        if self.x is None or self.y is None:
            return Trip(self.inches or 0, list(dict.fromkeys(self.engages)), self.enters_holding_area)
        if not (course := _course(state, model, (self.x, self.y))):
            return None
        way = course.way
        releases = smash_and_grab.could_release(state, model)
        releases = releases and smash_and_grab.enters_holding_area(state, model, way.points)
        return Trip(way.inches, _engaged_after(state, model, course), releases, way.points)

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := why_cant_act(state, seat, self.model):
            return refusal
        model = state.models[self.model]
        if not state.on_screen:
            refusal = self._why_not_as_called(state, model)
            return refusal or _why_not_so_far(state, model, self.inches or 0, toll(state, model, self.engages))
        if self.inches is not None or self.engages or self.enters_holding_area or self.to_edge is not None:
            return why_no_call(state.on_screen, tape.COMPANION, True)
        if self.x is None or self.y is None:
            return why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y)
        course = _course(state, model, (self.x, self.y))
        return _why_not_along(state, model, course) if course else _why_no_way(state, model, (self.x, self.y))

    def _why_not_as_called(self, state: Mission, model: Model) -> Refusal | None:
        if refusal := why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y):
            return refusal
        if self.inches is None:
            return Refusal(f"Say how many inches {model.name} went.", tape.COMPANION)
        if self.engages and not {*self.engages} <= {each.name for each in state.fighters(state.opponent(model.seat))}:
            return Refusal("A model engages only enemies that are in the fight.", tape.COMPANION)
        if self.enters_holding_area and not smash_and_grab.could_release(state, model):
            return Refusal("Only the attacker releases prisoners, and only once.", "operators.ruling.6")
        if self.to_edge is not None and model.name != state.taker:
            return Refusal("Only the Hostage Taker's distance from an edge counts.", "operators.ruling.11")
        inches = self.inches or 0
        if self.enters_holding_area and inches < model.to_go - SLACK:
            reason = f"{model.name} is still at least {in_inches(model.to_go)} from the holding area."
            return Refusal(reason, tape.COMPANION)
        return None if self.to_edge is None else ransom.why_not_so_near(state, inches, self.to_edge)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        model, trip = state.models[self.model], self.trip(state)
        assert trip
        extra = toll(state, model, trip.engages)
        activation.spend_on_a_move(state, model, trip.inches + extra)
        if table.keeps_log:
            _tell(state, table, model, trip, extra)
        if trip.way:
            state.place(model, model.base_at(*trip.way[-1]))
            state.trail = trip.way
        if model.name == state.taker and trip.way:
            ransom.drag(state, trip.way)
        elif self.to_edge is not None:
            state.to_edge = self.to_edge
        model.to_go = rounded(model.to_go - trip.inches) if model.to_go > trip.inches else 0
        if model.engaged or trip.engages:
            state.engage(model, trip.engages)
        if trip.releases:
            smash_and_grab.release(state, table, model)

    def describe(self, state: Mission) -> str:
        trip = self.trip(state)
        words = f"Move {self.model} {in_inches(trip.inches if trip else 0)}"
        if trip and trip.engages:
            return f"{words}, into contact with {listed(trip.engages)}"
        if trip and trip.releases:
            return f"{words}, into the holding area"
        if self.to_edge == 0:
            return f"{words}, to a short edge"
        return words + ("" if self.x is None else f", to {self.x:.1f}, {self.y:.1f}")
