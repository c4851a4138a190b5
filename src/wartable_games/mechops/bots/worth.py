"""What units and shots are worth. The measure is firepower: taking a unit out is worth what it deals in a round."""

from functools import lru_cache

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable_games.mechops.rules.cards import Card, Range, range_across
from wartable_games.mechops.rules.rolls import Shot
from wartable_games.mechops.rules.scenes import MAX_ZONES
from wartable_games.mechops.rules.setup import REGULAR
from wartable_games.mechops.rules.state import Unit
from wartable_games.mechops.rules.tables import Tables

UNBREAKABLE = 20  # health against which no damage is wasted, and a critical doesn't swamp the average
FINISHING = 0.25  # the share of a unit's worth that lies in its last point of structure


class Prospect(Struct, frozen=True):
    """A shot's exact odds against a target's health."""

    hit: float
    takes_out: float
    damage: float  # on average, without what is wasted


def plain_shot(edge: int, base: int, toward_specials: int = 0) -> Shot:
    """A shot whose margin is `edge` before the dice."""
    return Shot((Modifier("edge", edge),), 0, (Modifier("base", base),), toward_specials)


@lru_cache(maxsize=50_000)
def prospect(tables: Tables, edge: int, base: int, health: int, toward_specials: int = 0) -> Prospect:
    hit = takes_out = damage = 0.0
    for outcome, exactly in plain_shot(edge, base, toward_specials).odds(tables).items():
        dealt, chance = health if outcome.critical else min(outcome.damage, health), float(exactly)
        hit += chance * outcome.hit
        takes_out += chance * (dealt == health)
        damage += chance * dealt
    return Prospect(hit, takes_out, damage)


def prospect_of(tables: Tables, shot: Shot, target: Unit, to_hit: int = 0, damage: int = 0) -> Prospect:
    """With further modifiers, if any."""
    edge = total(shot.to_hit) + to_hit - shot.target_piloting
    return prospect(tables, edge, total(shot.damage) + damage, target.health, shot.toward_specials)


class Arms(Struct, frozen=True, cache_hash=True):
    """A unit's best attack at each distance in zones."""

    attacks: tuple[tuple[int, int] | None, ...]  # skill and base damage
    firepower: tuple[float, ...]  # the average damage to a regular pilot
    menace: float  # what the unit is worth
    brawls: bool  # in its own zone, a blow is better than a shot


def arms_of(tables: Tables, unit: Unit) -> Arms:
    return _arms(tables, unit.card, unit.gunnery, unit.piloting)


@lru_cache(maxsize=4096)
def _arms(tables: Tables, card: Card, gunnery: int, piloting: int) -> Arms:
    def firepower(attack: tuple[int, int] | None) -> float:
        return prospect(tables, attack[0] - REGULAR.piloting, attack[1], UNBREAKABLE).damage if attack else 0.0

    bands = [range_across(borders, tables) for borders in range(MAX_ZONES)]
    attacks = [(gunnery, card.damage_at(band)) if card.printed(band) else None for band in bands]
    blow = piloting, tables.damage.physical[card.weight] + card.melee_weapon * tables.damage.melee_weapon
    attacks[0] = max(attacks[0], blow, key=firepower)
    fire = tuple(map(firepower, attacks))
    return Arms(tuple(attacks), fire, (max(fire) + fire[Range.MEDIUM]) / 2, brawls=attacks[0] is blow)


def urgency(tables: Tables, unit: Unit) -> float:
    """What a point of damage to the unit is worth: most on one that hits hard and is nearly gone."""
    return arms_of(tables, unit).menace / unit.health


def worth(tables: Tables, odds: Prospect, target: Unit) -> float:
    share = (1 - FINISHING) * odds.damage / target.health + FINISHING * odds.takes_out
    return arms_of(tables, target).menace * share
