"""The organiser's corrections."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from wartable.engine.attacks import ATTACK_EFFECT
from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable_games.mechops.rules.actions import why_no_unit, why_no_zone
from wartable_games.mechops.rules.aspects import Tag, bonuses, has_its_own_rule
from wartable_games.mechops.rules.attacks import land, verdict
from wartable_games.mechops.rules.cards import Small
from wartable_games.mechops.rules.rounds import begin_round
from wartable_games.mechops.rules.setup import Skill
from wartable_games.mechops.rules.state import Fight, Hit, Status


class StrikeTag(Correction[Fight]):
    """Strike a tag that doesn't fit the story: the `number`th of the fight, from 1. The unit gets its point back."""

    number: int

    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if 1 <= self.number <= len(state.tags) and not state.tags[self.number - 1].struck:
            return None
        return Refusal("There is no such tag to strike.", "mechops.ruling.15")

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        tag = state.tags[self.number - 1]
        tag.struck = True
        state.units[tag.unit].operations += 1
        hit = state.hit if tag.action == state.actions_taken else None
        effect = "the attack is judged again without it" if hit else "what it did stands"
        self.announce(table, f"{tag.unit}'s tag of {tag.aspect} is struck and refunded, and {effect}")
        if hit:
            to_hit = list(hit.shot.to_hit)
            to_hit.remove(*bonuses([Tag(tag.aspect)], state.tables.tag.roll))
            tags_left = any(other.action == tag.action and not other.struck for other in state.tags)
            shot = replace(hit.shot, to_hit=tuple(to_hit), toward_specials=hit.shot.toward_specials * tags_left)
            attempt = Hit(hit.target, shot, hit.fate)
            table.record(ATTACK_EFFECT, "{verdict}", verdict=verdict(attempt, state.tables))
            land(state, table, attempt)


class CorrectUnit(Correction[Fight]):
    unit: str
    seat: str | UnsetType = UNSET
    zone: str | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    armor: Small | UnsetType = UNSET
    structure: Small | UnsetType = UNSET
    gunnery: Skill | UnsetType = UNSET
    piloting: Skill | UnsetType = UNSET
    operations: Skill | UnsetType = UNSET
    block: Small | UnsetType = UNSET
    prone: bool | UnsetType = UNSET
    flanked: bool | UnsetType = UNSET
    outmaneuvered_by: str | UnsetType | None = UNSET

    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit):
            return refusal
        old = state.units[self.unit]
        new = replace(old, **self.changes(old))
        if new == old:
            return changes_nothing(old.name)
        if new.seat not in (seats := state.sides[old.side].seats):
            return Refusal(f"{old.name} can be played by {listed(seats, 'or')}, not by {quoted(new.seat)}.", RULE)
        if new.armor > old.card.armor or new.structure > old.card.structure:
            return Refusal(f"{old.name}'s card has {old.card.armor} armor and {old.card.structure} structure.", RULE)
        if new.status != "taken_out" and not new.structure:
            return Refusal("A unit without structure is Taken Out.", "mechops.ruling.14")
        if refusal := why_no_zone(state, new.zone):
            return refusal
        return None if new.outmaneuvered_by is None else why_no_unit(state, new.outmaneuvered_by)

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        changes = self.changes(unit)
        self.amend(table, unit, unit.name)
        if "flanked" in changes:
            unit.flanked_this_round = unit.flanked
        if "zone" in changes:
            unit.heading = None
        if "block" in changes:
            unit.block_round = state.round
        if "status" in changes:
            unit.ruin = None
            if state.hit and unit.name in (state.hit.target, state.actor.name):
                state.hit = None


class CorrectAspect(Correction[Fight]):
    """Add or remove an aspect of the scene, or of the zone or unit called `name`."""

    aspect: Name
    on: Literal["scene", "zone", "unit"] = "scene"
    name: str = ""
    remove: bool = False

    def _lists(self, state: Fight) -> list[list[str]]:
        if self.on == "scene":
            return [state.aspects]
        holder = state.zones[self.name] if self.on == "zone" else state.units[self.name]
        return [holder.aspects, holder.systems]

    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if self.on != "scene" and (refusal := (why_no_zone if self.on == "zone" else why_no_unit)(state, self.name)):
            return refusal
        if not self.remove and has_its_own_rule(self.aspect):
            return Refusal(f"{self.aspect} has a rule of its own, and can't be added as a plain aspect.", RULE)
        if any(self.aspect in aspects for aspects in self._lists(state)) != self.remove:
            return Refusal(f"{self.aspect} is {'not there' if self.remove else 'there already'}.", RULE)
        return None

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        lists = self._lists(state)
        if self.remove:
            next(aspects for aspects in lists if self.aspect in aspects).remove(self.aspect)
        else:
            lists[0].append(self.aspect)
        holder = "the scene" if self.on == "scene" else self.name
        self.announce(table, f"{holder} {'loses' if self.remove else 'gains'} {self.aspect}")


class CorrectRound(Correction[Fight]):
    """Start a round from its initiative."""

    round: Annotated[int, Meta(ge=1, le=10_000)]

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        self.announce(table, f"play goes on from the start of round {self.round}")
        shift = self.round - state.round  # so that Blocks, jumps and the count of quiet rounds keep their age
        state.round, state.hit = self.round, None
        state.last_damage_round += shift
        for unit in state.units.values():
            unit.block_round += shift
            if unit.jumped_round:
                unit.jumped_round = unit.jumped_round + shift or -1  # 0 would say that it hasn't jumped
        begin_round(state, table)
