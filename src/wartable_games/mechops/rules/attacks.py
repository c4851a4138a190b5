"""The Attack action, ranged or physical, up to the moment that it hits."""

from typing import Literal

from msgspec.structs import replace

from wartable.engine import attacks
from wartable.engine.dice import FATE, Roll
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Sum, Table, total
from wartable_games.mechops.rules import abilities, damage
from wartable_games.mechops.rules.actions import Action, why_not_a_target, why_not_upright
from wartable_games.mechops.rules.aspects import Tags, bonuses, spend, tagging, why_cant_tag
from wartable_games.mechops.rules.cards import Range
from wartable_games.mechops.rules.rolls import Shot
from wartable_games.mechops.rules.state import Ability, Fight, Hit, Unit
from wartable_games.mechops.rules.tables import Tables

RULE = "mechops.ruling.10"
BASE_AT = [f"{band}-range base" for band in Range]

Style = Literal["ranged", "physical", "melee_weapon", "death_from_above"]

DEEDS: dict[Style, str] = {
    "ranged": "{unit} fires on {target} at {range} range.",
    "physical": "{unit} strikes at {target}.",
    "melee_weapon": "{unit} swings its melee weapon at {target}.",
    "death_from_above": "{unit} drops on {target}: Death from Above.",
}
NAMES: dict[Style, str] = {
    "ranged": "Fire",
    "physical": "Strike",
    "melee_weapon": "Melee weapon",
    "death_from_above": "Death from Above",
}


