"""Ready orders for the seat whose unit is acting. Nothing changes an order, so the usual ones are built once."""

from functools import lru_cache
from itertools import product, starmap

from wartable.engine.orders import Order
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

Orders = list[Order[Fight]]
Names = tuple[str, ...]

STYLES = tuple(NAMES)
SYSTEM = "Active Sensors"
SWITCH_ON, SWITCH_OFF, HOLD = Systems(SYSTEM, "unit", False), Systems(SYSTEM, "unit", True), Hold()

kept = lru_cache(maxsize=1024)


def ready_orders(fight: Fight, seat: str) -> Orders:
    unit = fight.units[fight.to_act[0]]
    aspect = unit.aspects[0] if unit.operations and unit.aspects else None  # the one to offer to tag
    if fight.hit:
        return _deals(fight, fight.hit, aspect)
    friends: list[str] = []
    enemies: list[str] = []
    close: list[str] = []
    for other in fight.units.values():
        if other.status != "fighting" or (other.hidden and other is not unit):
            continue
        if other.side == unit.side or (fight.allies and not fight.are_enemies(unit, other)):
            friends.append(other.name)
        else:
            enemies.append(other.name)
            if other.zone == unit.zone:
                close.append(other.name)

    card = unit.card
    offered: Orders = []
    if not fight.has_attacked:
        offered += _attacks(tuple(enemies), tuple(close), card.melee_weapon or unit.jumped_round > 0, aspect)
    if unit.prone:
        offered.append(StandUp())
    else:
        distance, reach = fight.zones[unit.zone].distance, card.reach(fight.tables)
        within_reach: Names = ()
        for zone in fight.zones:
            if 0 < distance[zone] <= reach:
                within_reach += (zone,)
        offered += _moves_and_maneuvers(within_reach, tuple(enemies), card.jump)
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
def _attacks(enemies: Names, close: Names, any_style: bool, aspect: str | None) -> Orders:
    up_close = STYLES if any_style else STYLES[:2]
    return [
        Attack(enemy, style, tags)
        for enemy in enemies
        for style in (up_close if enemy in close else STYLES[:1])
        for tags in _taggings(aspect)
    ]


@kept
def _moves_and_maneuvers(zones: Names, enemies: Names, jumps: bool) -> Orders:
    ways = (False, True) if jumps else (False,)
    return [*starmap(Move, product(zones, ways)), *starmap(Maneuver, product(enemies, ways))]


@kept
def _blocks(*friends: str) -> Orders:
    return [Block(friend) for friend in friends]


def _deals(fight: Fight, hit: Hit, aspect: str | None) -> Orders:
    tables = fight.tables
    target, outcome, cost = fight.units[hit.target], hit.shot.outcome(hit.fate, tables), tables.piloting.cost
    offered: Orders = []
    for tags in _taggings(aspect):
        most = cost if fight.options.psr_cost == "dealt" else outcome.damage + len(tags) * tables.tag.damage
        offered.append(Deal(tags))
        for give_up in range(cost, most + 1):
            if blow(fight, target, outcome, len(tags), give_up).piloting_roll:
                offered.append(Deal(tags, give_up))
    return offered
