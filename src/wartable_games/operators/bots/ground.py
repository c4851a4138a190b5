"""How good a place is for the model in hand: what it could hit from there, what could hit it, and the objective."""

from math import dist, inf

from msgspec import Struct

from wartable.tabletop import sight, terrain
from wartable.tabletop.bases import CONTACT, distance
from wartable.tabletop.shapes import Base, Point
from wartable_games.operators.bots.aims import aim_of
from wartable_games.operators.bots.worth import Stakes, of_shot
from wartable_games.operators.rules import attacks, melee
from wartable_games.operators.rules.forces import Weapon
from wartable_games.operators.rules.state import Mission, Model

WATCHED = 4  # enemies: the Hostage Taker, then the nearest
OUT_OF_SIGHT = 0.4  # of a threat: the enemy has to move before it can shoot


class Opportunity(Struct):
    """What one of the model's weapons could do to an enemy."""

    weapon: Weapon
    uses_left: int
    an_attack: float

    def worth(self, gap: float, mp: float, engaged: bool) -> float:
        weapon = self.weapon
        affordable = mp // weapon.mp if weapon.mp else inf
        return self.an_attack * min(self.uses_left, affordable) if attacks.reaches(weapon, gap, engaged) else 0


class Threat(Struct):
    """What one of an enemy's weapons could do to the model in a turn."""

    reach: float  # with a move
    in_the_open: float
    in_woods: float

    def worth(self, gap: float, wooded: bool) -> float:
        if gap > self.reach:
            return 0
        return self.in_woods if wooded else self.in_the_open


class Foe(Struct):
    model: Model
    base: Base
    opportunities: list[Opportunity]
    threats: list[Threat]


class Ground:
    def __init__(self, state: Mission, model: Model, stakes: Stakes) -> None:
        assert model.base
        self.state, self.model, self.base, self.stakes = state, model, model.base, stakes
        self.aim = aim_of(state, model, model.base)
        self.foes = self._watched() if state.is_quick else []
        self.share_of_fire = 1 / (len(state.fighters(model.seat)) + 1)

    def value(self, point: Point, mp: float) -> float:
        """Of standing there with so many MP left."""
        gain, risk = self._prospects(point, mp)
        return gain - risk + (self.aim.progress(point) if self.aim else 0)

    def _prospects(self, point: Point, mp: float) -> tuple[float, float]:
        """The best that it could do to one enemy, and what it risks from them all."""
        field, there = self.state.field, Base(*point, 0, self.base.size)
        gaps = [distance(there, foe.base) for foe in self.foes]
        engaged, wooded = min(gaps, default=inf) <= CONTACT, terrain.touching(field, there, "woods")
        gain = risk = 0.0
        for foe, gap in zip(self.foes, gaps, strict=True):
            opportunity = max((each.worth(gap, mp, engaged) for each in foe.opportunities), default=0)
            threat = max((each.worth(gap, wooded) for each in foe.threats), default=0)
            matters = opportunity > gain or threat > 0  # line of sight is dear to work out
            if matters and sight.can_see(field, point, foe.base):
                gain, risk = max(gain, opportunity), risk + threat
            else:
                risk += threat * OUT_OF_SIGHT
        return gain, risk * self.share_of_fire

    def _watched(self) -> list[Foe]:
        state = self.state
        enemies = [(each, each.base) for each in state.fighters(state.opponent(self.model.seat)) if each.base]
        enemies.sort(key=lambda enemy: (enemy[0].name != state.taker, dist(enemy[1].centre, self.base.centre)))
        return [
            Foe(enemy, base, self._opportunities(enemy, base), self._threats(enemy))
            for enemy, base in enemies[:WATCHED]
        ]

    def _opportunities(self, enemy: Model, base: Base) -> list[Opportunity]:
        state, model = self.state, self.model
        cover = terrain.touching(state.field, base, "woods")
        may_shoot = not melee.why_not_a_target(state, model, enemy.name, close=False)
        return [
            Opportunity(
                weapon, attacks.uses_left(state, model, weapon), self._attack(model, enemy, weapon, cover=cover)
            )
            for weapon in model.profile.weapons
            if may_shoot or not weapon.range
        ]

    def _threats(self, enemy: Model) -> list[Threat]:
        mp = enemy.profile.mp_as_taker if enemy.name == self.state.taker else enemy.profile.mp
        return [
            Threat(
                reach=weapon.range + max(0, mp - weapon.mp),
                in_the_open=-self._attack(enemy, self.model, weapon, cover=False) * weapon.uses,
                in_woods=-self._attack(enemy, self.model, weapon, cover=True) * weapon.uses,
            )
            for weapon in enemy.profile.weapons
        ]

    def _attack(self, model: Model, target: Model, weapon: Weapon, *, cover: bool) -> float:
        return of_shot(attacks.aim(self.state, model, target, weapon, cover, led=False), self.stakes)
