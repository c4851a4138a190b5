"""How good a place is for the model in hand: what it could hit from there, what could hit it, and the objective."""

from collections.abc import Iterator
from math import dist, inf

from msgspec import Struct

from wartable.bots.operators.worth import of_shot
from wartable.rulesets.operators import melee, routes, smash_and_grab
from wartable.rulesets.operators.attacks import aim, uses_left
from wartable.rulesets.operators.forces import Weapon
from wartable.rulesets.operators.state import Mission, Model
from wartable.tabletop import sight, terrain
from wartable.tabletop.bases import CONTACT
from wartable.tabletop.shapes import Base, Point

WATCHED = 4  # enemies: the nearest
OUT_OF_SIGHT = 0.4  # of a threat: the enemy has to move before it can shoot
THE_RELEASE = 40
A_GRIP = 30  # on the Hostage Taker, who then has to pay to leave
AN_INCH = {"run": 30.0, "rescue": 2.0, "hunt": 2.0, "close": 1.5, "advance": 0.4}  # towards an aim, in PV


class Aim(Struct):
    """Where the scenario wants a model."""

    point: Point
    near_enough: float
    an_inch: float
    words: str


class Foe(Struct):
    model: Model
    base: Base
    prizes: list[tuple[Weapon, int, float]]  # each weapon that may be used on it, how often, and one attack's worth
    threats: list[tuple[float, float, float]]  # each of its weapons: reach, and worth in the open and against woods


def _fights_close(model: Model) -> bool:
    return not any(weapon.range for weapon in model.profile.weapons)


def aim_of(state: Mission, model: Model, base: Base) -> Aim | None:
    if goal := routes.goal(state, model, base):
        running = model.name == state.taker
        return Aim(goal, 0, AN_INCH["run" if running else "rescue"], "the edge" if running else "the holding area")
    at_large = [each.base for each in state.prisoners.values() if each.base and each.status == "active"]
    taker = state.models[state.taker].base if state.taker else None
    if model.seat == state.defender and at_large:
        middle = sum(each.x for each in at_large) / len(at_large), sum(each.y for each in at_large) / len(at_large)
        return Aim(middle, state.numbers.pinning_range - 2, AN_INCH["hunt"] * 2, "the prisoners, to keep them pinned")
    if model.seat == state.defender and taker:
        return Aim(taker.centre, (taker.size + base.size) / 2, AN_INCH["hunt"], state.taker)
    focus = (at_large[0] if at_large else taker or base).centre
    enemies = [(enemy.base.centre, enemy.name) for enemy in state.fighters(state.opponent(model.seat)) if enemy.base]
    if not enemies:
        return None
    point, name = min(enemies, key=lambda enemy: dist(enemy[0], focus) + dist(enemy[0], base.centre) / 2)
    return Aim(point, 0, AN_INCH["hunt" if state.attacker else "close" if _fights_close(model) else "advance"], name)


class Ground:
    def __init__(self, state: Mission, model: Model, worth: dict[str, float]) -> None:
        assert model.base
        self.state, self.model, self.base, self.worth = state, model, model.base, worth
        self.aim = aim_of(state, model, model.base)
        enemies = [(each, each.base) for each in state.fighters(state.opponent(model.seat)) if each.base]
        enemies.sort(key=lambda enemy: (enemy[0].name != state.taker, dist(enemy[1].centre, self.base.centre)))
        self.foes = [self._size_up(*enemy) for enemy in enemies[:WATCHED]] if state.is_quick else []
        self.share_of_fire = 1 / (len(state.fighters(model.seat)) + 1)

    def _size_up(self, enemy: Model, base: Base) -> Foe:
        state, model, wooded = self.state, self.model, terrain.touching(self.state.field, base, "woods")
        may_shoot = not melee.why_not_a_target(state, model, enemy.name, close=False)
        prizes = [
            (
                weapon,
                uses_left(state, model, weapon),
                of_shot(aim(state, model, enemy, weapon, wooded, False), self.worth),
            )
            for weapon in model.profile.weapons
            if may_shoot or not weapon.range
        ]
        threats = []
        for weapon in enemy.profile.weapons:
            bare, covered = (
                -of_shot(aim(state, enemy, model, weapon, cover, False), self.worth) for cover in (False, True)
            )
            threats.append((weapon.range + enemy.profile.mp - weapon.mp, bare * weapon.uses, covered * weapon.uses))
        return Foe(enemy, base, prizes, threats)

    def _attacks(self, foe: Foe, gap: float, mp: float, engaged: bool) -> Iterator[float]:
        for weapon, uses, worth in foe.prizes:
            if (not engaged and gap <= weapon.range) if weapon.range else gap <= CONTACT:
                yield worth * min(uses, mp // weapon.mp if weapon.mp else inf)

    def prospects(self, point: Point, mp: float) -> tuple[float, float]:
        """What it could do from there with so many MP, and what it risks there."""
        field, size = self.state.field, self.base.size
        gaps = [dist(point, foe.base.centre) - (size + foe.base.size) / 2 for foe in self.foes]
        engaged, wooded = min(gaps, default=inf) <= CONTACT, terrain.touching(field, Base(*point, 0, size), "woods")
        gain = risk = 0.0
        for foe, gap in zip(self.foes, gaps, strict=True):
            prize = max(self._attacks(foe, gap, mp, engaged), default=0)
            threat = max((each[1 + wooded] for each in foe.threats if gap <= each[0]), default=0)
            seen = (prize > gain or threat > 0) and sight.can_see(field, point, foe.base)
            gain = max(gain, prize * seen)
            risk += threat * (1 if seen else OUT_OF_SIGHT)
        return gain, risk * self.share_of_fire

    def progress(self, point: Point) -> float:
        if not self.aim:
            return 0
        releases = smash_and_grab.could_release(self.state, self.model) and dist(point, self.aim.point) < CONTACT
        grabs = self.aim.words == self.state.taker and dist(point, self.aim.point) <= self.aim.near_enough + CONTACT
        return (
            THE_RELEASE * releases
            + A_GRIP * grabs
            - self.aim.an_inch * max(0, dist(point, self.aim.point) - self.aim.near_enough)
        )

    def value(self, point: Point, mp: float) -> float:
        gain, risk = self.prospects(point, mp)
        return gain - risk + self.progress(point)
