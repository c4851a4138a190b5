"""Settling a hit: the damage tag, forced Piloting rolls, armor and structure, and being Taken Out."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.attacks import ATTACK_EFFECT
from wartable.engine.dice import FATE
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Sum, Table
from wartable_games.mechops.rules.actions import why_not_acting
from wartable_games.mechops.rules.aspects import Tags, is_weapon, spend, taggable, tagging, weapon_tagged, why_cant_tag
from wartable_games.mechops.rules.rolls import Outcome, PilotingRoll, piloting_target, roll_exploding, ruin
from wartable_games.mechops.rules.state import Fight, Unit

RULE = "mechops.ruling.12"


class Blow(Struct, frozen=True, gc=False):
    """What a hit comes to, once the attacker has chosen."""

    damage: int
    takes_out: bool
    piloting_roll: PilotingRoll | None = None


def takes_out(target: Unit, outcome: Outcome, dealt: int) -> bool:
    return outcome.critical or dealt >= target.armor + target.structure


def blow(fight: Fight, target: Unit, outcome: Outcome, tags: int = 0, give_up: int = 0) -> Blow:
    tables = fight.tables
    dealt = outcome.damage + tags * tables.tag.damage - give_up
    is_out = takes_out(target, outcome, dealt)
    if is_out or not give_up:
        return Blow(dealt, is_out)
    points = dealt if fight.options.psr_cost == "dealt" else give_up - tables.piloting.cost
    return Blow(dealt, False, PilotingRoll(target.piloting, piloting_target(points, tables)))


def has_a_choice(fight: Fight, target: Unit, outcome: Outcome) -> bool:
    if outcome.damage >= fight.tables.piloting.cost and not outcome.critical:
        return True
    tags = taggable(fight, target) if fight.actor.operations else []
    if outcome.critical:  # only a Weapon can still make a difference
        return not weapon_tagged(fight) and any(is_weapon(tag.aspect) for tag in tags)
    return bool(tags)


class Deal(Order[Fight]):
    """Deal a hit's damage. Giving up some of it forces a Piloting roll."""

    tags: Tags = []
    give_up: Annotated[int, Meta(ge=0, le=1000)] = 0

    def blow(self, fight: Fight) -> Blow:
        hit = fight.hit
        assert hit
        return blow(
            fight, fight.units[hit.target], hit.shot.outcome(hit.fate, fight.tables), len(self.tags), self.give_up
        )

    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if not state.hit:
            return Refusal("There is no hit to settle.", "mechops.damage")
        if state.units[state.to_act[0]].seat != seat:
            return why_not_acting(state, seat)
        if self.tags and (refusal := why_cant_tag(state, state.units[state.hit.target], self.tags)):
            return refusal
        if not self.give_up:
            return None
        tables = state.tables
        cost = tables.piloting.cost
        if self.give_up != cost and state.options.psr_cost == "dealt":
            return Refusal(f"Forcing a Piloting roll costs exactly {cost} damage.", RULE)
        if self.give_up < cost:
            return Refusal(f"Forcing a Piloting roll costs at least {cost} damage.", RULE)
        full = state.hit.shot.outcome(state.hit.fate, tables).damage + len(self.tags) * tables.tag.damage
        if full < self.give_up:
            return Refusal(f"The hit has {full} damage to give up, not {self.give_up}.", RULE)
        return None

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        assert state.hit
        struck, target, state.hit = self.blow(state), state.units[state.hit.target], None
        if self.tags:
            spend(state, table, self.tags, "damage")
        target.armor -= struck.damage
        if target.armor < 0:
            target.armor, target.structure = 0, max(target.structure + target.armor, 0)
        if struck.damage or struck.takes_out:
            state.last_damage_round = state.round
        if table.keeps_log:
            template = "{unit} takes {damage} damage: armor {armor}, structure {structure} left."
            table.record(
                ATTACK_EFFECT,
                template,
                unit=target.name,
                damage=struck.damage,
                armor=target.armor,
                structure=target.structure,
            )
        if struck.takes_out:
            _take_out(state, table, target)
        elif struck.piloting_roll:
            _keep_footing(table, target, struck.piloting_roll)

    def describe(self, state: Fight) -> str:
        struck = self.blow(state)
        forcing = " and force a Piloting roll" if struck.piloting_roll else ""
        return f"Deal {struck.damage} damage{forcing}{tagging(self.tags)}"


def _keep_footing(table: Table, unit: Unit, roll: PilotingRoll) -> None:
    rolled = roll_exploding(table, unit.seat, f"{unit.name}'s Piloting roll")
    falls = roll.falls(rolled)
    unit.prone |= falls
    if table.keeps_log:
        table.record(
            ATTACK_EFFECT,
            "{unit} is forced to roll. {sum} against {target}: it {fares}.",
            unit=unit.name,
            sum=Sum((Modifier("Piloting", roll.piloting), Modifier("roll", rolled))),
            target=roll.target,
            fares="falls Prone" if falls else "passes",
        )


def _take_out(fight: Fight, table: Table, unit: Unit) -> None:
    table.record(ATTACK_EFFECT, "{unit} is Taken Out!", unit=unit.name)
    fate = table.roll(FATE, unit.seat, f"what becomes of {unit.name}")
    unit.status, unit.ruin = "taken_out", ruin(fate, weapon_tagged(fight), fight.tables)
    if table.keeps_log:
        template = "Dice {fate:+} for {unit}: {ruin}."
        table.record(ATTACK_EFFECT, template, fate=fate, unit=unit.name, ruin=unit.ruin.label)
