"""The damage that two ships can expect to do each other, by the rules' own shots."""

from collections.abc import Hashable
from functools import lru_cache

from wartable.hexes.grid import distance
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.fight.board import sight
from wartable_games.silentdeath.rules.fight.shots import bears, mean_damage, shot_from
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.tables import FightTables
from wartable_games.silentdeath.rules.weapons import DEFENCES, Arc

LATER = 0.5  # of a torpedo's damage counts now: it can be launched from almost anywhere, and may not arrive
FORWARD = Arc.FORWARD

Aspect = tuple[int, frozenset[Arc], bool, bool]  # the range, the arcs that bear, if the target faces it, if it is slow


def _as_shooter(display: Display) -> Hashable:
    """All that a ship's shots depend on."""
    crew = display.ship.crew
    return display.design, *(
        (weapon.name, gunner.gunnery, weapon.magazine and min(display.rounds(weapon.magazine), weapon.salvo))
        for weapon in display.working_weapons
        if (gunner := crew[weapon.gunner])
    )


def _as_target(display: Display) -> Hashable:
    """All that shots at a ship depend on."""
    design, pilot = display.design, display.pilot
    defences = (display.rounds(load.name) > 0 for load in design.ammunition if load.item in DEFENCES)
    return design, display.dr, pilot and pilot.piloting, display.drive > 0, *defences


@lru_cache(maxsize=2048)
def _worked_out(rules: FightTables, shooter: Hashable, target: Hashable) -> dict[Aspect, float]:
    """Shared by all pairs of ships that are alike, and filled as it is used."""
    return {}


def _mean_boxes(rules: FightTables, shooter: Display, start: Place, target: Display, at: Place) -> float:
    return sum(
        float(mean_damage(shot_from(rules, shooter, start, weapon, target, at).attack))
        * (LATER if weapon.is_torpedo else 1)
        for weapon in shooter.working_weapons
        if bears(weapon, start, at)
    )


class Duel:
    """One of our ships and one of theirs."""

    def __init__(self, rules: FightTables, own: Display, enemy: Display) -> None:
        self.rules, self.own, self.enemy = rules, own, enemy
        self._dealt = _worked_out(rules, _as_shooter(own), _as_target(enemy))
        self._taken = _worked_out(rules, _as_shooter(enemy), _as_target(own))

    def exchange(self, own: Place, own_is_slow: bool, enemy: Place, enemy_is_slow: bool) -> tuple[float, float]:
        """The boxes that we deal and take on average, if each fires all that bears."""
        hexes, ours = sight(own.hex, own.facing, enemy.hex)
        _, theirs = sight(enemy.hex, enemy.facing, own.hex)
        if (dealt := self._dealt.get(aspect := (hexes, ours, FORWARD in theirs, enemy_is_slow))) is None:
            dealt = self._dealt[aspect] = _mean_boxes(self.rules, self.own, own, self.enemy, enemy)
        if (taken := self._taken.get(aspect := (hexes, theirs, FORWARD in ours, own_is_slow))) is None:
            taken = self._taken[aspect] = _mean_boxes(self.rules, self.enemy, enemy, self.own, own)
        return dealt, taken


def is_slow(rules: FightTables, place: Place) -> bool:
    return distance(place.came_from, place.hex) <= rules.slow_up_to
