"""Where the scenario wants each model, and what getting there is worth, in PV."""

from math import dist

from msgspec import Struct

from wartable.tabletop.bases import CONTACT
from wartable.tabletop.shapes import Base, Point
from wartable_games.operators.rules import routes
from wartable_games.operators.rules.state import Mission, Model

# An inch of progress
RUNNING, PINNING, RESCUING, HUNTING, CHARGING, ADVANCING = 30.0, 4.0, 2.0, 2.0, 1.5, 0.4
# Arriving
THE_RELEASE = 40
A_GRIP = 30  # on the Hostage Taker, who then has to pay to leave

MARGIN = 2  # inches within the pinning range, since the prisoners stand apart


class Aim(Struct):
    words: str
    point: Point
    an_inch: float
    near_enough: float = 0
    arriving: float = 0

    def progress(self, point: Point) -> float:
        """What it is worth to stand there."""
        to_go = dist(point, self.point) - self.near_enough
        return (self.arriving if to_go <= CONTACT else 0) - self.an_inch * max(0, to_go)


def aim_of(state: Mission, model: Model, base: Base) -> Aim | None:
    if goal := routes.goal(state, model, base):
        if model.name == state.taker:
            return Aim("the edge", goal, RUNNING)
        return Aim("the holding area", goal, RESCUING, arriving=THE_RELEASE)
    prisoners = [each.base for each in state.prisoners.values() if each.base and each.status == "active"]
    taker = state.models[state.taker].base if state.taker else None
    if model.seat == state.defender and prisoners:
        return Aim(
            "the prisoners, to keep them pinned", _middle(prisoners), PINNING, state.numbers.pinning_range - MARGIN
        )
    if model.seat == state.defender and taker:
        return Aim(state.taker, taker.centre, HUNTING, (taker.size + base.size) / 2, arriving=A_GRIP)
    return _an_enemy(state, model, base, ward=prisoners[0] if prisoners else taker or base)


def _middle(bases: list[Base]) -> Point:
    return sum(base.x for base in bases) / len(bases), sum(base.y for base in bases) / len(bases)


def _an_enemy(state: Mission, model: Model, base: Base, ward: Base) -> Aim | None:
    """The one nearest to whoever the model protects, unless another is much nearer to the model."""
    enemies = {each.name: each.base.centre for each in state.fighters(state.opponent(model.seat)) if each.base}
    if not enemies:
        return None
    name = min(enemies, key=lambda name: dist(enemies[name], ward.centre) + dist(enemies[name], base.centre) / 2)
    if state.attacker:
        return Aim(name, enemies[name], HUNTING)
    has_a_gun = any(weapon.range for weapon in model.profile.weapons)
    return Aim(name, enemies[name], ADVANCING if has_a_gun else CHARGING)
