"""How units play on in a search's trial fights: they attack, close in and Block, by rule of thumb."""

from collections.abc import Iterator
from functools import cache

from wartable.engine.orders import Order
from wartable_games.mechops.bots.worth import UNBREAKABLE, Arms, arms_of, prospect
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.aspects import Tag
from wartable_games.mechops.rules.attacks import Attack, Style
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.moves import Move, StandUp
from wartable_games.mechops.rules.setup import REGULAR
from wartable_games.mechops.rules.state import Fight, Hit, Unit
from wartable_games.mechops.rules.tables import Tables

AFTER_A_MOVE = 0.8  # what an attack is worth if it costs the other action
COVERED = 3  # how much each point of a Block lessens the need for another
USUAL_BASE = 3  # damage
CLOSENESS = 0.01  # enough to draw a unit toward an enemy that it can't yet hurt


@cache
def _usual_damage(tables: Tables, edge: int) -> float:
    """Of a regular gunner's shot at a regular pilot, with this much in its favour."""
    return prospect(tables, REGULAR.gunnery - REGULAR.piloting + edge, USUAL_BASE, UNBREAKABLE).damage


def _opening(tables: Tables, target: Unit) -> int:
    to_hit = tables.attack
    return target.flanked * to_hit.flanked + bool(target.outmaneuvered_by) * to_hit.outmaneuvered - target.block


class Habits:
    """For one fight. It remembers what depends only on the scene, the cards and the pilots."""

    def __init__(self, fight: Fight) -> None:
        self.tables = fight.tables
        self.arms = {unit.name: arms_of(self.tables, unit) for unit in fight.fighting}
        self._approaches: dict[tuple[str, str], dict[str, tuple[float, str]]] = {}

    def orders(self, fight: Fight) -> Iterator[Order[Fight]]:
        unit = fight.actor
        if fight.hit:
            yield from _deals(fight, unit, fight.hit)
            return
        approaches = self._approaches.get((unit.name, unit.zone)) or self._plan(fight, unit)
        if enemy := self._target(fight, unit, approaches):
            step = approaches[enemy.zone][1]
            moves = step != unit.zone
            if not fight.has_attacked and not (moves and fight.actions_left > 1):
                yield from _attacks(fight, unit, self.arms[unit.name], enemy)
            if moves:
                yield StandUp() if unit.prone else Move(step)
            yield Block(self._most_in_need(fight, unit))
        yield Hold()

    def _plan(self, fight: Fight, unit: Unit) -> dict[str, tuple[float, str]]:
        """By an enemy's zone: the fire that the unit can bring to bear on it this turn, and from where."""
        card, fire = unit.card, self.arms[unit.name].firepower
        moving = AFTER_A_MOVE ** (2 if card.half_zones(self.tables) == 1 else 1)
        reach = card.reach(self.tables) if card.walk else 0
        steps = [
            (zone, moving if away else 1) for zone, away in fight.zones[unit.zone].distance.items() if away <= reach
        ]
        approaches = self._approaches[unit.name, unit.zone] = {
            name: max(
                (fire[ground.distance[zone]] * share + CLOSENESS / (1 + ground.distance[zone]), zone)
                for zone, share in steps
            )
            for name, ground in fight.zones.items()
        }
        return approaches

    def _target(self, fight: Fight, unit: Unit, approaches: dict[str, tuple[float, str]]) -> Unit | None:
        best, most = None, 0.0
        for name, arms in self.arms.items():
            other = fight.units[name]
            if other.side != unit.side and other.status == "fighting" and not other.hidden:
                share = approaches[other.zone][0] / (other.armor + other.structure)
                damage = _usual_damage(self.tables, _opening(self.tables, other))
                worth = (share if share < 1 else 1) * arms.menace * damage
                if worth > most and fight.are_enemies(unit, other):
                    best, most = other, worth
        return best

    def _most_in_need(self, fight: Fight, unit: Unit) -> str:
        best, most = unit.name, 0.0
        for name, arms in self.arms.items():
            other = fight.units[name]
            if other.side == unit.side and other.status == "fighting":
                need = arms.menace / (other.armor + other.structure) / (1 + COVERED * other.block)
                if need > most:
                    best, most = name, need
        return best


def _tags(unit: Unit, most: int) -> list[Tag]:
    return [Tag(aspect, of="unit") for aspect in unit.aspects[: min(most, unit.operations)]]


def _attacks(fight: Fight, unit: Unit, arms: Arms, enemy: Unit) -> Iterator[Attack]:
    zones = fight.zones[unit.zone].distance[enemy.zone]
    if attack := arms.attacks[zones]:
        style: Style = (
            "ranged" if zones or not arms.brawls else "melee_weapon" if unit.card.melee_weapon else "physical"
        )
        if unit.operations and attack[0] + _opening(fight.tables, enemy) <= enemy.piloting:
            yield Attack(enemy.name, style, _tags(unit, 1))
        yield Attack(enemy.name, style)


def _deals(fight: Fight, unit: Unit, hit: Hit) -> Iterator[Deal]:
    """With as many tags as take the target out, or else with one."""
    if unit.operations:
        outcome = hit.shot.outcome(hit.fate, fight.tables)
        if not outcome.critical and (left := fight.units[hit.target].health - outcome.damage) > 0:
            yield Deal(_tags(unit, left if left <= unit.operations else 1))
    yield Deal()
