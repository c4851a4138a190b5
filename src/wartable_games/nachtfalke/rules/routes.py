"""Queued routes, which the referee plays out a step at a time, in the same order as moves by hand."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.nachtfalke.rules import movement
from wartable_games.nachtfalke.rules.movement import Move, Pass
from wartable_games.nachtfalke.rules.state import Campaign, Route
from wartable_games.nachtfalke.rules.trips import moves_left

RULE = "nachtfalke.ruling.15"


def route_cost(state: Campaign, route: Route) -> int:
    units = movement.party(state, route.unit, route.rider)
    return sum(movement.entry_cost(state, units, node) for node in route.path)


def route_in_words(state: Campaign, route: Route) -> str:
    names = " with ".join(unit.name for unit in movement.party(state, route.unit, route.rider))
    by_way_of = f" by way of {listed(route.path[:-1])}" if route.path[1:] else ""
    return f"{names} to {route.path[-1]}{by_way_of}"


def other_routes(state: Campaign, seat: str, *units: str | None) -> list[Route]:
    """The queued routes that these units have no part in."""
    return state.sealed[seat].routes_without(*units)


def _why_too_dear(state: Campaign, seat: str, new: list[Route]) -> Refusal | None:
    others = other_routes(state, seat, *(unit for route in new for unit in (route.unit, route.rider)))
    queued = sum(route_cost(state, route) for route in others)
    wp, treasury = sum(route_cost(state, route) for route in new), state.players[seat].treasury
    if wp + queued > treasury:
        promised = f", of which your other routes need {queued}" if queued else ""
        return Refusal(f"That costs {wp} WP, and you have {treasury}{promised}.", movement.RULE)
    return None


class QueueRoute(Order[Campaign]):
    unit: str
    path: Annotated[list[str], Meta(min_length=1, max_length=100)]
    rider: str | None = None

    @property
    def route(self) -> Route:
        return Route(self.unit, list(self.path), self.rider)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return self.why_impossible(state, seat) or _why_too_dear(state, seat, [self.route])

    def why_impossible(self, state: Campaign, seat: str) -> Refusal | None:
        return (
            movement.why_not_moving(state, seat)
            or movement.why_cant_set_out(state, seat, self.unit, self.rider)
            or self._why_not_the_way(state, seat)
        )

    def _why_not_the_way(self, state: Campaign, seat: str) -> Refusal | None:
        """Only what can't change is judged now: an enemy unit may leave, and an ally may relent."""
        units = movement.party(state, self.unit, self.rider)
        if len(self.path) > moves_left(state, units):
            left = counted(moves_left(state, units), "move")
            return Refusal(f"{units[0].name} has {left} left, not {len(self.path)}.", movement.RULE)
        for start, end in pairwise([units[0].node, *self.path]):
            if refusal := movement.why_no_route(state, start, end):
                return refusal
        for node in self.path[:-1]:
            if state.enemies(seat, owner := state.nodes[node].owner):
                return Refusal(f"{owner} controls {node}, so the route has to end there.", "nachtfalke.ruling.11")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        plans = state.sealed[seat]
        plans.routes = [*other_routes(state, seat, self.unit, self.rider), self.route]
        table.whisper([seat], "You queue {route}.", route=route_in_words(state, self.route))

    def describe(self, state: Campaign) -> str:
        return f"Send {route_in_words(state, self.route)} ({route_cost(state, self.route)} WP)"


class QueueRoutes(Order[Campaign]):
    """Several routes, all or none. They are still played out a step at a time."""

    routes: Annotated[list[QueueRoute], Meta(min_length=1, max_length=200)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        units = [unit for each in self.routes for unit in (each.unit, each.rider) if unit]
        if len(set(units)) < len(units):
            return Refusal("A unit can have only one route.", RULE)
        refusals = (each.why_impossible(state, seat) for each in self.routes)
        return next(filter(None, refusals), None) or _why_too_dear(state, seat, [each.route for each in self.routes])

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for each in self.routes:
            each.carry_out(state, seat, table)

    def describe(self, state: Campaign) -> str:
        return f"Queue {counted(len(self.routes), 'route')}"


class CancelRoute(Order[Campaign]):
    unit: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if any(route.unit == self.unit for route in state.sealed[seat].routes):
            return None
        return Refusal("You have queued no route for that unit.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        plans = state.sealed[seat]
        plans.routes, plans.blocked = other_routes(state, seat, self.unit), ""
        table.whisper([seat], "You cancel the route of {unit}.", unit=state.units[self.unit].name)

    def describe(self, state: Campaign) -> str:
        return f"Cancel the route of {state.units[self.unit].name}"


class FinishMoving(Order[Campaign]):
    """Pass as soon as the queued routes have run out."""

    finish: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.sealed[seat].finishing == self.finish:
            return Refusal("That is your standing order already.", RULE)
        return movement.why_not_moving(state, seat)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.sealed[seat].finishing = self.finish
        table.whisper([seat], "You will pass after your routes." if self.finish else "You will move on by hand.")
        if seat in state.planning:
            state.planning.remove(seat)
            table.say("{seat} has queued their routes.", seat=seat)

    def describe(self, state: Campaign) -> str:
        return "Pass once my routes are done" if self.finish else "Don't pass for me"


def play_on(state: Campaign, table: Table) -> None:
    """Move along queued routes until a player has to decide. One who has no legal move is skipped."""
    skipped = 0
    while not state.planning and state.pending:
        seat = state.pending[0]
        plans = state.sealed[seat]
        if plans.routes:
            if not _take_a_step(state, seat, table):
                return
            skipped = 0
        elif plans.finishing:
            table.reveal(seat)
            Pass().carry_out(state, seat, table)
        elif movement.can_move(state, seat):
            return
        elif skipped < len(state.pending):
            state.pending.append(state.pending.pop(0))
            skipped += 1
        else:
            state.pending = []


def _why_no_way_through(state: Campaign, seat: str, route: Route) -> Refusal | None:
    """A unit that only meant to pass through isn't marched into a battle without asking."""
    if route.path[1:] and state.hostile(route.path[0], seat):
        return Refusal(f"The enemy is at {route.path[0]}, so {state.units[route.unit].name} would stop there.", RULE)
    return None


def _take_a_step(state: Campaign, seat: str, table: Table) -> bool:
    plans = state.sealed[seat]
    route = plans.routes[0]
    step = Move(route.unit, route.path[0], route.rider)
    if refusal := step.why_not(state, seat) or _why_no_way_through(state, seat, route):
        if plans.blocked != refusal.reason:
            plans.blocked, plans.finishing = refusal.reason, False
            table.whisper([seat], "Your route is blocked: {reason}", reason=refusal.reason)
        return False
    table.reveal(seat)
    step.march(state, seat, table)
    del route.path[0]
    if not route.path:
        del plans.routes[0]
    return True
