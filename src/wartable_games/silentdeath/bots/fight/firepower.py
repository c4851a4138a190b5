"""The damage that one ship can expect to do another, by the rules' own shots."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from wartable.hexes.grid import FACINGS, Hex, distance, offset
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.fight.board import sight
from wartable_games.silentdeath.rules.fight.shots import mean_damage, shot_at_range
from wartable_games.silentdeath.rules.tables import FightTables
from wartable_games.silentdeath.rules.weapons import DEFENCES, Arc, Weapon

LATER = 0.5  # of a torpedo's damage counts now: it can be launched from almost anywhere, and may not arrive

# A bearing is where one ship lies as seen from another. These are the arcs that bear on each.
AHEAD, OFF_THE_BOW, ABEAM, ASTERN = range(4)
ARCS = (
    frozenset({Arc.ALL, Arc.FORWARD, Arc.FRONT}),
    frozenset({Arc.ALL, Arc.FORWARD}),
    frozenset({Arc.ALL, Arc.FORWARD, Arc.REAR}),
    frozenset({Arc.ALL, Arc.REAR}),
)

Gun = tuple[Weapon, int, int]  # a working weapon, its gunner's skill, and the rounds in its salvo
Aspect = tuple[int, bool, bool]  # the range, if the shot is from behind, and if the target is slow
Sighting = tuple[int, tuple[int, ...], tuple[int, ...]]  # the range; by facing, its bearing from us, and ours from it

_SIGHTINGS: dict[tuple[int, int], Sighting] = {}  # by offset


def sighting(start: Hex, end: Hex) -> Sighting:
    if not (seen := _SIGHTINGS.get(key := offset(start, end))):
        seen = _SIGHTINGS[key] = distance(start, end), _bearings(start, end), _bearings(end, start)
    return seen


def _bearings(start: Hex, end: Hex) -> tuple[int, ...]:
    return tuple(ARCS.index(sight(start, facing, end)[1]) for facing in FACINGS)


def _guns(display: Display) -> tuple[Gun, ...]:
    """All that a ship's shots depend on."""
    crew = display.ship.crew
    return tuple(
        (weapon, gunner.gunnery, min(display.rounds(weapon.magazine), weapon.salvo) if weapon.magazine else 0)
        for weapon in display.working_weapons
        if (gunner := crew[weapon.gunner])
    )


def _defences(display: Display) -> Hashable:
    """All that shots at a ship depend on."""
    design, pilot = display.design, display.pilot
    left = [(load.item, load.size) for load in design.ammunition if load.item in DEFENCES and display.rounds(load.name)]
    return design.defence, display.dr, pilot and pilot.piloting, display.drive > 0, *left


@lru_cache(maxsize=512)
def _by_ship(rules: FightTables, guns: Hashable, defences: Hashable) -> dict[Aspect, list[float]]:
    """Shared by all pairs of ships that are alike, and filled as it is used."""
    return {}


@lru_cache(maxsize=4096)
def _by_weapon(rules: FightTables, gun: Hashable, defences: Hashable) -> dict[Aspect, float]:
    """Likewise. Its ranges are the ends of the weapon's bands."""
    return {}


class Combatant:
    """A ship as it stands, for as long as nothing is marked on its display."""

    def __init__(self, display: Display) -> None:
        self.display, self.guns, self.defences = display, _guns(display), _defences(display)
        self.reach = max([weapon.ranges[2] for weapon, _, _ in self.guns], default=0)


class Firepower:
    """Of one ship against another."""

    def __init__(self, rules: FightTables, shooter: Combatant, target: Combatant) -> None:
        self.rules, self.shooter, self.target = rules, shooter, target
        self._known = _by_ship(rules, shooter.guns, target.defences)

    def by_bearing(self, aspect: Aspect) -> list[float]:
        """The boxes that the target loses on average, to all that bears on it."""
        if not (boxes := self._known.get(aspect)):
            boxes = [0.0] * len(ARCS)
            for gun in self.shooter.guns:
                weapon = gun[0]
                if mean := self.mean(gun, aspect) * (LATER if weapon.is_torpedo else 1):
                    for bearing, arcs in enumerate(ARCS):
                        if weapon.arc in arcs:
                            boxes[bearing] += mean
            self._known[aspect] = boxes  # only once it is whole: games in other threads read it too
        return boxes

    def mean(self, gun: Gun, aspect: Aspect) -> float:
        weapon, (hexes, from_behind, slow) = gun[0], aspect
        short, medium, long = weapon.ranges
        if hexes > long:
            return 0
        aspect = short if hexes <= short else medium if hexes <= medium else long, from_behind, slow
        known = _by_weapon(self.rules, gun, self.target.defences)
        if aspect not in known:
            shot = shot_at_range(self.rules, self.shooter.display, weapon, self.target.display, *aspect)
            known[aspect] = float(mean_damage(shot.attack))
        return known[aspect]


class Gunfire:
    """Between the ships on the map. Nothing is worked out until it is asked for."""

    def __init__(self, rules: FightTables, displays: Mapping[str, Display]) -> None:
        self._rules, self._displays = rules, displays
        self._ships: dict[str, Combatant] = {}
        self._pairs: dict[tuple[str, str], Firepower] = {}

    def ship(self, ship: str) -> Combatant:
        if ship not in self._ships:
            self._ships[ship] = Combatant(self._displays[ship])
        return self._ships[ship]

    def of(self, shooter: str, target: str) -> Firepower:
        if not (found := self._pairs.get((shooter, target))):
            found = self._pairs[shooter, target] = Firepower(self._rules, self.ship(shooter), self.ship(target))
        return found
