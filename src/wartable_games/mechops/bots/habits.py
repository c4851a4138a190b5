"""How units play on in a search's trial fights: they attack, move and Block, by rules of thumb that cost little."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from wartable.engine.orders import Order
from wartable_games.mechops.bots.steps import Steps
from wartable_games.mechops.bots.worth import Prospect, arms_of, prospect
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.aspects import PRONE, Tag, is_weapon, taggable
from wartable_games.mechops.rules.attacks import Attack, Style
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.moves import StandUp
from wartable_games.mechops.rules.state import Fight, Hit, Unit
from wartable_games.mechops.rules.tables import Tables

# Tuned together in fights against the heuristic. The measure is firepower, as in worth.py.
BODY, UNSPENT_TAG = 6.7, 1.1  # what a unit is worth beside its guns, and for each tag that it has left
FINISHING = 0.11  # the share of that which lies in its last point of structure
YET_TO_ACT = 1.44  # how much more a target is worth before its turn
TAG_PRICE = 0.085  # for each point of its holder's health: one that is about to fall has no later use for it
COVERED, STURDY = 3.6, 1.6  # how much each point of a Block lessens the need for another; health added to any friend's
TAGS_TO_HIT = 2  # at most

Plan = tuple[float, Order[Fight]]  # with its worth


@lru_cache(maxsize=50_000)
def _shot(
    tables: Tables, edge: int, base: int, health: int, prize: float, tags: int, price: float
) -> tuple[float, int]:
    """What it is worth with the best use of the attacker's tags, and how many of them go on the roll."""

    def worth(odds: Prospect) -> float:
        return prize * ((1 - FINISHING) * odds.damage / health + FINISHING * odds.takes_out)

    def tagging(on_roll: int) -> float:
        aim = edge + on_roll * tables.tag.roll
        plain = prospect(tables, aim, base, health)
        helped = prospect(tables, aim, base + (tags - on_roll) * tables.tag.damage, health)
        return max(worth(plain), worth(helped) - price * (helped.damage - plain.damage)) - price * on_roll

    return max(((tagging(on_roll), on_roll) for on_roll in range(min(tags, TAGS_TO_HIT) + 1)), key=itemgetter(0))


class Habits:
    """For one fight. It remembers what depends only on the scene, the cards and the pilots."""

    def __init__(self, fight: Fight) -> None:
        self.tables, fighting = fight.tables, fight.fighting
        self.arms = {unit.name: arms_of(self.tables, unit) for unit in fighting}
        self._steps = Steps(self.arms)
        seen = [unit for unit in fighting if not unit.hidden]
        self._friends = {unit.name: [other.name for other in seen if other.side == unit.side] for unit in fighting}
        self._enemies = {unit.name: [foe.name for foe in seen if fight.are_enemies(unit, foe)] for unit in fighting}
        self._tags: dict[tuple[str, str], list[Tag]] = {}

    def orders(self, fight: Fight) -> Iterator[Order[Fight]]:
        units = fight.units
        unit = units[fight.to_act[0]]
        if fight.hit:
            yield Deal(self._tags_for_damage(fight, unit, fight.hit))
            yield Deal()
        elif enemies := [units[name] for name in self._enemies[unit.name] if units[name].status == "fighting"]:
            block = self._block(fight, unit)
            yield self._plan(fight, unit, enemies, block)
            yield block[1]
        yield Hold()

    def _prize(self, unit: Unit) -> float:
        return self.arms[unit.name].menace + BODY + UNSPENT_TAG * unit.operations

    def _block(self, fight: Fight, unit: Unit) -> Plan:
        most, neediest = 0.0, unit.name
        for name in self._friends[unit.name]:
            if (friend := fight.units[name]).status == "fighting":
                need = self._prize(friend) / (friend.armor + friend.structure + STURDY) / (1 + COVERED * friend.block)
                if need > most:
                    most, neediest = need, name
        return most, Block(neediest)

    def _plan(self, fight: Fight, unit: Unit, enemies: list[Unit], block: Plan) -> Order[Fight]:
        """The first order of the best that the unit can do with its turn."""
        health = unit.armor + unit.structure
        caution = 0 if fight.round - fight.last_damage_round > 1 else self._prize(unit) / health
        steps = self._steps.of(fight, unit, enemies)
        most, best = block
        for step in steps:
            if (gain := step.gain - caution * step.risk) > most:
                most, best = gain, StandUp() if unit.prone else step.move
        if fight.has_attacked:
            return best

        has_time = fight.actions_left > 1
        afterwards, tags = most * has_time, self._tags_of(fight, unit)
        fire, here = self.arms[unit.name].firepower, fight.zones[unit.zone].distance
        for enemy in enemies:
            zones = here[enemy.zone]
            worth, on_roll = self._attack(fight, unit, enemy, zones, len(tags))
            if worth and worth + afterwards > most:
                most, best = worth + afterwards, Attack(enemy.name, self._style(unit, zones), tags[:on_roll])
            for step in steps if has_time and not unit.prone else ():
                if fire[step.distance[enemy.zone]] > fire[zones]:
                    worth, _ = self._attack(fight, unit, enemy, step.distance[enemy.zone], len(tags))
                    if (worth := worth + step.gain - caution * step.risk) > most:
                        most, best = worth, step.move
        return best

    def _attack(self, fight: Fight, unit: Unit, enemy: Unit, zones: int, tags: int) -> tuple[float, int]:
        if not (attack := self.arms[unit.name].attacks[zones]):
            return 0, 0
        tables, edge, base = self.tables, attack[0] - enemy.piloting - enemy.block, attack[1]
        if enemy.outmaneuvered_by:
            edge += tables.attack.outmaneuvered
        if enemy.flanked:
            edge, base = edge + tables.attack.flanked, base + tables.damage.flanked
        health, price = enemy.armor + enemy.structure, TAG_PRICE * (unit.armor + unit.structure)
        worth, on_roll = _shot(tables, edge, base, health, self._prize(enemy), tags, price)
        return worth * YET_TO_ACT if enemy.name in fight.to_act else worth, on_roll

    def _style(self, unit: Unit, zones: int) -> Style:
        if zones or unit.prone or not self.arms[unit.name].brawls:
            return "ranged"
        return "melee_weapon" if unit.card.melee_weapon else "physical"

    def _tags_for_damage(self, fight: Fight, unit: Unit, hit: Hit) -> list[Tag]:
        """As many as take the target out; or else all or none, by whether a point of damage is worth a tag."""
        if not (tags := self._tags_of(fight, unit)) or not (each := self.tables.tag.damage):
            return []
        target, outcome = fight.units[hit.target], hit.shot.outcome(hit.fate, self.tables)
        needed = 0 if outcome.critical else max(0, -((outcome.damage - target.health) // each))
        pays = each * (1 - FINISHING) * self._prize(target) / target.health > TAG_PRICE * unit.health
        return tags[:needed] if pays or needed <= len(tags) else []

    def _tags_of(self, fight: Fight, unit: Unit) -> list[Tag]:
        """As many as the acting unit can pay for, with Weapons first."""
        if (tags := self._tags.get((unit.name, unit.zone))) is None:
            lasting = dict.fromkeys(tag for tag in taggable(fight, unit) if tag.aspect != PRONE)
            tags = self._tags[unit.name, unit.zone] = sorted(lasting, key=lambda tag: not is_weapon(tag.aspect))
        return tags[: unit.operations]
