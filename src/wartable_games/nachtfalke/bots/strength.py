"""A unit's power in the game that the campaign's bots fight, and the odds between two forces.

Power adds up over a force. The lightest 'Mech with a free pilot has `YARDSTICK`, so a point costs about a WP.
"""

from collections import Counter
from functools import cache, lru_cache
from math import pow, prod, sqrt

from wartable.engine.table import total
from wartable_games.battletech.bots.firepower import SPARE_HEAT, chance
from wartable_games.battletech.rules.shooting.clusters import average_hits
from wartable_games.battletech.rules.shooting.target_numbers import ability_modifiers, range_modifiers, target_movement
from wartable_games.battletech.rules.tables import TABLES as BATTLETECH
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.mechops.rules.cards import Card
from wartable_games.nachtfalke.bridges.battletech import designs
from wartable_games.nachtfalke.bridges.battletech.credibility import could_be_built
from wartable_games.nachtfalke.bridges.mechops.going_in import armor_going_in
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.costs import LIGHTEST_MECH, POINT
from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.rules.terms import Ability, Damage, Kind, Rating, Tech
from wartable_games.nachtfalke.rules.units import Talent, Unit

YARDSTICK = 30
Talents = tuple[Talent, ...]

# Fitted to the winners of bots' fights in Mech Operations
DECISIVENESS = 5.2  # a quarter more power wins three fights in four
FIRE, HEALTH = 0.28, 0.69  # as powers
LIGHT_FIRE, LIGHT_HEALTH = 4, 6  # the yardstick's, at short and medium range together; with a point of overkill
A_RATING, SLOW = 1.52, 0.67
ABILITIES = {
    Ability.WEAPON_SPECIALIST: 1.17,
    Ability.MARKSMAN: 1.16,
    Ability.TACTICAL_GENIUS: 1.13,
    Ability.COOL_HAND: 1.10,
    Ability.BRAWLER: 1.07,
}

# Estimated, for BattleTech
USUAL_RANGES, USUAL_MODIFIER = (2, 5, 9), 1  # in hexes; for the attacker's own movement
USUAL_DEFENCE, USUAL_NUMBER = 2, 6  # a target's modifier; what an attacker needs before that
TONS_A_KICK_POINT = 4 * BATTLETECH.physical.tons_per_point["kick"]  # it kicks in one turn of four
POINTS_THAT_COUNT = {"mech": 0.6, "vehicle": 0.4, "vtol": 0.3, "battle_armor": 0.8, "protomech": 0.6}  # until it is out
POINTS_LEFT = {Damage.NONE: 1, Damage.DAMAGED: 0.75, Damage.CRIPPLED: 0.45, Damage.DESTROYED: 0.1}
INITIATIVE = 1.08  # of a Tactical Genius


def chance_to_win(power: float, against: float) -> float:
    return 1 / (1 + pow(against / power, DECISIVENESS)) if power > 0 else 0


def power_of(state: LinkedCampaign, unit: Unit) -> float:
    assert unit.pilot
    return power_if(state, unit, unit.pilot.rating, unit.damage, tuple(unit.pilot.abilities))


def power_if(state: LinkedCampaign, unit: Unit, rating: Rating, damage: Damage, talents: Talents = ()) -> float:
    """With the card or the design that it would bring against a bot, which takes neither on trust."""
    if state.options.battles == "mechops":
        return card_power(state.standard_card(unit), rating, damage, talents)
    kept = state.designs.get(unit.design_key)
    design = kept if kept and _could_be_built(kept, unit.tech) else state.stand_in_for(unit).name
    return sheet_power(design, rating, damage, talents)


@lru_cache(maxsize=512)
def _could_be_built(kept: bytes, tech: Tech) -> bool:
    return could_be_built(designs.unpacked(kept), tech)


@lru_cache(maxsize=4096)
def card_power(card: Card, rating: Rating, damage: Damage = Damage.NONE, talents: Talents = ()) -> float:
    fire = max(sum(value if isinstance(value, int) else 0.5 for value in (card.short, card.medium)), 0.5)
    health = armor_going_in(card, damage) + card.structure + 1
    machine = pow(fire / LIGHT_FIRE, FIRE) * pow(health / LIGHT_HEALTH, HEALTH) * (SLOW if card.walk <= 1 else 1)
    pilot = pow(A_RATING, list(Rating).index(rating)) * prod(ABILITIES.get(talent.ability, 1) for talent in talents)
    return YARDSTICK * machine * pilot


@lru_cache(maxsize=4096)
def sheet_power(kept: bytes | str, rating: Rating, damage: Damage = Damage.NONE, talents: Talents = ()) -> float:
    """Of a design as a campaign packs it, or of a shipped one by its name."""
    design = designs.read(kept) if isinstance(kept, str) else designs.unpacked(kept)
    leads = any(talent.ability is Ability.TACTICAL_GENIUS for talent in talents)
    might = _fire(design, rating, talents) * _stamina(design) * POINTS_LEFT[damage]
    return YARDSTICK * sqrt(might / _yardsticks_might()) * (INITIATIVE if leads else 1)


@cache
def _yardsticks_might() -> float:
    design = designs.stand_in(Kind.MECH, LIGHTEST_MECH, Tech.IS)
    return _fire(design, Rating.ULTRA_GREEN, ()) * _stamina(design)


def _fire(design: Design, rating: Rating, talents: Talents) -> float:
    """The damage that it deals in a usual turn."""
    skills, abilities = TABLES.ratings[rating], [talent.ability.value for talent in talents]
    share = {"protomech": POINT, "battle_armor": len(design.structure)}.get(design.kind, 1) / len(USUAL_RANGES)
    fire = chance(skills.piloting + USUAL_DEFENCE) * design.tons / TONS_A_KICK_POINT if design.kind == "mech" else 0
    if design.kind == "mech" and (heat := sum(weapon.heat for weapon in design.weapons.values())):
        share *= min((design.cooling + SPARE_HEAT) / heat, 1)
    for weapon in design.weapons.values():
        is_specialist = Talent(Ability.WEAPON_SPECIALIST, weapon.name) in talents
        number = skills.gunnery + USUAL_MODIFIER + USUAL_DEFENCE + weapon.to_hit
        number += total(ability_modifiers(BATTLETECH, abilities, "walked", is_specialist))
        for hexes in (hexes for hexes in USUAL_RANGES if hexes <= weapon.ranges[-1]):
            hits = chance(number + total(range_modifiers(BATTLETECH, hexes, weapon.ranges, weapon.minimum, abilities)))
            fire += share * hits * weapon.damage * float(average_hits(BATTLETECH, weapon.rack))
    return max(fire, 0.01)


def _stamina(design: Design) -> float:
    """The damage that has to be aimed at it."""
    points = sum(design.armor.values()) + sum(design.structure.values())
    is_hit = chance(USUAL_NUMBER + total(target_movement(BATTLETECH, design.walk, design.kind == "vtol")))
    return (POINT if design.kind == "protomech" else 1) * points * POINTS_THAT_COUNT[design.kind] / max(is_hit, 0.05)


def main_weapons(design: Design) -> list[str]:
    """Those that deal the most, counting all of one name together."""
    dealt: Counter[str] = Counter()
    for weapon in design.weapons.values():
        dealt[weapon.name] += round(weapon.damage * average_hits(BATTLETECH, weapon.rack))
    return [name for name, _ in dealt.most_common(2)]
