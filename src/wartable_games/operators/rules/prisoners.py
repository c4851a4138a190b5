"""The released prisoners' move, after all activations."""

from collections.abc import Iterator
from math import dist, sqrt
from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable.tabletop.approach import part_way, way_to_near_edge
from wartable.tabletop.companion import why_no_call, why_not_placed
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Inches, Point
from wartable_games.operators.rules import tape
from wartable_games.operators.rules.checks import why_no_model, why_not_now
from wartable_games.operators.rules.forces import MOST_MODELS
from wartable_games.operators.rules.state import Mission, Model, Phase

RULE = "operators.ruling.7"
TRIES_TO_THE_INCH = 4


def pinned_by(state: Mission, prisoner: Model) -> list[str]:
    """The defenders that are too close for it to move. Beside real miniatures, those that were when it last tried."""
    guards = state.fighters(state.defender)
    if not state.on_screen:
        return [guard.name for guard in guards if guard.name in state.called_pins.get(prisoner.name, ())]
    return [guard.name for guard in tape.within(prisoner.base, state.numbers.pinning_range, guards)]


def yet_to_move(state: Mission) -> list[Model]:
    return [each for each in state.prisoners.values() if state.released and each.status == "active" and not each.done]


def from_safety(prisoner: Model) -> float:
    assert prisoner.base
    return prisoner.base.y - prisoner.base.size / 2


def check_for_guards(state: Mission, table: Table) -> None:
    for prisoner in yet_to_move(state) if state.on_screen else ():
        if guards := pinned_by(state, prisoner):
            _pin(table, prisoner, guards)


def _pin(table: Table, prisoner: Model, guards: list[str]) -> None:
    table.say("{prisoner} is pinned by {guards}.", prisoner=prisoner.name, guards=listed(guards))
    prisoner.done = True


def _stepped_to(prisoner: Model, x: float, y: float) -> Point:
    """A place beyond the attacker's edge counts as one on it."""
    return x, max(y, prisoner.profile.base_inches / 2)


def least_gain(prisoner: Model) -> float:
    """The inches by which a move has to bring it nearer the attacker's edge."""
    return prisoner.profile.mp / 2


def why_cant_go(state: Mission, prisoner: Model, to: Point) -> Refusal | None:
    assert prisoner.base
    name, mp, end = prisoner.name, prisoner.profile.mp, prisoner.base_at(*to)
    if refusal := tape.why_not_on_open_ground(state.field, name, end):
        return refusal
    way = tape.walk(state, prisoner, to, mp)
    if not way or way.inches > mp + SLACK:
        return Refusal(f"That is {in_inches(way.inches) if way else 'too far'}; a prisoner moves {mp}.", RULE)
    gain, least = prisoner.base.y - end.y, least_gain(prisoner)
    if gain < least - SLACK and end.y > end.size / 2 + SLACK:
        short = in_inches(least - gain)
        return Refusal(f"{name} has to end {in_inches(least)} nearer your edge, and that is {short} short.", RULE)
    return None


def _least_moves(prisoner: Model) -> Iterator[Point]:
    """Places that are just near enough to the edge. Any legal move passes one."""
    assert prisoner.base
    (x, y), mp = prisoner.base.centre, prisoner.profile.mp
    gain = min(least_gain(prisoner), from_safety(prisoner))
    for step in range(int(sqrt(mp**2 - gain**2) * TRIES_TO_THE_INCH) + 1):
        yield from ((x + side * step / TRIES_TO_THE_INCH, y - gain) for side in (1, -1))


def best_place(state: Mission, prisoner: Model) -> Point:
    """Along the shortest way out, or as near to that as the rule of half its MP allows, if any move can keep it."""
    assert prisoner.base
    way = way_to_near_edge(state.field, prisoner.base)
    along = part_way(way.points, prisoner.profile.mp) if way else prisoner.base.centre
    places = sorted((along, *_least_moves(prisoner)), key=lambda to: dist(to, along))
    return next((to for to in places if not why_cant_go(state, prisoner, to)), along)


