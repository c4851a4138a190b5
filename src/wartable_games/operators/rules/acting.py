"""Several steps in one order: a model's move and attacks, or a whole side's advance."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.dice import no_dice
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable.tabletop.shapes import Inches
from wartable_games.operators.rules import activation, ending, routes, tape
from wartable_games.operators.rules.attacks import RULE, Attack, uses_left
from wartable_games.operators.rules.checks import MP, why_cant_afford, why_not_now
from wartable_games.operators.rules.movement import Move
from wartable_games.operators.rules.state import Mission, Model, Phase


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def after(state: Mission, move: Move | None) -> Mission:
    """The position that a legal move would lead to. The state itself stays as it is."""
    if not move:
        return state
    moved = state.copy()
    move.carry_out(moved, moved.models[move.model].seat, Table(no_dice))
    return moved


class Act(Order[Mission]):
    """A move to `x`, `y`, then so many `attacks` on a `target`; either may be left out.

    With `done` the activation ends there, unless a kill has cut the attacks short.
    """

    model: str
    x: Inches | None = None
    y: Inches | None = None
    target: str = ""
    weapon: str = ""
    attacks: Annotated[int, Meta(ge=1, le=10)] = 1
    cover: bool = False
    near_leader: bool = False
    done: bool = False

    @property
    def move(self) -> Move | None:
        return None if self.x is None and self.y is None else Move(self.model, self.x, self.y)

    @property
    def attack(self) -> Attack | None:
        if not (self.target or self.weapon):
            return None
        return Attack(self.model, self.target, self.weapon, self.cover, self.near_leader)

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        move, attack = self.move, self.attack
        if not (move or attack):
            return Refusal("Say where the model moves, or whom it attacks.", MP)
        if refusal := move and move.why_not(state, seat):
            return refusal
        if not attack:
            return None
        moved = after(state, move)
        return attack.why_not(moved, seat) or self._why_not_so_many(moved, attack)

    def _why_not_so_many(self, state: Mission, attack: Attack) -> Refusal | None:
        model, weapon = state.models[self.model], attack.arms(state)
        assert weapon
        if self.attacks > (left := uses_left(state, model, weapon)):
            return Refusal(f"The {weapon.name} has {counted(left, 'use')} left this turn.", RULE)
        return why_cant_afford(state, model, weapon.mp * self.attacks, f"Using the {weapon.name} {times(self.attacks)}")

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        if move := self.move:
            move.carry_out(state, seat, table)
            ending.end_if_decided(state, table)
        attack = self.attack
        unspent = attack.repeat(state, table, self.attacks) if attack and not state.result else 0
        if self.done and not unspent:
            activation.end(state, state.models[self.model])

    def describe(self, state: Mission) -> str:
        steps = [each.describe(state) for each in (self.move, self.attack) if each]
        return ". ".join(steps) + f", {times(self.attacks)}" * (self.attacks > 1)


class AdvanceTheRest(Order[Mission]):
    """Each of the side's models that is left spends its activation on advancing, when the side's go comes."""

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not state.on_screen:
            return Refusal("Beside real miniatures, say how far each model goes.", tape.COMPANION)
        if refusal := why_not_now(state, seat, Phase.ACTIVATIONS):
            return refusal
        if not any(routes.advance(state, model, state.mp_if_moving(model)) for model in self._rest(state, seat)):
            return Refusal("No model that is left can advance.", MP)
        return None

    def _rest(self, state: Mission, seat: str) -> list[Model]:
        return [model for model in state.yet_to_activate(seat) if model.name not in state.advancing]

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        rest = [model.name for model in self._rest(state, seat)]
        state.advancing += rest
        table.say("{seat} advances with {models}.", seat=seat, models=listed(rest))

    def describe(self, state: Mission) -> str:
        return "Advance with all the rest"


def advance_one(state: Mission, table: Table) -> bool:
    """Play the side's go, if a model has been told to advance. One that can't is left to its player."""
    for model in [each for each in state.may_act(state.to_play) if each.name in state.advancing]:
        state.advancing.remove(model.name)
        if move := routes.advance(state, model, state.mp_if_moving(model)):
            move.carry_out(state, model.seat, table)
            activation.end(state, model)
            return True
    return False
