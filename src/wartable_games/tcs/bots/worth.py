"""What an attack is worth, in the points that decide the battle."""

from functools import cache

from msgspec import Struct

from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.table import Modifier, total
from wartable_games.tcs.rules import odds
from wartable_games.tcs.rules.damage import grenades_may_fail, plastoid_applies
from wartable_games.tcs.rules.rolls import Aim
from wartable_games.tcs.rules.state import Battle, Shot, Unit
from wartable_games.tcs.rules.tables import Damage

SHOCK = 0.06  # a Morale roll or a critical, as a share of its unit's value
AMMUNITION = 0.015  # one use of a weapon that has few, as a share of the target's value


class Idea(Struct):
    order: Order[Battle]
    worth: float
    reason: str


class Prospect(Struct, frozen=True, gc=False):
    """An attack that could be made."""

    worth: float = 0
    hit: float = 0
    target: str = ""
    weapon: str = ""


def value(state: Battle, unit: Unit) -> float:
    """With the squads that would die with it. A unit of no points is still worth shooting at."""
    points = unit.profile.points
    if unit.profile.carries:
        points += sum(squad.profile.points for squad in state.units.values() if squad.carrier == unit.name)
    return points or 1


def points_left(unit: Unit) -> float:
    """Its points, less the share that its wounds stand for."""
    return 0 if unit.has_fallen else unit.profile.points * unit.strength / unit.profile.strength


def harm_done(state: Battle, seat: str) -> float:
    """The points that a seat has destroyed, with a wounded enemy counted in part."""
    return sum(unit.profile.points - points_left(unit) for unit in state.units.values() if unit.seat != seat)


@cache
def _chances(accuracy: int, agility: int, threshold: int, dice_alone: bool) -> tuple[float, float]:
    aim = Aim((Modifier("Accuracy", accuracy),), (Modifier("Agility", agility),), threshold, dice_alone)
    return float(TWO_D6.chance(aim.hits)), float(TWO_D6.chance(aim.shocks))


def chances(aim: Aim) -> tuple[float, float]:
    """To hit, and to call for a Morale roll or a critical."""
    return _chances(total(aim.accuracy), total(aim.agility), aim.threshold, aim.dice_alone)


@cache
def _losses(figures: Damage, damage: int, may_fail: bool, plastoid: bool, left: int) -> float:
    """From a hit, on average."""
    dealt = odds.dealt(figures, damage, may_fail, plastoid)
    return sum(float(chance) * min(points, left) for points, chance in dealt.items())


def share_of(target: Unit, losses: float) -> float:
    """Only a destroyed unit scores, so damage counts for more the nearer it brings that."""
    return (losses / target.strength + losses / target.profile.strength) / 2


def prospect(state: Battle, shot: Shot, target: Unit, *, locked: bool = False) -> Prospect:
    hit, shock = chances(shot.aim)
    if locked:  # a miss is rolled again
        hit, shock = hit * (2 - hit), shock * (2 - hit)
    left, figures = target.strength, state.tables.damage
    losses = _losses(
        figures, shot.damage, grenades_may_fail(shot, target), plastoid_applies(figures, shot, target), left
    )
    share = hit * share_of(target, losses) + SHOCK * shock * (losses < left)
    cost = AMMUNITION * (shot.weapon.uses is not None)
    return Prospect(value(state, target) * (share - cost), hit, target.name, shot.weapon.name)
