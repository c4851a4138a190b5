"""One model at a time. Its first move or attack starts its activation, which ends when its MP do."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable.tabletop.plane import rounded
from wartable_games.operators.rules.checks import TURNS, why_cant_act, why_cant_afford, why_not_now, why_not_ready
from wartable_games.operators.rules.state import Activation, Mission, Model, Phase

LAST_SCRAP = 0.05  # of an MP, which isn't worth a move

MP = Annotated[int, Meta(ge=0, le=1000)]


def begin(state: Mission, model: Model) -> Activation:
    state.activation = state.activation or Activation(model.name, model.profile.mp, [], state.lost_by_moving(model))
    state.may_name = False
    return state.activation


def spend(state: Mission, model: Model, mp: float) -> Activation:
    activation = begin(state, model)
    activation.mp = rounded(activation.mp - mp) if mp < activation.mp else 0
    return activation


def spend_on_a_move(state: Mission, model: Model, mp: float) -> None:
    spend(state, model, mp + state.lost_by_moving(model)).lost_by_moving = 0


def is_spent(state: Mission, activation: Activation) -> bool:
    model = state.models[activation.model]
    if model.status != "active" or activation.mp >= LAST_SCRAP:
        return model.status != "active"
    free = [w for w in model.profile.weapons if not w.mp and activation.used.count(w.name) < w.uses]
    return not (free and state.is_quick)


def end(state: Mission, model: Model) -> None:
    model.done, state.activation, state.may_name = True, None, False
    state.to_play = state.opponent(model.seat)


def why_not_reported(state: Mission) -> Refusal | None:
    if state.is_quick:
        return Refusal("This game uses quick combat, so nothing is settled from the book.", "operators.reported")
    return None


class NameFirst(Order[Mission]):
    """The initiative's winner makes an enemy model take the turn's first activation."""

    model: str

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := why_not_now(state, seat, Phase.ACTIVATIONS):
            return refusal
        if not state.may_name:
            return Refusal("Only the initiative's winner names a model, before any has activated.", TURNS)
        return why_not_ready(state, state.opponent(seat), self.model)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        begin(state, state.models[self.model])
        state.to_play = state.opponent(seat)
        table.say("{seat} makes {model} activate first.", seat=seat, model=self.model)

    def describe(self, state: Mission) -> str:
        return f"Make {self.model} go first"


class SpendMp(Order[Mission]):
    """On anything else that the book allows, such as rough ground or leaving a melee."""

    model: str
    mp: Annotated[int, Meta(ge=1, le=1000)]
    note: Note = ""

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        refusal = why_not_reported(state) or why_cant_act(state, seat, self.model)
        return refusal or why_cant_afford(state, state.models[self.model], self.mp, "That")

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        spend(state, state.models[self.model], self.mp)
        template = "{model} spends {mp} MP" + (" (“{note}”)." if self.note else ".")
        table.say(template, model=self.model, mp=self.mp, note=self.note)

    def describe(self, state: Mission) -> str:
        return f"Spend {self.mp} of {self.model}'s MP"


class EndActivation(Order[Mission]):
    model: str

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        return why_cant_act(state, seat, self.model)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        model = state.models[self.model]
        table.say(
            "{model} ends its activation." if state.activation else "{model} holds its position.", model=model.name
        )
        end(state, model)

    def describe(self, state: Mission) -> str:
        return f"End {self.model}'s activation" if state.activation else f"Hold with {self.model}"


class HoldTheRest(Order[Mission]):
    """Give up all of the side's activations that are left this turn."""

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        return why_not_now(state, seat, Phase.ACTIVATIONS)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        rest = state.yet_to_activate(seat)
        for model in rest:
            end(state, model)
        table.say("{seat} holds with {models}.", seat=seat, models=listed(model.name for model in rest))

    def describe(self, state: Mission) -> str:
        return "Hold with all the rest"
