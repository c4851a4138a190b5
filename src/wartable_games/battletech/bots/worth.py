"""What things are worth to the bot, in points of damage to an ordinary unit. None of this is a rule."""

from functools import cache
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from wartable.bots.bot import Decision
from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.table import Modifier, total
from wartable_games.battletech.bots.firepower import chance
from wartable_games.battletech.rules.harm import falls, heat_scale
from wartable_games.battletech.rules.harm.locations import locate
from wartable_games.battletech.rules.moving import speeds
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import REAR_ARMOR, Kind, Side
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import armor_facing

ORDINARY_TOUGHNESS, ORDINARY_FIREPOWER = 150, 10
# How many times over a location must be shot away to put its unit out of the fight
VITAL = {"CT": 1, "HD": 1, "RT": 1.5, "LT": 1.5, "T": 1, "FR": 1, "RS": 1, "LS": 1, "RR": 1, "TU": 1}
VITAL_IN_A_PROTOMECH = {"T": 1}
A_POINT_OF_HEAT, A_LOST_MP, A_WORSE_AIM, A_SHUTDOWN, AN_EXPLOSION = 0.15, 1.2, 2.5, 50, 150
LYING_DOWN = 10  # besides the damage of the fall
GRAVE_WOUNDS, GRAVE_ENGINE_HITS, OPEN_TORSOS = 4, 2, 2
NO_DESIGN = Design(chassis="", kind="mech", motion="biped", tons=1, tech="is", walk=0, armor={}, structure={})


class Idea(Struct, frozen=True):
    order: Order[Battle]
    worth: float
    reason: str

    def decision(self, unit: Unit) -> Decision[Battle]:
        return Decision(self.order, f"{unit.name}: {self.reason}.")


def points_left(unit: Unit) -> int:
    return sum(unit.sheet.armor.values()) + sum(unit.sheet.structure.values()) if unit.status == "fighting" else 0


@cache
def _hit_chances(kind: Kind, turret: bool, side: Side) -> dict[str, float]:
    design = replace(NO_DESIGN, kind=kind, structure={"TU": 1} if turret else {})
    odds = TWO_D6.odds(lambda roll: locate(design, side, roll).location)
    return {location: float(each) for location, each in odds.items() if location}


def toughness(unit: Unit, side: Side = "front") -> float:
    """The damage from that side that it takes to destroy it, by the hit location table."""
    sheet, least = unit.sheet, float(points_left(unit))
    if unit.design.kind != "battle_armor":
        vital = VITAL_IN_A_PROTOMECH if unit.design.kind == "protomech" else VITAL
        for location, odds in _hit_chances(unit.design.kind, "TU" in sheet.structure, side).items():
            if location in vital and sheet.structure.get(location):
                points = sheet.armor.get(armor_facing(location, side == "rear"), 0) + sheet.structure[location]
                least = min(least, points * vital[location] / odds)
    return max(least, 1)


def worth_of_a_point(unit: Unit, side: Side, firepower: float) -> float:
    """Of damage to that side: more where the unit is frail, and if it is dangerous. About 1 for an ordinary one."""
    danger = (firepower + ORDINARY_FIREPOWER) / (2 * ORDINARY_FIREPOWER)
    return sqrt(danger * ORDINARY_TOUGHNESS / max(toughness(unit, side), ORDINARY_TOUGHNESS / 8))


def heat_cost(unit: Unit, heat: int) -> float:
    """Of ending the turn that hot."""
    if not heat or unit.design.kind != "mech":
        return 0
    effects = heat_scale.effects(unit.tables, heat)
    cost = A_POINT_OF_HEAT * heat + A_WORSE_AIM * effects.fire
    if effects.movement:
        cost += A_LOST_MP * (condition.walk_mp(replace(unit, heat=0)) - condition.walk_mp(replace(unit, heat=heat)))
    if effects.shutdown:
        cost += A_SHUTDOWN * (1 - chance(effects.shutdown))
    if effects.explosion and any(condition.shots_left(unit.design, unit.sheet, each) for each in unit.design.bins):
        cost += AN_EXPLOSION * (1 - chance(effects.explosion))
    if condition.hits(unit.sheet, "life_support"):
        cost += A_SHUTDOWN * heat_scale.wounds_without_life_support(unit.tables, heat)
    return cost


def chance_to_keep_footing(unit: Unit, modifier: int = 0) -> float:
    return chance(total(falls.piloting_number(unit, Modifier("", modifier)))) if condition.can_act(unit) else 0


def fall_cost(unit: Unit) -> float:
    return LYING_DOWN + unit.design.tons / unit.tables.piloting.fall_tons


def risk_of_falling(unit: Unit, modifier: int = 0) -> float:
    """What a piloting roll costs, on average."""
    if unit.design.kind != "mech" or unit.prone:
        return 0
    return fall_cost(unit) * (1 - chance_to_keep_footing(unit, modifier))


def why_crippled(unit: Unit) -> str | None:
    design, sheet = unit.design, unit.sheet
    if design.kind == "battle_armor":
        return "one trooper is left" if len(condition.troopers(sheet)) == 1 < len(sheet.structure) else None
    if unit.pilot.wounds >= GRAVE_WOUNDS:
        return "its pilot is badly wounded"
    if design.kind == "mech":
        if condition.hits(sheet, "engine") >= GRAVE_ENGINE_HITS:
            return "one more hit would destroy its engine"
        if sheet.has_lost("RT") or sheet.has_lost("LT"):
            return "it has lost a side torso"
        if sum(sheet.structure[torso] < design.structure[torso] for torso in REAR_ARMOR) >= OPEN_TORSOS:
            return "its torso is open in two places"
        if condition.is_lame(design, sheet):
            return "it has lost a leg"
    core = {"mech": ("CT",), "protomech": ("T",)}.get(design.kind, ("FR", "RS", "LS", "RR", "TU"))
    opened = any(sheet.structure[each] * 2 <= design.structure[each] for each in core if each in sheet.structure)
    return "it is close to being destroyed" if opened else None


def is_lost(unit: Unit) -> bool:
    """A 'Mech that won't leave the field, even once it has cooled."""
    return unit.design.kind == "mech" and not unit.shut_down and speeds.is_stranded(replace(unit, heat=0))
