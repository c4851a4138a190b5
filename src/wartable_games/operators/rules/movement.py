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
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Inches, Point
from wartable_games.operators.rules import activation, ransom, smash_and_grab, tape
from wartable_games.operators.rules.checks import why_cant_act, why_cant_afford
from wartable_games.operators.rules.forces import MOST_MODELS
from wartable_games.operators.rules.state import Mission, Model

DETOUR = 2.5  # times a model's MP: a way this long is still measured, so that a refusal can quote it

Called = Annotated[float, Meta(ge=0, le=1000)]


class Trip(Struct):
    inches: float
    engages: list[str]  # at its end
    releases: bool
    way: tuple[Point, ...] = ()


def toll(state: Mission, model: Model, engages: list[str]) -> int:
    """For leaving a melee. Players who fight from the book pay what it says."""
    leaves = any(enemy not in engages for enemy in model.engaged)
    return state.numbers.leaving_melee if leaves and state.is_quick else 0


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
        to, mp = (self.x, self.y), state.mp_if_moving(model)
        way = tape.walk(state, model, to, mp) or tape.walk(state, model, to, DETOUR * mp)
        if not way:
            return None
        releases = smash_and_grab.could_release(state, model)
        releases = releases and smash_and_grab.enters_holding_area(state, model, way.points)
        return Trip(way.inches, tape.enemies_touching(state, model, model.base_at(*to)), releases, way.points)

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        called = self.inches is not None, self.engages, self.enters_holding_area, self.to_edge is not None
        if refusal := (
            why_cant_act(state, seat, self.model)
            or why_no_call(state.on_screen, tape.COMPANION, *called)
            or why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y)
        ):
            return refusal
        model = state.models[self.model]
        if refusal := self._why_not_there(state, model) or self._why_not_as_called(state, model):
            return refusal
        if not (trip := self.trip(state)):
            if model.name == state.taker and (refusal := self._why_out_of_the_takers_reach(state, model)):
                return refusal
            return Refusal(f"{model.name} has no way there with the MP that it has.", tape.MOVEMENT)
        if trip.inches <= SLACK:
            return Refusal(f"That doesn't move {model.name} at all.", tape.MOVEMENT)
        extra = toll(state, model, trip.engages)
        what = f"That move, with {extra} to leave the melee," if extra else "That move"
        refusal = why_cant_afford(state, model, trip.inches + extra, what, moving=True)
        return refusal or (ransom.why_cant_drag(state, trip.way) if trip.way and model.name == state.taker else None)

    def _why_out_of_the_takers_reach(self, state: Mission, model: Model) -> Refusal | None:
        assert model.base and self.x is not None and self.y is not None
        return why_cant_afford(state, model, dist(model.base.centre, (self.x, self.y)), "That move", moving=True)

    def _why_not_there(self, state: Mission, model: Model) -> Refusal | None:
        if self.x is None or self.y is None:
            return None
        leaving = state.hostage if model.name == state.taker else ""
        return tape.why_no_room(state, model.name, model.base_at(self.x, self.y), leaving)

    def _why_not_as_called(self, state: Mission, model: Model) -> Refusal | None:
        if not state.on_screen and self.inches is None:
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
        extra, met = toll(state, model, trip.engages), [name for name in trip.engages if name not in model.engaged]
        activation.spend_on_a_move(state, model, trip.inches + extra)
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
        if trip.way:
            model.base, state.trail = model.base_at(*trip.way[-1]), trip.way
        if model.name == state.taker and trip.way:
            ransom.drag(state, trip.way)
        elif self.to_edge is not None:
            state.to_edge = self.to_edge
        model.to_go = max(0, round(model.to_go - trip.inches, 6))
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
