"""How a fight across the bridge is likely to go, from the exact odds of its shots."""

from collections.abc import Sequence
from functools import cache
from math import pow

from msgspec import Struct

from wartable.engine.table import Modifier
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.rolls import Shot
from wartable_games.nachtfalke.bridges.mechops.going_in import SKILL_BASE, armor_going_in
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.state import Unit
from wartable_games.nachtfalke.rules.tables import RatingRow
from wartable_games.nachtfalke.rules.terms import Damage

DECISIVENESS = 1.6  # twice the might wins three fights in four
OVERKILL = 1  # the damage that is wasted on a unit by the shot that takes it out


class Fighter(Struct, frozen=True):
    """As Mech Operations has it."""

    gunnery: int
    piloting: int
    short: int
    medium: int
    health: int


def fighter(card: Card, skills: RatingRow, damage: Damage = Damage.NONE) -> Fighter:
    short, medium = (value if isinstance(value, int) else 0 for value in (card.short, card.medium))
    health = armor_going_in(card, damage) + card.structure + OVERKILL
    return Fighter(SKILL_BASE - skills.gunnery, SKILL_BASE - skills.piloting, short, medium, health)


def as_fighter(state: LinkedCampaign, unit: Unit) -> Fighter:
    assert unit.pilot
    return fighter(state.card_of(unit), unit.pilot.skills, unit.damage)


@cache
def _mean_damage(gunnery: int, piloting: int, base: int) -> float:
    shot = Shot((Modifier("Gunnery", gunnery),), piloting, (Modifier("base", base),))
    return float(sum(outcome.damage * chance for outcome, chance in shot.odds().items()))


def might(side: Sequence[Fighter], enemies: Sequence[Fighter]) -> float:
    """The share of the enemies that a side takes out in a round, half of its shots being at short range."""
    rounds = 0.0
    for piloting in sorted({enemy.piloting for enemy in enemies}):
        fire = sum(
            _mean_damage(each.gunnery, piloting, each.short) + _mean_damage(each.gunnery, piloting, each.medium)
            for each in side
        )
        rounds += sum(enemy.health for enemy in enemies if enemy.piloting == piloting) / max(fire, 0.01)
    return 1 / (2 * rounds)


def chance_to_win(side: Sequence[Fighter], enemies: Sequence[Fighter]) -> float:
    if not side or not enemies:
        return float(bool(side))
    return 1 / (1 + pow(might(enemies, side) / might(side, enemies), DECISIVENESS))
