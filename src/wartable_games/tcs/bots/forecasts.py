"""Guesses at where the enemy will be. Dials are secret, so an aircraft may be wherever it could safely fly."""

from random import Random

from msgspec.structs import replace

from wartable.tabletop import terrain
from wartable_games.tcs.bots.appraisal import Appraisal, Forecast
from wartable_games.tcs.rules.state import Battle, Unit

GUESSES = 4  # for each aircraft


def forecasts(appraisal: Appraisal, unit: Unit, chance: Random) -> list[Forecast]:
    """Of each of the unit's enemies."""
    guesses: list[Forecast] = []
    for enemy in appraisal.state.enemies_of(unit):
        if enemy.name not in appraisal.yet_to_move:
            guesses.append([enemy])
        elif not enemy.is_aerial:
            dug_in = enemy.turret_deployed or enemy.hunkered or enemy.broken
            guesses.append([enemy if dug_in else replace(enemy, moved=enemy.allowance)])
        else:
            guesses.append(_flights(appraisal.state, enemy, chance) if unit.is_aerial else [_aloft(enemy)])
    return guesses


def _aloft(ship: Unit) -> Unit:
    return replace(ship, altitude="high")


def _flights(state: Battle, ship: Unit, chance: Random) -> Forecast:
    if not ship.base:
        return [ship]
    ends = [maneuver.end(ship.base, state.scale) for maneuver in ship.flyable]
    ends = [end for end in ends if terrain.on_table(state.field, end)] or ends
    return [replace(ship, base=end) for end in chance.sample(ends, min(GUESSES, len(ends)))]
