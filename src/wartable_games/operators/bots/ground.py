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

WORTH_A_MOVE = 0.5  # PV
WATCHED = 4  # enemies: the Hostage Taker, then the nearest
OUT_OF_SIGHT = 0.4  # of a threat: the enemy has to move before it can shoot


class Opportunity(Struct, gc=False):
    """What one of the model's weapons could do to an enemy."""

    weapon: Weapon
    uses_left: int
    an_attack: float

    def worth(self, mp: float) -> float:
        affordable = mp // self.weapon.mp if self.weapon.mp else inf
        return self.an_attack * (affordable if affordable < self.uses_left else self.uses_left)


class Threat(Struct, gc=False):
    """What one of an enemy's weapons could do to the model in a turn."""

    reach: float  # with a move
    in_the_open: float
    in_woods: float


class Foe(Struct):
    model: Model
    base: Base
    opportunities: list[Opportunity]
    threats: list[Threat]

    def opportunity(self, gap: float, mp: float, engaged: bool) -> float:
        best = 0.0
        for each in self.opportunities:
            if attacks.reaches(each.weapon, gap, engaged) and (worth := each.worth(mp)) > best:
                best = worth
        return best

    def threat(self, gap: float, wooded: bool) -> float:
        worst = 0.0
        for each in self.threats:
            if gap <= each.reach and (worth := each.in_woods if wooded else each.in_the_open) > worst:
                worst = worth
        return worst


class Ground:
    def __init__(self, state: Mission, model: Model, stakes: Stakes, caution: float = 1) -> None:
        assert model.base
        self.state, self.model, self.base, self.stakes = state, model, model.base, stakes
        self.aim = aim_of(state, model, model.base)
        self.foes = self._watched() if state.is_quick else []
        self._all_opportunities = [each for foe in self.foes for each in foe.opportunities if each.an_attack > 0]
        self.share_of_fire = caution / (len(state.fighters(model.seat)) + 1)

    def value(self, point: Point, mp: float) -> float:
        """Of standing there with so many MP left."""
        gain, risk = self._prospects(point, mp)
        return gain - risk + self.progress(point)

    def to_beat(self) -> float:
        """What a place has to be worth, to be worth moving to."""
        return self.value(self.base.centre, self.state.mp_left(self.model)) + WORTH_A_MOVE

    def progress(self, point: Point) -> float:
        return self.aim.progress(point) if self.aim else 0

    def most_to_gain(self, mp: float) -> float:
        """By attacking with so many MP, from the best of places."""
        return max([each.worth(mp) for each in self._all_opportunities], default=0)

    def _prospects(self, point: Point, mp: float) -> tuple[float, float]:
        """The best that it could do to one enemy, and what it risks from them all."""
        field, there = self.state.field, Base(*point, 0, self.base.size)
        gaps = [distance(there, foe.base) for foe in self.foes]
        engaged, wooded = min(gaps, default=inf) <= CONTACT, terrain.touching(field, there, "woods")
        gain = risk = 0.0
        for foe, gap in zip(self.foes, gaps, strict=True):
            opportunity, threat = foe.opportunity(gap, mp, engaged), foe.threat(gap, wooded)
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
        threats = []
        for weapon in enemy.profile.weapons:
            shot = attacks.aim(self.state, enemy, self.model, weapon, cover=False, led=False)
            in_the_open, in_woods = of_shot(shot, self.stakes), of_shot(shot, self.stakes, self.state.numbers.cover)
            reach = weapon.range + max(0, mp - weapon.mp)
            threats.append(Threat(reach, -in_the_open * weapon.uses, -in_woods * weapon.uses))
        return threats

    def _attack(self, model: Model, target: Model, weapon: Weapon, *, cover: bool) -> float:
        return of_shot(attacks.aim(self.state, model, target, weapon, cover, led=False), self.stakes)