class Attack(Action):
    target: str
    style: Style = "ranged"
    tags: Tags = []
    marksman: bool = True  # False gives up the bonus, to stay free to move
    melee_specialist: Literal["hit", "damage"] = "hit"

    def aims(self, unit: Unit) -> bool:
        return self.style == "ranged" and self.marksman and abilities.can_aim(unit)

    def variants(self, unit: Unit) -> list["Attack"]:
        """The other ways in which the pilot's abilities let it be made."""
        if self.aims(unit):
            return [replace(self, marksman=False)]
        if self.style != "ranged" and Ability.MELEE_SPECIALIST in unit.abilities:
            return [replace(self, melee_specialist="damage")]
        return []

    def name(self, tables: Tables) -> str:
        if self.style == "ranged":
            return NAMES[self.style] + ("" if self.marksman else " without Marksman")
        bonus = tables.abilities.melee_specialist_damage
        return NAMES[self.style] + (f" for +{bonus} damage" if self.melee_specialist == "damage" else "")

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        if fight.has_attacked:
            return Refusal(f"{unit.name} has attacked this round already.", "mechops.actions")
        if refusal := why_not_a_target(fight, unit, self.target):
            return refusal
        if unit.this_round and (refusal := abilities.why_cant_attack(unit, self.style == "ranged")):
            return refusal
        if self.melee_specialist == "damage" and (refusal := abilities.why_lacks(unit, Ability.MELEE_SPECIALIST)):
            return refusal
        target = fight.units[self.target]
        if self.style != "ranged":
            refusal = self._why_cant_strike(fight, unit, target)
        elif unit.card.damages[band := fight.range(unit, target.zone)] == 0:
            return Refusal(f"{unit.name} does no damage at {band} range.", RULE)
        return refusal or (why_cant_tag(fight, target, self.tags) if self.tags else None)

    def _why_cant_strike(self, fight: Fight, unit: Unit, target: Unit) -> Refusal | None:
        if unit.zone != target.zone:
            return Refusal(f"A physical attack needs the same zone, and {target.name} is in {target.zone}.", RULE)
        if self.style == "melee_weapon" and not unit.card.melee_weapon:
            return Refusal(f"{unit.name} has no melee weapon.", "mechops.damage")
        if self.style == "death_from_above" and unit.jumped_round != fight.round:
            return Refusal("Death from Above needs a jump earlier in the round.", RULE)
        return why_not_upright(unit)

    def shot(self, fight: Fight) -> Shot:
        unit, target, tables = fight.units[fight.to_act[0]], fight.units[self.target], fight.tables
        to_hit, harm = self._fire(fight, unit, target) if self.style == "ranged" else self._strike(fight, unit, target)
        if target.outmaneuvered_by:
            to_hit.append(Modifier("Outmaneuvered", tables.attack.outmaneuvered))
        if target.flanked:
            to_hit.append(Modifier("Flanked", tables.attack.flanked))
            harm.append(Modifier("Flanked", tables.damage.flanked))
        if target.block:
            to_hit.append(Modifier("Block", -target.block))
        if unit.jumped_round:
            to_hit.append(Modifier("jumped", tables.attack.jumped))
        if self.tags:
            to_hit += bonuses(self.tags, tables.tag.roll)
        toward_specials = tables.tag.roll if self.tags and fight.options.tags_reach_specials else 0
        return Shot(tuple(to_hit), target.piloting, tuple(harm), toward_specials)

    def _fire(self, fight: Fight, unit: Unit, target: Unit) -> tuple[list[Modifier], list[Modifier]]:
        """What the attacker brings: to hit, and to damage."""
        band = fight.range(unit, target.zone)
        to_hit, harm = [Modifier("Gunnery", unit.gunnery)], [Modifier(BASE_AT[band], unit.card.damage_at(band))]
        if unit.abilities:
            to_hit += abilities.ranged_to_hit(unit, band, self.marksman, fight.tables)
            harm += abilities.ranged_damage(unit, fight.tables)
        return to_hit, harm

    def _strike(self, fight: Fight, unit: Unit, target: Unit) -> tuple[list[Modifier], list[Modifier]]:
        tables, weight = fight.tables, unit.card.weight
        to_hit = [Modifier("Piloting", unit.piloting)]
        harm = [Modifier(f"{weight} unit's base", tables.damage.physical[weight])]
        if self.style == "melee_weapon":
            harm.append(Modifier(NAMES[self.style], tables.damage.melee_weapon))
        elif self.style == "death_from_above":
            harm.append(Modifier(NAMES[self.style], tables.damage.death_from_above))
        if unit.abilities and Ability.MELEE_SPECIALIST in unit.abilities:
            if self.melee_specialist == "hit":
                to_hit.append(Modifier(Ability.MELEE_SPECIALIST.label, tables.abilities.melee_specialist_to_hit))
            else:
                harm.append(Modifier(Ability.MELEE_SPECIALIST.label, tables.abilities.melee_specialist_damage))
        if target.abilities and abilities.dodges(fight, target):
            to_hit.append(Modifier(Ability.DODGE.label, tables.abilities.dodge))
        return to_hit, harm

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        shot, target = self.shot(fight), fight.units[self.target]
        if self.tags:
            spend(fight, table, self.tags, "attack")
        if table.keeps_log:
            table.say(DEEDS[self.style], unit=unit.name, target=target.name, range=fight.range(unit, target.zone))
        fate = table.roll(FATE, unit.seat, f"{unit.name}'s attack on {target.name}")
        fight.has_attacked, unit.jumped_round = True, 0
        unit.has_fired |= self.style == "ranged"
        if unit.abilities or target.abilities:
            self._note_deeds(fight, unit, target)
        if target.flanked or target.outmaneuvered_by or target.block:
            target.flanked, target.outmaneuvered_by, target.block = False, None, 0
        attempt = Hit(target.name, shot, fate)
        if table.keeps_log:
            record = self._record(fight, attempt, table.rolls[-1])
            table.attack(record, "{verdict}", verdict=verdict(attempt, fight.tables))
        land(fight, table, attempt)

    def _record(self, fight: Fight, attempt: Hit, roll: Roll) -> attacks.Attack:
        unit, target, tables = fight.actor, fight.units[self.target], fight.tables
        shot, outcome = attempt.shot, attempt.shot.outcome(attempt.fate, tables)
        return attacks.Attack(
            attacker=attacks.Combatant(unit.seat, unit.name, unit.name),
            target=attacks.Combatant(target.seat, target.name, target.name),
            weapon=NAMES[self.style],
            rolls=[roll],
            needed=f"{shot.needed(tables):+} or more".replace("-", "−").replace("+0", "0"),
            chance=str(FATE.chance(lambda fate: shot.outcome(fate, tables).hit)),
            success=outcome.hit,
            outcome="critical hit" if outcome.critical else "",
            modifiers=[each.label for each in shot.to_hit],
        )

    def _note_deeds(self, fight: Fight, unit: Unit, target: Unit) -> None:
        abilities.note(unit, "fired" if self.style == "ranged" else "struck")
        if self.aims(unit):
            abilities.note(unit, "aimed")
        if self.style != "ranged" and abilities.dodges(fight, target):
            abilities.note(target, "dodged")

    def describe(self, state: Fight) -> str:
        return f"{self.name(state.tables)}: {self.target}{tagging(self.tags)}"


def land(fight: Fight, table: Table, attempt: Hit) -> None:
    """A hit waits for the attacker only if there is something to choose."""
    outcome = attempt.shot.outcome(attempt.fate, fight.tables)
    fight.hit = attempt if outcome.hit else None
    if fight.hit and not damage.has_a_choice(fight, fight.units[attempt.target], outcome):
        damage.Deal().carry_out(fight, fight.actor.seat, table)


def verdict(attempt: Hit, tables: Tables) -> str:
    """How the attack went, with its sums."""
    shot, outcome = attempt.shot, attempt.shot.outcome(attempt.fate, tables)
    rolled = (shot.to_hit[0], Modifier("dice", attempt.fate), *shot.to_hit[1:])
    if outcome.critical:
        result = "a critical hit!"
    elif not outcome.hit:
        result = "a miss."
    else:
        lucky = " all the same" if total(rolled) < shot.target_piloting else ""
        result = f"a hit{lucky}. Damage: {Sum(shot.harm(attempt.fate, tables))}."
    return f"{Sum(rolled)} against Piloting {shot.target_piloting}: {result}"
