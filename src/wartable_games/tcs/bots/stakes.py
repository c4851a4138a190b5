"""The chance of winning, and how much of it hangs on each unit.

Points alone mislead: a squad that is lost anyway is cheap to risk, and the kill that would take the lead is worth
more than its price. The figures down to STEEPNESS were fitted to which units fell in games on every shipped setup.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import inf

from msgspec.structs import replace

from wartable_games.tcs.bots.appraisal import UNMEASURED
from wartable_games.tcs.bots.worth import chances, share_of
from wartable_games.tcs.rules import shots
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.rules.turn import turn_limit

# Attacks a turn on a lone target, by whether the attacker flies and whether the target does.
ATTACKS = {(False, False): 1.0, (False, True): 0.1, (True, False): 0.11, (True, True): 0.75}
SHARING = 0.67  # the power of their number by which units of a kind divide the enemy's fire
WEAR = 0.55  # how much the fire that a unit is under shortens the time for which it fights
STEEPNESS = 1.75  # of a unit's odds of falling, as a power of the damage that it can expect over its strength
HORIZON = 12  # turns, at the most
DRAW = 0.25  # of a win
HIT = 3  # damage, by which a stake is measured
BY_POINTS = 0.1  # the part of a stake that is the same for all, since the estimate is rough
SLIGHT = 1e-6  # where the result is certain, all units count alike

Strengths = Mapping[str, int]


class WinChance:
    """For one seat, by the strength that units have left and the turns to go. Where they stand is left out."""

    def __init__(self, state: Battle, seat: str) -> None:
        self.state, self.seat = state, seat
        self.turns = min(turn_limit(state) - state.turn + 1, HORIZON) if turn_limit(state) else HORIZON
        units = [unit for unit in state.units.values() if not unit.has_fallen]
        self.strengths = {unit.name: unit.strength for unit in units}
        alike = Counter((unit.seat, unit.is_aerial) for unit in units)
        self._fire_on = {
            target.name: {
                enemy.name: _damage_a_turn(state, enemy, target) / alike[target.seat, target.is_aerial] ** SHARING
                for enemy in units
                if enemy.seat != target.seat
            }
            for target in units
        }

    def given(self, strengths: Strengths) -> float:
        risks = self._risks({name: left for name, left in strengths.items() if left})
        ours, theirs = (self._losses(seat, risks) for seat in (self.seat, self.state.opponent(self.seat)))
        return sum(
            chance * other * (1 if dealt > lost else DRAW * (dealt == lost))
            for lost, chance in ours.items()
            for dealt, other in theirs.items()
        )

    def _risks(self, strengths: Strengths) -> dict[str, float]:
        """Each unit's chance of falling before the end."""
        fights_for = {}
        for name, left in strengths.items():
            fire = sum(damage for enemy, damage in self._fire_on[name].items() if enemy in strengths)
            fights_for[name] = self.turns / (1 + WEAR * self.turns * fire / left)
        risks = {}
        for name, left in strengths.items():
            expected = sum(damage * fights_for.get(enemy, 0) for enemy, damage in self._fire_on[name].items())
            risks[name] = 1 - 1 / (1 + (expected / left) ** STEEPNESS)
        return risks

    def _losses(self, seat: str, risks: Mapping[str, float]) -> dict[float, float]:
        """The chance of each total of points that a seat may have lost by the end. To lose all is worse than any."""
        losses: dict[float, float] = {0: 1}
        for unit in self.state.units.values():
            if unit.seat == seat:
                risk, before, losses = risks.get(unit.name, 1), losses, defaultdict(float)
                for lost, chance in before.items():
                    losses[lost + unit.profile.points] += chance * risk
                    if risk < 1:
                        losses[lost] += chance * (1 - risk)
        losses[inf] = losses.pop(max(losses))
        return losses


def _damage_a_turn(state: Battle, unit: Unit, target: Unit) -> float:
    """With its primary weapon and a focus, at a target that keeps moving."""
    weapon, moving = unit.profile.weapons[0], replace(target, moved=inf, turret_deployed=False)
    hit, _ = chances(shots.aim(state, unit, weapon, moving, UNMEASURED, focus=True))
    return ATTACKS[unit.is_aerial, target.is_aerial] * hit * shots.base_damage(state, unit, weapon, target)


def stakes(state: Battle, seat: str) -> dict[str, float]:
    """What a point of harm to each unit counts for, by how far a hit would move the chance of winning. 1 is usual."""
    chance = WinChance(state, seat)
    now = chance.given(chance.strengths)
    swings, points = {}, {}
    for name, left in chance.strengths.items():
        unit, losses = state.units[name], min(HIT, left)
        swings[name] = abs(chance.given(chance.strengths | {name: left - losses}) - now) + SLIGHT
        points[name] = (unit.profile.points or 1) * share_of(unit, losses)
    scale = (1 - BY_POINTS) * sum(points.values()) / sum(swings.values())
    return {name: BY_POINTS + scale * swings[name] / points[name] for name in swings}
