"""Ready orders for the seat whose unit is acting."""

from typing import Any

from msgspec.structs import astuple

from wartable_games.mechops.rules.abilities import DodgeEarly
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.aspects import Tag
from wartable_games.mechops.rules.attacks import NAMES, Attack
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.damage import Deal, blow
from wartable_games.mechops.rules.maneuvers import Maneuver
from wartable_games.mechops.rules.moves import Flee, Move, StandUp, further_moves, may_go_further
from wartable_games.mechops.rules.state import Ability, Fight, Hit, Unit
from wartable_games.mechops.rules.systems import Systems

Recipe = tuple[Any, ...]  # an order's class and its fields, so that random play need build only the one that it draws

STYLES = tuple(NAMES)
SYSTEM = "Active Sensors"


def recipes(fight: Fight) -> list[Recipe]:
    unit = fight.actor
    if fight.hit:
        return _deals(fight, fight.hit, _taggings(unit))
    friends: list[str] = []
    enemies: list[Unit] = []
    for other in fight.units.values():
        if other.status != "fighting" or (other.hidden and other is not unit):
            continue
        if not fight.are_enemies(unit, other):
            friends.append(other.name)
        else:
            enemies.append(other)

    offered = [] if fight.has_attacked else _attacks(unit, enemies)
    offered += [(StandUp,)] if unit.prone else _moves_and_maneuvers(fight, unit, enemies)
    if unit.abilities:
        offered += _with_abilities(fight, unit, offered)
    for friend in friends:
        offered.append((Block, friend))
    offered.append((Systems, SYSTEM, "unit", SYSTEM in unit.systems))
    if not unit.armor and unit.zone == fight.sides[unit.side].home:
        offered.append((Flee,))
    offered.append((Hold,))
    return offered


def _with_abilities(fight: Fight, unit: Unit, plain: list[Recipe]) -> list[Recipe]:
    attacks = [Attack(*recipe[1:]) for recipe in plain if recipe[0] is Attack]
    offered: list[Recipe] = [(Attack, *astuple(variant)) for attack in attacks for variant in attack.variants(unit)]
    if may_go_further(unit):
        offered += [(Move, *astuple(move)) for move in further_moves(fight, unit)]
    if Ability.DODGE in unit.abilities:
        offered.append((DodgeEarly, not unit.dodges_early))
    return offered


def _taggings(unit: Unit) -> list[list[Tag]]:
    return [[], [Tag(unit.aspects[0])]] if unit.operations and unit.aspects else [[]]


def _attacks(unit: Unit, enemies: list[Unit]) -> list[Recipe]:
    up_close = STYLES if unit.card.melee_weapon or unit.jumped_round else STYLES[:2]
    taggings = _taggings(unit)
    offered: list[Recipe] = []
    for enemy in enemies:
        for style in up_close if enemy.zone == unit.zone else ("ranged",):
            for tags in taggings:
                offered.append((Attack, enemy.name, style, tags))
    return offered


def _moves_and_maneuvers(fight: Fight, unit: Unit, enemies: list[Unit]) -> list[Recipe]:
    distance, reach, jumps = fight.zones[unit.zone].distance, unit.card.reach, unit.card.jump
    offered: list[Recipe] = []
    for zone in fight.zones:
        if 0 < distance[zone] <= reach:
            offered.append((Move, zone))
            if jumps:
                offered.append((Move, zone, True))
    for enemy in enemies:
        offered.append((Maneuver, enemy.name))
        if jumps:
            offered.append((Maneuver, enemy.name, True))
    return offered


def _deals(fight: Fight, hit: Hit, taggings: list[list[Tag]]) -> list[Recipe]:
    target, outcome = fight.units[hit.target], hit.shot.outcome(hit.fate)
    offered: list[Recipe] = []
    for tags in taggings:
        most = 1 if fight.options.psr_cost == "dealt" else outcome.damage + len(tags)
        offered.append((Deal, tags))
        for give_up in range(1, most + 1):
            if blow(fight, target, outcome, len(tags), give_up).piloting_roll:
                offered.append((Deal, tags, give_up))
    return offered
