"""Attacks that the players settle from their own book, and report."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.attacks import ATTACK_EFFECT, Attack
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.operators.rules import activation, ending, melee
from wartable_games.operators.rules.attacks import why_out_of_sight
from wartable_games.operators.rules.checks import why_cant_act, why_cant_afford
from wartable_games.operators.rules.forces import MOST_MODELS
from wartable_games.operators.rules.state import Mission, Model


class Harm(Struct, frozen=True, forbid_unknown_fields=True):
    model: str
    wounds: Annotated[int, Meta(ge=0, le=1000)] = 0


class ReportAttack(Order[Mission]):
    """A stray shot or a blast may `harm` others than the target."""

    model: str
    target: str
    mp: activation.MP
    close: bool = False
    harm: Annotated[list[Harm], Meta(max_length=2 * MOST_MODELS)] = []

    def wounds(self) -> Counter[str]:
        return sum((Counter({each.model: each.wounds}) for each in self.harm), Counter())

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := activation.why_not_reported(state) or why_cant_act(state, seat, self.model):
            return refusal
        model = state.models[self.model]
        return (
            melee.why_not_a_target(state, model, self.target, close=self.close)
            or why_cant_afford(state, model, self.mp, "That attack")
            or next(filter(None, (melee.why_not_in_the_fight(state, name) for name in self.wounds())), None)
            or self._why_not_against_a_bot(state, model)
        )

    def _why_not_against_a_bot(self, state: Mission, model: Model) -> Refusal | None:
        """A bot can't check a report, so it gets no more than the referee can see to be possible."""
        target = state.models[self.target]
        hurt = [name for name in self.wounds() if state.models[name].seat in state.bot_seats]
        if not hurt:
            return None
        at_risk = [target] if self.close else melee.melee_round(state, target)
        if not self.mp or len(hurt) > 1 or state.models[hurt[0]] not in at_risk:
            reason = "Against a bot, an attack costs MP and harms one model: its target, or another in that melee."
            return Refusal(reason, "operators.reported")
        return None if self.close else why_out_of_sight(state, model, target)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        activation.spend(state, state.models[self.model], self.mp)
        hurt = self.wounds()
        into_melee = not self.close and len(melee.melee_round(state, state.models[self.target])) > 1
        template = "{model} strikes at {target}" if self.close else "{model} fires at {target}"
        template += ", into melee," * into_melee + " for {mp} MP" + ("." if hurt else ", and does no harm.")
        record = Attack(
            attacker=state.models[self.model].combatant,
            target=state.models[self.target].combatant,
            weapon="Close attack" if self.close else "Shot",
            rolls=[],
            needed="",
            chance=str(int(bool(hurt))),  # the dice aren't known, so it counts as neither lucky nor unlucky
            success=bool(hurt),
            outcome=counted(hurt.total(), "wound") if hurt else "no harm",
        )
        table.attack(record, template, model=self.model, target=self.target, mp=self.mp)
        with table.on_topic(ATTACK_EFFECT):
            for name, wounds in hurt.items():
                melee.wound(state, table, state.models[name], wounds)
        ending.end_if_hostage_killed(state, table, seat)

    def describe(self, state: Mission) -> str:
        hurt = listed(f"{counted(wounds, 'wound')} to {name}" for name, wounds in self.wounds().items())
        return f"Report {self.model}'s attack on {self.target}, for {self.mp} MP: {hurt or 'no harm'}"
