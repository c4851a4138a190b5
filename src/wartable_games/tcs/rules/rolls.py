"""What each roll leads to. Play and the odds both ask here, and nothing here rolls or changes anything."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable_games.tcs.rules.profiles import Group
from wartable_games.tcs.rules.tables import Damage, Shock, Tables

ATTACKER_CHOOSES = 12


class Aim(Struct, frozen=True):
    """An attack, before its dice."""

    accuracy: tuple[Modifier, ...]
    agility: tuple[Modifier, ...]
    threshold: int  # the target's Morale, or its Critical Threshold
    dice_alone: bool = False  # are compared with the threshold

    @property
    def needs(self) -> int:
        return total(self.agility) - total(self.accuracy)

    def hits(self, dice: int) -> bool:
        return dice >= self.needs

    def shocks(self, dice: int) -> bool:
        """Does it call for a Morale roll, or a critical?"""
        return self.hits(dice) and dice + (0 if self.dice_alone else total(self.accuracy)) >= self.threshold


def after_plastoid(figures: Damage, damage: int, d6: int) -> int:
    return max(damage - figures.plastoid_stops, 0) if d6 >= figures.plastoid_saves_from else damage


def after_grenades(figures: Damage, damage: int, d6: int) -> int:
    """Against a large unit."""
    return damage if d6 >= figures.grenades_harm_from else 0


def casualty(personnel: Sequence[Group], alive: Sequence[int], roll: int) -> int:
    """The group that loses one on a roll of 2 to 11. An empty group passes it to the left, round the list."""
    struck = next(place for place, group in enumerate(personnel) if group.lowest <= roll <= group.highest)
    return next(place % len(alive) for place in range(struck, struck - len(alive), -1) if alive[place])


def shock(tables: Tables, dice: int, leaderless: bool) -> Shock:
    return tables.chart[max(dice - tables.morale.leaderless * leaderless, min(tables.chart))]


def rallies(tables: Tables, d6: int, stress: int, leaderless: bool) -> bool:
    broken = tables.broken
    return d6 - broken.per_stress * stress - broken.leaderless * leaderless > broken.stays_down_up_to
