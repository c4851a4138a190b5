"""A rough copy of a fight that plays on by itself, far faster than bots can play the real one.

Its units attack, close in and Block by rule of thumb. They never Maneuver, jump or force a Piloting roll.
"""

from functools import cache, lru_cache
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.mechops.bots.worth import Arms, arms_of, plain_shot, prospect
from wartable_games.mechops.rules.cards import Speed
from wartable_games.mechops.rules.rolls import block_strength
from wartable_games.mechops.rules.state import ACTIONS, Fight, Unit

Distances = tuple[tuple[int, ...], ...]  # between zones, by number
Turn = tuple[int, int, int]  # the unit's number, and the Fate rolls for its attack and its Block

TAKEN_OUT = 1000  # as damage
AFTER_A_MOVE = 0.8  # what an attack is worth if it costs the other action
COVERED = 3  # how much each point of a Block lessens the need for another
TAG = 0.7  # an unspent one, in points of health
CLOSENESS = 0.01  # enough to draw a unit toward an enemy that it can't yet hurt


class Approach(Struct, frozen=True):
    """How a unit goes about an enemy, from one zone to another."""

    firepower: float
    step: int  # the zone to head for, which may be its own


class Token(Struct, gc=False):
    side: str
    arms: Arms
    approaches: list[list[Approach]]
    slow: bool
    piloting: int
    health: int
    tags: int
    zone: int
    heading: int | None
    prone: bool
    block: int
    flanked: bool
    outmaneuvered: bool


@lru_cache(maxsize=1024)
def _approaches(arms: Arms, reach: int, slow: bool, distances: Distances) -> list[list[Approach]]:
    def approach(start: int, enemy: int) -> Approach:
        def firepower(zone: int) -> float:
            moving = 1 if zone == start else AFTER_A_MOVE**2 if slow else AFTER_A_MOVE
            return arms.firepower[distances[zone][enemy]] * moving + CLOSENESS / (1 + distances[zone][enemy])

        step = max((zone for zone, away in enumerate(distances[start]) if away <= reach), key=firepower)
        return Approach(firepower(step), step)

    zones = range(len(distances))
    return [[approach(start, enemy) for enemy in zones] for start in zones]


@cache
def _chance_past(block: int) -> float:
    """Of a regular gunner's shot at a regular pilot."""
    return prospect(edge=1 - block, base=1, health=1).hit


@cache
def _extra_damage(edge: int, fate: int) -> int | None:
    """Beyond the base, or None for a miss."""
    outcome = plain_shot(edge, 0).outcome(fate)
    return TAKEN_OUT if outcome.critical else outcome.damage if outcome.hit else None


class Sketch:
    """Units go by their place in `fight.units`."""

    def __init__(self, fight: Fight) -> None:
        zones, names = list(fight.zones), list(fight.units)
        self.distances = tuple(tuple(ground.distance[zone] for zone in zones) for ground in fight.zones.values())
        self.start = [self._token(unit, zones) for unit in fight.units.values()]
        self.actor = names.index(fight.actor.name)
        self.actions_left, self.has_attacked = fight.actions_left, fight.has_attacked
        self.hit = fight.hit and (names.index(fight.hit.target), fight.hit.shot.outcome(fight.hit.fate))

    def _token(self, unit: Unit, zones: list[str]) -> Token:
        arms, slow = arms_of(unit), unit.card.pace is Speed.SLOW
        return Token(
            side=unit.side,
            arms=arms,
            approaches=_approaches(arms, unit.card.reach if unit.card.walk else 0, slow, self.distances),
            slow=slow,
            piloting=unit.piloting,
            health=unit.health if unit.status == "fighting" else 0,
            tags=unit.operations,
            zone=zones.index(unit.zone),
            heading=zones.index(unit.heading) if unit.heading else None,
            prone=unit.prone,
            block=unit.block,
            flanked=unit.flanked,
            outmaneuvered=bool(unit.outmaneuvered_by),
        )

    def play(self, turns: list[Turn]) -> float:
        """How far ahead the acting side is after these turns, of which the first is the rest of the present one."""
        tokens = list(map(replace, self.start))
        standing = [token for token in tokens if token.health]
        actor = tokens[self.actor]
        if self.hit:
            target, outcome = self.hit
            _deal(actor, tokens[target], TAKEN_OUT if outcome.critical else outcome.damage, standing)
        actions, may_attack = self.actions_left, not self.has_attacked
        for number, attack_fate, block_fate in turns:
            unit = tokens[number]
            if actions and unit.health > 0 and (enemy := _target(unit, standing)):
                actions = self._engage(unit, enemy, actions, attack_fate, standing) if may_attack else actions
                if actions and not _approach(unit, enemy):
                    _block(unit, block_fate, standing)
            actions, may_attack = ACTIONS, True
        return _lead(actor.side, standing)

    def _engage(self, unit: Token, enemy: Token, actions: int, fate: int, standing: list[Token]) -> int:
        """Move if that helps and there is time, and attack if in range. Returns the actions that are left."""
        if actions > 1 and _approach(unit, enemy):
            actions -= 1
        if attack := unit.arms.attacks[self.distances[unit.zone][enemy.zone]]:
            _attack(unit, enemy, attack, fate, standing)
            actions -= 1
        return actions


def _target(unit: Token, standing: list[Token]) -> Token | None:
    approaches, best, most = unit.approaches[unit.zone], None, 0.0
    for other in standing:
        if other.side != unit.side:
            share = approaches[other.zone].firepower / other.health
            worth = (share if share < 1 else 1) * other.arms.menace * _chance_past(other.block)
            if worth > most:
                best, most = other, worth
    return best


def _approach(unit: Token, enemy: Token) -> bool:
    """Take a Move toward a better range, if there is one."""
    step = unit.approaches[unit.zone][enemy.zone].step
    if step == unit.zone:
        return False
    if unit.prone:
        unit.prone = False
    elif unit.slow and unit.heading != step:
        unit.heading = step
    else:
        unit.zone, unit.heading = step, None
    return True


def _attack(unit: Token, target: Token, attack: tuple[int, int], fate: int, standing: list[Token]) -> None:
    skill, base = attack
    edge = skill + target.flanked + target.outmaneuvered - target.block - target.piloting
    if unit.tags and edge < 1:
        unit.tags -= 1
        edge += 1
    if (extra := _extra_damage(edge, fate)) is not None:
        _deal(unit, target, base + target.flanked + extra, standing)
    target.block, target.flanked, target.outmaneuvered = 0, False, False


def _deal(unit: Token, target: Token, damage: int, standing: list[Token]) -> None:
    """With as many tags as take the target out, or else with one."""
    left = target.health - damage
    if left > 0 and unit.tags:
        tags = left if left <= unit.tags else 1
        unit.tags -= tags
        left -= tags
    target.health = left
    if left <= 0:
        standing[:] = [token for token in standing if token is not target]


def _block(unit: Token, fate: int, standing: list[Token]) -> None:
    best, most = unit, 0.0
    for other in standing:
        if other.side == unit.side:
            need = other.arms.menace / other.health / (1 + COVERED * other.block)
            if need > most:
                best, most = other, need
    if (strength := block_strength(fate, 0)) > best.block:
        best.block = strength


def _lead(side: str, standing: list[Token]) -> float:
    """By Lanchester's square law, a force is as strong as the root of its firepower times its health."""
    fire, health = [0.0, 0.0], [0.0, 0.0]
    for token in standing:
        ours = token.side == side
        fire[ours] += token.arms.menace
        health[ours] += token.health + TAG * token.tags
    return sqrt(fire[True] * health[True]) - sqrt(fire[False] * health[False])
