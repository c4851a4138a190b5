"""Ready orders for the seat whose unit is acting."""

from collections.abc import Iterator

from wartable.engine.orders import Order
from wartable.rulesets.mechops.actions import Hold
from wartable.rulesets.mechops.aspects import Tag
from wartable.rulesets.mechops.attacks import NAMES, Attack
from wartable.rulesets.mechops.blocks import Block
from wartable.rulesets.mechops.damage import Deal
from wartable.rulesets.mechops.maneuvers import Maneuver
from wartable.rulesets.mechops.moves import Flee, Move, StandUp
from wartable.rulesets.mechops.state import Fight
from wartable.rulesets.mechops.systems import Systems

STYLES = tuple(NAMES)
SYSTEM = "Active Sensors"


def proposals(fight: Fight) -> Iterator[Order[Fight]]:
    unit = fight.actor
    taggings: list[list[Tag]] = [[], [Tag(unit.aspects[0])]] if unit.operations and unit.aspects else [[]]
    if fight.hit:
        for tags in taggings:
            most = 1 if fight.options.psr_cost == "dealt" else Deal(tags).blow(fight).damage
            forcing = (Deal(tags, give_up) for give_up in range(1, most + 1))
            yield Deal(tags)
            yield from (deal for deal in forcing if deal.blow(fight).piloting_roll)
        return

    jumps = (False, True) if unit.card.jump else (False,)
    enemies = [other for other in fight.fighting if other.side != unit.side]
    for enemy in () if fight.has_attacked else enemies:
        styles = STYLES if enemy.zone == unit.zone else STYLES[:1]
        yield from (Attack(enemy.name, style, tags) for style in styles for tags in taggings)
    if unit.prone:
        yield StandUp()
    yield from (Move(zone, jump) for zone in fight.zones if zone != unit.zone for jump in jumps)
    yield from (Maneuver(enemy.name, jump) for enemy in enemies for jump in jumps)
    yield from (Block(friend.name) for friend in fight.fighting if friend.side == unit.side)
    yield Systems(SYSTEM, remove=SYSTEM in unit.systems)
    if not unit.armor:
        yield Flee()
    yield Hold()
