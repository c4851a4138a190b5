"""Ready orders for the seat whose unit is acting."""

from wartable.engine.orders import Order
from wartable.rulesets.mechops.actions import Hold
from wartable.rulesets.mechops.aspects import Tag
from wartable.rulesets.mechops.attacks import NAMES, Attack
from wartable.rulesets.mechops.blocks import Block
from wartable.rulesets.mechops.damage import Deal
from wartable.rulesets.mechops.maneuvers import Maneuver
from wartable.rulesets.mechops.moves import Flee, Move, StandUp
from wartable.rulesets.mechops.state import Fight, Unit
from wartable.rulesets.mechops.systems import Systems

Orders = list[Order[Fight]]

STYLES = tuple(NAMES)
RANGED = STYLES[:1]
SYSTEM = "Active Sensors"


def proposals(fight: Fight) -> Orders:
    unit = fight.actor
    if fight.hit:
        return _deals(fight, unit)
    friends: list[Unit] = []
    enemies: list[Unit] = []
    for other in fight.fighting:
        (friends if other.side == unit.side else enemies).append(other)

    orders = [] if fight.has_attacked else _attacks(unit, enemies)
    if unit.prone:
        orders.append(StandUp())
    else:
        jumps = (False, True) if unit.card.jump else (False,)
        distance, reach = fight.zones[unit.zone].distance, unit.card.reach
        orders += [Move(zone, jump) for zone in fight.zones if 0 < distance[zone] <= reach for jump in jumps]
        orders += [Maneuver(enemy.name, jump) for enemy in enemies for jump in jumps]
    orders += [Block(friend.name) for friend in friends]
    orders.append(Systems(SYSTEM, remove=SYSTEM in unit.systems))
    if not unit.armor:
        orders.append(Flee())
    orders.append(Hold())
    return orders


def _taggings(unit: Unit) -> list[list[Tag]]:
    return [[], [Tag(unit.aspects[0])]] if unit.operations and unit.aspects else [[]]


def _attacks(unit: Unit, enemies: list[Unit]) -> Orders:
    taggings = _taggings(unit)
    return [
        Attack(enemy.name, style, tags)
        for enemy in enemies
        for style in (STYLES if enemy.zone == unit.zone else RANGED)
        for tags in taggings
    ]


def _deals(fight: Fight, unit: Unit) -> Orders:
    orders: Orders = []
    for tags in _taggings(unit):
        most = 1 if fight.options.psr_cost == "dealt" else Deal(tags).blow(fight).damage
        orders.append(Deal(tags))
        for give_up in range(1, most + 1):
            if (forcing := Deal(tags, give_up)).blow(fight).piloting_roll:
                orders.append(forcing)
    return orders
