"""Orders that say at once what others say step by step: a move with its action, or one order for a group."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from wartable.engine.dice import no_dice
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.tcs.rules import actions, flight
from wartable_games.tcs.rules.activation import Move
from wartable_games.tcs.rules.checks import why_not_next
from wartable_games.tcs.rules.maneuvers import Shape, Side, Speed
from wartable_games.tcs.rules.setup import MAX_UNITS
from wartable_games.tcs.rules.state import Battle, Phase

RULE = "tcs.activation"

Others = Annotated[tuple[str, ...], Meta(max_length=MAX_UNITS)]
PlainAction = Literal["focus", "evade", "hunker_down", "deploy_turret", "no_action"]
PLAIN_ACTIONS: dict[PlainAction, type[actions.Action]] = {
    "focus": actions.Focus,
    "evade": actions.Evade,
    "hunker_down": actions.HunkerDown,
    "deploy_turret": actions.DeployTurret,
    "no_action": actions.NoAction,
}


def _why_not_together(state: Battle, seat: str, names: tuple[str, ...], phase: Phase) -> Refusal | None:
    if not state.on_screen:
        return Refusal("Beside real miniatures, units go one at a time.", "tcs.companion")
    for name in names:
        if refusal := why_not_next(state, seat, name, phase):
            return refusal
    if len(set(names)) < len(names):
        return Refusal("That names a unit twice.", RULE)
    if len(names) > (most := state.queue[0].count):
        return Refusal(f"Only {counted(most, 'unit')} can go now.", RULE)
    return None


class MoveAndAct(Move):
    """The `others` of its block move as far in the same direction, and take the same action.

    Without an `action`, the unit chooses one afterwards. One that may take no action only moves.
    """

    action: PlainAction | None = None
    others: Others = ()

    def _moves(self, state: Battle) -> list[Move]:
        """The foremost first, so that none stands in another's way."""
        own, start = Move(self.unit, self.x, self.y, self.heading, self.inches), state.units[self.unit].base
        if not start or self.x is None or self.y is None:
            return [own, *(Move(name, heading=self.heading) for name in self.others)]
        dx, dy = self.x - start.x, self.y - start.y
        places = {name: base for name in self.others if (base := state.units[name].base)}
        moves = [own, *(Move(name, base.x + dx, base.y + dy, self.heading) for name, base in places.items())]
        return sorted(moves, key=lambda move: -((move.x or 0) * dx + (move.y or 0) * dy))

    def _steps(self, state: Battle) -> Iterator[Order[Battle]]:
        """Each is to be carried out before the next is asked for."""
        for move in self._moves(state):
            yield move
            if state.acting and self.action:
                yield PLAIN_ACTIONS[self.action]()

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if not self.others:
            refusal = super().why_not(state, seat)
        elif not self.action:
            refusal = Refusal("Units that move together need one action for them all.", RULE)
        else:
            refusal = _why_not_together(state, seat, (self.unit, *self.others), Phase.GROUND)
        if refusal:
            return refusal
        units = {name: replace(unit) for name, unit in state.units.items()}
        trial = replace(state, units=units, queue=[replace(slot) for slot in state.queue], done=list(state.done))
        for step in self._steps(trial):
            if refusal := step.why_not(trial, seat):
                return refusal
            step.carry_out(trial, seat, Table(no_dice))
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        for step in self._steps(state):
            step.carry_out(state, seat, table)

    def describe(self, state: Battle) -> str:
        return super().describe(state) + _with(self.others) + _then(state, self.action)


class FlyAndAct(flight.Fly, kw_only=True):
    """On screen. The `others` then fly their own dials. Each takes the action, unless it has lost it."""

    action: Literal["focus", "evade", "no_action"]
    others: Others = ()

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        names = (self.unit, *self.others)
        if refusal := super().why_not(state, seat) or _why_not_together(state, seat, names, Phase.AERIAL):
            return refusal
        refusals = (PLAIN_ACTIONS[self.action]().why_not_on_profile(state.units[name]) for name in names)
        return next(filter(None, refusals), None)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        for name in (self.unit, *self.others):
            if state.units[name].status == "active":  # a collision may have destroyed it meanwhile
                flight.Fly(name, self.altitude).carry_out(state, seat, table)
            if state.acting:
                PLAIN_ACTIONS[self.action]().carry_out(state, seat, table)

    def describe(self, state: Battle) -> str:
        return super().describe(state) + _with(self.others) + _then(state, self.action)


class SetDials(Order[Battle]):
    """One maneuver for several aircraft."""

    units: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_UNITS)]
    shape: Shape
    speed: Speed
    side: Side | None = None

    @property
    def _each(self) -> list[flight.SetDial]:
        return [flight.SetDial(name, self.shape, self.speed, self.side) for name in self.units]

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return next(filter(None, (order.why_not(state, seat) for order in self._each)), None)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        for order in self._each:
            order.carry_out(state, seat, table)

    def describe(self, state: Battle) -> str:
        return f"Set {listed(self.units)} to a {self._each[0].maneuver}"


def _with(others: Others) -> str:
    return f", with {listed(others)}" if others else ""


def _then(state: Battle, action: PlainAction | None) -> str:
    return f", then {PLAIN_ACTIONS[action]().describe(state)}" if action else ""
