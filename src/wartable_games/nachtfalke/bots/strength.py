"""How a fight across the bridge is likely to go, in the game that the campaign's bots fight."""

from collections.abc import Sequence
from functools import cache
from math import pow

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable_games.battletech.bots.firepower import SPARE_HEAT, chance
from wartable_games.battletech.rules.melee.blows import KICK_TONS
from wartable_games.battletech.rules.shooting.clusters import average_hits
from wartable_games.battletech.rules.shooting.target_numbers import range_modifiers, target_movement
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.rolls import Shot
from wartable_games.nachtfalke.bridges.mechops.going_in import SKILL_BASE, armor_going_in
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.costs import POINT
from wartable_games.nachtfalke.rules.tables import RatingRow
from wartable_games.nachtfalke.rules.terms import Damage
from wartable_games.nachtfalke.rules.units import Unit

DECISIVENESS = 1.6  # twice the might wins three fights in four
OVERKILL = 1  # the damage that is wasted on a unit by the shot that takes it out

# In BattleTech
USUAL_RANGES, USUAL_MODIFIER = (2, 5, 9), 1  # in hexes; for the attacker's own movement
TONS_A_KICK_POINT = 4 * KICK_TONS  # it kicks in one turn of four
POINTS_THAT_COUNT = {"mech": 0.6, "vehicle": 0.4, "vtol": 0.3, "battle_armor": 0.8, "protomech": 0.6}  # until it is out
POINTS_LEFT = {Damage.NONE: 1, Damage.DAMAGED: 0.75, Damage.CRIPPLED: 0.45, Damage.DESTROYED: 0.1}


class Fighter(Struct, frozen=True):
    defence: int  # what an attacker has to beat
    health: float

    def damage_to(self, defence: int) -> float:
        """In a round, on average."""
        raise NotImplementedError


class CardFighter(Fighter, frozen=True):
    """As Mech Operations has it. Half of its shots are at short range."""

    gunnery: int
    short: int
    medium: int

    def damage_to(self, defence: int) -> float:
        return (_mean_damage(self.gunnery, defence, self.short) + _mean_damage(self.gunnery, defence, self.medium)) / 2


class SheetFighter(Fighter, frozen=True):
    """As BattleTech has it."""

    attacks: tuple[tuple[int, float], ...]  # a number to hit, and the damage that is dealt at it in a usual turn

    def damage_to(self, defence: int) -> float:
        return sum(chance(number + defence) * damage for number, damage in self.attacks)


def card_fighter(card: Card, skills: RatingRow, damage: Damage = Damage.NONE) -> Fighter:
    short, medium = (value if isinstance(value, int) else 0 for value in (card.short, card.medium))
    health = armor_going_in(card, damage) + card.structure + OVERKILL
    return CardFighter(SKILL_BASE - skills.piloting, health, SKILL_BASE - skills.gunnery, short, medium)


def sheet_fighter(design: Design, skills: RatingRow, damage: Damage = Damage.NONE) -> Fighter:
    members = POINT if design.kind == "protomech" else 1
    share = members * (len(design.structure) if design.kind == "battle_armor" else 1) / len(USUAL_RANGES)
    attacks = {skills.piloting: design.tons / TONS_A_KICK_POINT} if design.kind == "mech" else {}
    if design.kind == "mech" and (heat := sum(weapon.heat for weapon in design.weapons.values())):
        share *= min((design.cooling + SPARE_HEAT) / heat, 1)
    for weapon in design.weapons.values():
        for hexes in (hexes for hexes in USUAL_RANGES if hexes <= weapon.ranges[-1]):
            number = skills.gunnery + USUAL_MODIFIER + weapon.to_hit + _for_range(hexes, weapon.ranges, weapon.minimum)
            attacks[number] = attacks.get(number, 0) + share * weapon.damage * _mean_hits(weapon.rack)
    points = members * (sum(design.armor.values()) + sum(design.structure.values()))
    defence = total(target_movement(design.walk, design.kind == "vtol"))
    return SheetFighter(defence, points * POINTS_THAT_COUNT[design.kind] * POINTS_LEFT[damage], (*attacks.items(),))


def as_fighter(state: LinkedCampaign, unit: Unit) -> Fighter:
    assert unit.pilot
    if state.options.battles == "battletech":
        return sheet_fighter(state.design_of(unit), unit.pilot.skills, unit.damage)
    return card_fighter(state.card_of(unit), unit.pilot.skills, unit.damage)


@cache
def _mean_damage(gunnery: int, piloting: int, base: int) -> float:
    shot = Shot((Modifier("Gunnery", gunnery),), piloting, (Modifier("base", base),))
    return float(sum(outcome.damage * chance for outcome, chance in shot.odds().items()))


@cache
def _mean_hits(rack: int) -> float:
    return float(average_hits(rack))


@cache
def _for_range(hexes: int, ranges: tuple[int, int, int], minimum: int) -> int:
    return total(range_modifiers(hexes, ranges, minimum, ()))


def might(side: Sequence[Fighter], enemies: Sequence[Fighter]) -> float:
    """The share of the enemies that a side takes out in a round."""
    rounds = 0.0
    for defence in sorted({enemy.defence for enemy in enemies}):
        fire = sum(each.damage_to(defence) for each in side)
        rounds += sum(enemy.health for enemy in enemies if enemy.defence == defence) / max(fire, 0.005)
    return 1 / rounds


def chance_to_win(side: Sequence[Fighter], enemies: Sequence[Fighter]) -> float:
    if not side or not enemies:
        return float(bool(side))
    return 1 / (1 + pow(might(enemies, side) / might(side, enemies), DECISIVENESS))
