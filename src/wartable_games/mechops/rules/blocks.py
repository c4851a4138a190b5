"""The Block action."""

from fractions import Fraction

from wartable.engine.dice import FATE
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.mechops.rules.actions import Action, why_not_a_target
from wartable_games.mechops.rules.aspects import Tags, spend, tagging, why_cant_tag
from wartable_games.mechops.rules.rolls import block_strength
from wartable_games.mechops.rules.state import Fight, Unit


class Block(Action):
    target: str | None = None  # a friend; by default, the unit itself
    tags: Tags = []

    def holder(self, fight: Fight) -> Unit:
        return fight.units[fight.to_act[0]] if self.target is None else fight.units[self.target]

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        if self.target is not None and (refusal := why_not_a_target(fight, unit, self.target, friend=True)):
            return refusal
        return why_cant_tag(fight, self.holder(fight), self.tags) if self.tags else None

    def odds(self, fight: Fight) -> dict[int, Fraction]:
        """Of each strength that the holder's Block can have afterwards."""
        standing = self.holder(fight).block
        return FATE.odds(lambda fate: max(block_strength(fate, len(self.tags), fight.tables), standing))

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        holder = self.holder(fight)
        if self.tags:
            spend(fight, table, self.tags, "Block")
        fate = table.roll(FATE, unit.seat, f"{unit.name}'s Block")
        strength = block_strength(fate, len(self.tags), fight.tables)
        holds = strength and strength >= holder.block
        if holds:
            holder.block, holder.block_round = strength, fight.round
        if table.keeps_log:
            failure = "{holder}'s Block of -{block} stands." if holder.block else "no effect."
            result = "{holder} is Blocking at -{block}." if holds else failure
            template = ("{unit} blocks" if holder is unit else "{unit} covers {holder}") + ". Dice {fate:+}: " + result
            table.say(template, unit=unit.name, holder=holder.name, fate=fate, block=holder.block)

    def describe(self, state: Fight) -> str:
        return ("Block" if self.holder(state) is state.actor else f"Block for {self.target}") + tagging(self.tags)
