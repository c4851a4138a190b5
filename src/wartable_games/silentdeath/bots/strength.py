"""What a ship is worth in a fight, which its TPV doesn't say. It goes by its shots at a yardstick, and back."""

from collections.abc import Sequence
from functools import lru_cache
from math import pow

from wartable_games.silentdeath.bots.fight.firepower import Combatant, Firepower
from wartable_games.silentdeath.rules.catalogue import Category, ShipClass
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.state import Campaign, Crew, Ship, ShipReport
from wartable_games.silentdeath.rules.tables import FightTables
from wartable_games.silentdeath.rules.weapons import Arc

_FIGHTER = ShipClass("Yardstick", Category.FIGHTER, points=36, boxes=16)
YARDSTICK = Combatant(Display(_FIGHTER, Ship("", "", "", _FIGHTER.name, [Crew("", "", gunnery=6, piloting=6)], {})))
CLOSE, FAR = (2, True, False), (6, True, False)  # on the tail of a ship that isn't slow
VOLLEYS = 4  # that a battle needs ammunition for
REAR_GUN = 0.5  # how often it bears, against any other
DRAWS_FIRE = 0.5  # boxes a turn that even an unarmed ship is worth
LEAST_TAKEN = 0.1  # boxes a turn, if a group's tables put a ship beyond the yardstick's gun

# Fitted to the losses in battles between random forces
FIRE, TOUGHNESS, DRIVE = 0.85, 0.6, 0.5  # their powers
PILOTING = 1.08  # for each point, beyond what it does to the enemy's aim


@lru_cache(maxsize=2048)
def _strength(
    rules: FightTables,
    design: ShipClass,
    skills: tuple[int, ...],
    marked: int,
    rounds: tuple[int, ...],
    drive_lost: int = 0,
    weapons_lost: tuple[str, ...] = (),
) -> float:
    """`skills` are Piloting, then each seat's Gunnery; 0 for an empty seat."""
    crew = [Crew("", "", gunnery, skills[0]) if gunnery else None for gunnery in skills[1:]]
    ship = Ship("", "", "", design.name, crew, dict(zip(design.magazines, rounds, strict=True)), marked)
    display = Display(design, ship, ShipReport(drive_lost=drive_lost, weapons_lost=weapons_lost))
    own, fire = Combatant(display), DRAWS_FIRE
    ours = Firepower(rules, own, YARDSTICK)
    for gun in own.guns:
        weapon = gun[0]
        lasts = min(display.rounds(weapon.magazine) / weapon.salvo / VOLLEYS, 1) if weapon.magazine else 1
        fire += (ours.mean(gun, CLOSE) + ours.mean(gun, FAR)) / 2 * lasts * (REAR_GUN if weapon.arc is Arc.REAR else 1)
    taken = max(Firepower(rules, YARDSTICK, own).mean(YARDSTICK.guns[0], CLOSE), LEAST_TAKEN)
    drive = max(display.drive if display.pilot else 0, 1)
    return pow(fire, FIRE) * pow(display.boxes_left / taken, TOUGHNESS) * pow(drive, DRIVE) * PILOTING ** skills[0]


def _skills(crew: Sequence[Crew | None]) -> tuple[int, ...]:
    return crew[0].piloting if crew[0] else 0, *[member.gunnery if member else 0 for member in crew]


def when_new(state: Campaign, design: ShipClass, skills: Sequence[int]) -> float:
    return _strength(state.tables.fight, design, tuple(skills), 0, tuple(design.loaded.values()))


def when_refitted(state: Campaign, ship: Ship) -> float:
    design = state.design(ship)
    marked = ship.damage if ship.hulk or not ship.fought else 0
    return _strength(state.tables.fight, design, _skills(ship.crew), marked, tuple(design.loaded.values()))


def in_dock(state: Campaign, ship: Ship) -> float:
    design = state.classes[ship.ship_class]
    rounds = tuple([ship.ammunition.get(name, 0) for name in design.magazines])
    return _strength(state.tables.fight, design, _skills(ship.crew), ship.damage, rounds)


def in_battle(rules: FightTables, display: Display) -> float:
    """With the boxes, the weapons, the ammunition and the crew that it has left."""
    design, report = display.design, display.report
    skills = _skills(
        [display.at_post(post) for post in range(1 + design.gunners)] if report.crew else display.ship.crew
    )
    if not any(skills):
        return 0
    rounds = tuple(map(display.rounds, design.magazines))
    return _strength(rules, design, skills, display.marked, rounds, report.drive_lost, report.weapons_lost)
