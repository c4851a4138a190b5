"""Ready orders for the seat whose unit is acting. Nothing changes an order, so the usual ones are built once."""

from functools import lru_cache

from wartable.engine.orders import Order
from wartable_games.mechops.rules.abilities import DodgeEarly
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.aspects import Tag
from wartable_games.mechops.rules.attacks import NAMES, Attack, Style
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.damage import Deal, blow
from wartable_games.mechops.rules.maneuvers import Maneuver
from wartable_games.mechops.rules.moves import Flee, Move, StandUp, further_moves, may_go_further
from wartable_games.mechops.rules.state import Ability, Fight, Hit, Unit
from wartable_games.mechops.rules.systems import Systems

Orders = list[Order[Fight]]

STYLES = tuple(NAMES)
SYSTEM = "Active Sensors"
SWITCH_ON, SWITCH_OFF, HOLD = Systems(SYSTEM, "unit", False), Systems(SYSTEM, "unit", True), Hold()

kept = lru_cache(maxsize=1024)


def ready_orders(fight: Fight) -> Orders:
    unit = fight.units[fight.to_act[0]]
    aspect = unit.aspects[0] if unit.operations and unit.aspects else None  # the one to offer to tag
    if fight.hit:
        return _deals(fight, fight.hit, aspect)
    up_close = STYLES if unit.card.melee_weapon or unit.jumped_round else STYLES[:2]
    offered: Orders = []
    friends: list[str] = []
    enemies: list[str] = []
    for other in fight.units.values():
        if other.status != "fighting" or (other.hidden and other is not unit):
            continue
        if other.side == unit.side or (fight.allies and not fight.are_enemies(unit, other)):
            friends.append(other.name)
            continue
        enemies.append(other.name)
        if not fight.has_attacked:
            offered += _attacks(other.name, up_close if other.zone == unit.zone else ("ranged",), aspect)

    if unit.prone:
        offered.append(StandUp())
    else:
        distance, reach, jumps = fight.zones[unit.zone].distance, unit.card.reach, unit.card.jump
        for zone in fight.zones:
            if 0 < distance[zone] <= reach:
                offered += _moves(zone, jumps)
        offered += _maneuvers(jumps, *enemies)
    if unit.abilities:
        offered += _with_abilities(fight, unit, offered)
    offered += _blocks(*friends)
    offered.append(SWITCH_OFF if SYSTEM in unit.systems else SWITCH_ON)
    if not unit.armor and unit.zone == fight.sides[unit.side].home:
        offered.append(Flee())
    offered.append(HOLD)
    return offered


def _with_abilities(fight: Fight, unit: Unit, plain: Orders) -> Orders:
    offered: Orders = [variant for order in plain if isinstance(order, Attack) for variant in order.variants(unit)]
    if may_go_further(unit):
        offered += further_moves(fight, unit)
    if Ability.DODGE in unit.abilities:
        offered.append(DodgeEarly(not unit.dodges_early))
    return offered


@kept
def _taggings(aspect: str | None) -> list[list[Tag]]:
    return [[]] if aspect is None else [[], [Tag(aspect)]]


@kept
def _attacks(enemy: str, styles: tuple[Style, ...], aspect: str | None) -> Orders:
    return [Attack(enemy, style, tags) for style in styles for tags in _taggings(aspect)]


@kept
def _moves(zone: str, jumps: bool) -> Orders:
    return [Move(zone), Move(zone, True)] if jumps else [Move(zone)]


@kept
def _maneuvers(jumps: bool, *enemies: str) -> Orders:
    return [Maneuver(enemy, jump) for enemy in enemies for jump in ((False, True) if jumps else (False,))]


@kept
def _blocks(*friends: str) -> Orders:
    return [Block(friend) for friend in friends]


def _deals(fight: Fight, hit: Hit, aspect: str | None) -> Orders:
    target, outcome = fight.units[hit.target], hit.shot.outcome(hit.fate)
    offered: Orders = []
    for tags in _taggings(aspect):
        most = 1 if fight.options.psr_cost == "dealt" else outcome.damage + len(tags)
        offered.append(Deal(tags))
        for give_up in range(1, most + 1):
            if blow(fight, target, outcome, len(tags), give_up).piloting_roll:
                offered.append(Deal(tags, give_up))
    return offered
