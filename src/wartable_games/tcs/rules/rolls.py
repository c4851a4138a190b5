"""What each roll leads to. Play and the odds both ask here, and nothing here rolls or changes anything."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.engine.table import Modifier, total
from wartable_games.tcs.rules.profiles import Group

ATTACKER_CHOOSES = 12
LEADERLESS_MORALE, LEADERLESS_RALLY = 2, 1
STAYS_DOWN_UP_TO = 3
PLASTOID_SAVES, GRENADES_FAIL_UP_TO = 6, 4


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


def after_plastoid(damage: int, d6: int) -> int:
    return damage - (d6 == PLASTOID_SAVES)


def after_grenades(damage: int, d6: int) -> int:
    """Against a large unit."""
    return 0 if d6 <= GRENADES_FAIL_UP_TO else damage


def casualty(personnel: Sequence[Group], alive: Sequence[int], roll: int) -> int:
    """The group that loses one on a roll of 2 to 11. An empty group passes it to the left, round the list."""
    struck = next(place for place, group in enumerate(personnel) if group.lowest <= roll <= group.highest)
    return next(place % len(alive) for place in range(struck, struck - len(alive), -1) if alive[place])


class Shock(Struct, frozen=True):
    """A row of the Morale chart."""

    words: str
    breaks: bool = False
    flees: bool = False
    stress: int = 0
    morale: int = 0
    accuracy: int = 0
    agility: int = 0
    skips_action: bool = False
    evade: bool = False


MORALE_CHART = {
    2: Shock("broken and put to flight for 3 inches, with 2 stress", breaks=True, flees=True, stress=2),
    3: Shock("broken, and -2 Morale", breaks=True, morale=-2),
    4: Shock("broken", breaks=True),
    5: Shock("put to flight for 3 inches", flees=True),
    6: Shock("-2 Morale", morale=-2),
    7: Shock("no action next turn", skips_action=True),
    8: Shock("-1 Accuracy", accuracy=-1),
    9: Shock("-1 Agility", agility=-1),
    10: Shock("no effect"),
    11: Shock("-1 Accuracy and +1 Agility", accuracy=-1, agility=1),
    12: Shock("an evade and a stress token", evade=True, stress=1),
}


def shock(dice: int, leaderless: bool) -> Shock:
    return MORALE_CHART[max(dice - LEADERLESS_MORALE * leaderless, min(MORALE_CHART))]


def rallies(d6: int, stress: int, leaderless: bool) -> bool:
    return d6 - stress - LEADERLESS_RALLY * leaderless > STAYS_DOWN_UP_TO
