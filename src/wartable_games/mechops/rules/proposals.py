"""Ready orders for the seat whose unit is acting. Nothing changes an order, so the usual ones are built once."""

from functools import lru_cache
from itertools import product, starmap

from wartable.engine.orders import Order
from wartable_games.mechops.rules.abilities import DodgeEarly
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.aspects import Tag
from wartable_games.mechops.rules.attacks import NAMES, Attack
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.damage import Deal, takes_out
from wartable_games.mechops.rules.maneuvers import Maneuver
from wartable_games.mechops.rules.moves import Flee, Move, StandUp, further_moves, may_go_further
from wartable_games.mechops.rules.state import Ability, Fight, Hit, Unit
from wartable_games.mechops.rules.systems import Systems

Orders = list[Order[Fight]]
Names = tuple[str, ...]

STYLES = tuple(NAMES)
SYSTEM = "Active Sensors"

kept = lru_cache(maxsize=1024)


def ready_orders(fight: Fight) -> Orders:
    """A new list."""
    unit = fight.units[fight.to_act[0]]
    aspect = unit.aspects[0] if unit.operations and unit.aspects else None  # the one to offer to tag
    if fight.hit:
        return _deals(fight, fight.hit, aspect)
    card, side, here, allies = unit.card, unit.side, unit.zone, fight.allies
    friends, enemies, close = [], [], []
    for other in fight.units.values():
        if other.status != "fighting" or (other.hidden and other is not unit):
            continue
        if other.side == side or (allies and not fight.are_enemies(unit, other)):
            friends.append(other.name)
        else:
            enemies.append(other.name)
            if other.zone == here:
                close.append(other.name)

    targets, any_style = tuple(enemies), card.melee_weapon or unit.jumped_round > 0
    attacks = [] if fight.has_attacked else _attacks(targets, tuple(close), any_style, aspect)
    if unit.prone:
        offered = [*attacks, StandUp()]
    else:
        zones = fight.zones[here].within.get(card.pace) or _within_reach(fight, unit)
        offered = attacks + _moves_and_maneuvers(zones, targets, card.jump)
    if unit.abilities:
        offered += _with_abilities(fight, unit, offered)
    flees = not unit.armor and here == fight.sides[side].home
    offered += _blocks_and_the_rest(tuple(friends), SYSTEM in unit.systems, flees)
    return offered


def _within_reach(fight: Fight, unit: Unit) -> Names:
    ground, reach = fight.zones[unit.zone], unit.card.reach(fight.tables)
    zones = ground.within[unit.card.pace] = tuple([zone for zone in fight.zones if 0 < ground.distance[zone] <= reach])
    return zones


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
def _blocks_and_the_rest(friends: Names, system_is_on: bool, flees: bool) -> Orders:
    return [*map(Block, friends), Systems(SYSTEM, "unit", system_is_on), *[Flee()] * flees, Hold()]


def _deals(fight: Fight, hit: Hit, aspect: str | None) -> Orders:
    tables = fight.tables
    target, outcome, cost = fight.units[hit.target], hit.shot.outcome(hit.fate, tables), tables.piloting.cost
    offered: Orders = []
    for tags in _taggings(aspect):
        full = outcome.damage + len(tags) * tables.tag.damage
        offered.append(Deal(tags))
        for give_up in (cost,) if fight.options.psr_cost == "dealt" else range(cost, full + 1):
            if not takes_out(target, outcome, full - give_up):
                offered.append(Deal(tags, give_up))
    return offered