def _move(state: Mission, table: Table, prisoner: Model, to: Point | None, off: bool = False) -> None:
    prisoner.done = True
    prisoner.to_go = max(0, prisoner.to_go - prisoner.profile.mp)
    state.called_pins.pop(prisoner.name, None)
    stuck = prisoner.base and prisoner.base.centre == to
    if to:
        prisoner.base = prisoner.base_at(*to)
    if off or (to and from_safety(prisoner) <= SLACK):
        prisoner.status = "rescued"
        table.say("{prisoner} leaves the table, and is rescued.", prisoner=prisoner.name)
    elif stuck:
        table.say("{prisoner} has no way out, and stays.", prisoner=prisoner.name)
    elif to:
        table.say("{prisoner} runs, with {left} to go.", prisoner=prisoner.name, left=in_inches(from_safety(prisoner)))
    else:
        table.say("{prisoner} runs for the edge.", prisoner=prisoner.name)


class MovePrisoner(Order[Mission]):
    """To `x`, `y`. Beside real miniatures, say if it is `pinned_by` anybody, or has gone `off` the table."""

    prisoner: str
    x: Inches | None = None
    y: Inches | None = None
    pinned_by: Annotated[list[str], Meta(max_length=MOST_MODELS)] = []
    off: bool = False

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := (
            why_not_now(state, seat, Phase.PRISONERS)
            or why_no_model(state.prisoners, self.prisoner, "prisoner")
            or why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y)
            or why_no_call(state.on_screen, tape.COMPANION, self.pinned_by, self.off)
        ):
            return refusal
        prisoner = state.prisoners[self.prisoner]
        if prisoner.status == "rescued":
            return Refusal(f"{prisoner.name} is already safe.", RULE)
        if prisoner.done:
            guards = pinned_by(state, prisoner)
            why = f"is pinned by {listed(guards)}" if guards else "has had its chance to move this turn"
            return Refusal(f"{prisoner.name} {why}.", RULE)
        if self.x is not None and self.y is not None:
            return why_cant_go(state, prisoner, _stepped_to(prisoner, self.x, self.y))
        if not {*self.pinned_by} <= {guard.name for guard in state.fighters(state.defender)}:
            return Refusal("Only the defender's models on the table pin a prisoner.", RULE)
        if self.off and self.pinned_by:
            return Refusal("A prisoner who is pinned doesn't move.", RULE)
        if self.off and prisoner.to_go > prisoner.profile.mp + SLACK:
            return Refusal(f"{prisoner.name} is still at least {in_inches(prisoner.to_go)} from your edge.", RULE)
        return None

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        prisoner = state.prisoners[self.prisoner]
        if self.pinned_by:
            state.called_pins[prisoner.name] = list(dict.fromkeys(self.pinned_by))
            _pin(table, prisoner, state.called_pins[prisoner.name])
        else:
            to = None if self.x is None or self.y is None else _stepped_to(prisoner, self.x, self.y)
            _move(state, table, prisoner, to, self.off)

    def describe(self, state: Mission) -> str:
        if self.x is not None:
            return f"Move {self.prisoner} to {self.x:.1f}, {self.y:.1f}"
        if self.pinned_by:
            return f"{self.prisoner} is pinned by {listed(self.pinned_by)}"
        return f"{self.prisoner} {'leaves the table' if self.off else 'moves'}"


class RunForIt(Order[Mission]):
    """Every prisoner who has yet to move takes the shortest way towards the attacker's edge."""

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not state.on_screen:
            return Refusal("Beside real miniatures, say what each prisoner does.", tape.COMPANION)
        return why_not_now(state, seat, Phase.PRISONERS)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        for prisoner in yet_to_move(state):
            _move(state, table, prisoner, best_place(state, prisoner))

    def describe(self, state: Mission) -> str:
        return "Run by the shortest way"
