"""The state of a battle, and the plain questions that rules ask of it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from wartable.engine.house_tables import Changes
from wartable.engine.state import State
from wartable.engine.words import spaced
from wartable.tabletop.shapes import Base, Field
from wartable_games.tcs.rules.grammar import is_plural, plural
from wartable_games.tcs.rules.maneuvers import Maneuver, Mode, Scale
from wartable_games.tcs.rules.options import Options
from wartable_games.tcs.rules.profiles import Colour, Critical, Profile, Role, Weapon
from wartable_games.tcs.rules.rolls import Aim
from wartable_games.tcs.rules.tables import TABLES, Tables, tables_with

Altitude = Literal["high", "low"]
Status = Literal["reserve", "carried", "active", "destroyed", "removed"]  # destroyed units stay until the End Phase
ON_TABLE = ("active", "destroyed")


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    PLANNING = "planning"
    GROUND = "ground"
    AERIAL = "aerial"
    AERIAL_ATTACKS = "aerial_attacks"
    GROUND_ATTACKS = "ground_attacks"

    @property
    def label(self) -> str:
        name = spaced(self).capitalize()
        return f"{name} activation" if self in (Phase.GROUND, Phase.AERIAL) else name


class Effect(Struct, frozen=True):
    """From the Morale chart, a critical or Suppress."""

    cause: str
    accuracy: int = 0
    agility: int = 0
    morale: int = 0
    until: int | None = None  # the last turn


class Unit(Struct):
    name: str
    seat: str
    profile: Profile
    status: Status
    alive: list[int]  # by group of personnel
    shields: int
    hull: int
    special: str | None = None
    carrier: str | None = None
    base: Base | None = None  # none beside real miniatures
    altitude: Altitude = "high"
    used: dict[str, int] = {}  # by weapon
    effects: list[Effect] = []
    stress: int = 0
    lock: str | None = None
    broken: bool = False
    devotion_spent: bool = False
    turret_deployed: bool = False
    hunkered: bool = False
    skips_action_in: int = 0  # a turn
    # For this turn only:
    focus: int = 0
    evade: int = 0
    moved: float = 0
    charged: bool = False
    half_move_left: float | None = None  # inches, once it has shed stress by a half move
    flees_from: list[str] = []  # attackers, once the ground attacks are done
    touching: list[str] = []  # aircraft that it has collided with
    killers_skill: int | None = None

    def __format__(self, word: str) -> str:
        """Its name, or a word made to agree with that: "{unit} {unit:moves}"."""
        if not word:
            return self.name
        return plural(word) if self.is_infantry and is_plural(self.name) else word

    @property
    def is_aerial(self) -> bool:
        return self.profile.kind == "aerial"

    @property
    def is_infantry(self) -> bool:
        return self.profile.kind == "infantry"

    @property
    def strength(self) -> int:
        """The personnel, or the shields and hull, that it has left."""
        return sum(self.alive) if self.alive else self.shields + self.hull

    @property
    def weapons(self) -> list[Weapon]:
        return self.profile.weapons_with[self.special]

    @property
    def has_fallen(self) -> bool:
        return self.status in ("destroyed", "removed")

    @property
    def flyable(self) -> dict[Maneuver, Colour]:
        """Its dial, less the red maneuvers while it is stressed."""
        return {each: colour for each, colour in self.profile.maneuvers.items() if colour != "red" or not self.stress}

    def has_used_up(self, weapon: Weapon) -> bool:
        return weapon.uses is not None and self.used.get(weapon.name, 0) >= weapon.uses

    def has(self, role: Role) -> bool:
        return role in self.profile.groups and self.alive[self.profile.groups[role]] > 0

    def is_leaderless(self, alive: Sequence[int] | None = None) -> bool:
        return "commander" in self.profile.groups and not (alive or self.alive)[self.profile.groups["commander"]]

    @property
    def at_half_strength(self) -> bool:
        return self.profile.kind == "infantry" and sum(self.alive) <= self.profile.strength // 2

    @property
    def allowance(self) -> float:
        """The inches that it may move now."""
        return self.profile.movement / 2 if self.hunkered else self.profile.movement

    @property
    def charge_allowance(self) -> float:
        return self.allowance if self.half_move_left is None else self.half_move_left

    def note_move(self, inches: float) -> None:
        if inches:
            self.moved += inches
            self.turret_deployed = self.hunkered = False


class Slot(Struct):
    """A player's place in the order of play: so many of these units, in any order."""

    seat: str
    among: list[str]
    count: int


class Shot(Struct):
    """An attack that is under way."""

    attacker: str
    target: str
    weapon: Weapon
    aim: Aim
    damage: int
    awaits: Literal["defence", "lock", "casualty", "devotion"] = "defence"
    dice: int = 0
    casualties: int = 0  # still to be taken
    morale_roll: int = 0
    fallen: list[Role] = []


class Dials(Struct):
    """A player's secrets."""

    dials: dict[str, Maneuver] = {}


class Battle(State[Dials], kw_only=True):
    options: Options
    mode: Mode
    field: Field
    criticals: tuple[Critical, ...]
    units: dict[str, Unit]
    initiative: str = ""
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    planning: list[str] = []
    queue: list[Slot] = []
    done: list[str] = []  # units that have had their go in this phase
    acting: str | None = None
    step: Literal["move", "flying", "action"] = "move"
    revealed: dict[str, Maneuver] = {}  # this turn's
    shot: Shot | None = None
    as_it_was: dict[str, Unit] = {}  # ground units that have been hit, as they were when the attacks began
    house_tables: Changes = ()

    @property
    def tables(self) -> Tables:
        return tables_with(self.house_tables) if self.house_tables else TABLES

    @property
    def scale(self) -> Scale:
        return (tables_with(self.house_tables) if self.house_tables else TABLES).scales[self.mode]

    @property
    def on_screen(self) -> bool:
        return self.options.play == "screen"

    @property
    def active(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.status == "active"]

    @property
    def on_the_ground(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.status in ON_TABLE and unit.profile.kind != "aerial"]

    @property
    def eligible(self) -> list[Unit]:
        """The units that may go next."""
        return [self.units[name] for name in self.queue[0].among if name not in self.done] if self.queue else []

    def aloft(self, altitude: Altitude) -> list[Unit]:
        ships = self.units.values()
        return [u for u in ships if u.profile.kind == "aerial" and u.altitude == altitude and u.status == "active"]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return [other for other in self.units.values() if other.seat != unit.seat and other.status == "active"]

    def arc_of(self, unit: Unit) -> int:
        """In degrees. Infantry's is drawn from the back edge of its base, and others' from the centre."""
        kind = unit.profile.kind
        return self.tables.flying.arc if kind == "aerial" else 180 if kind == "infantry" else unit.profile.arc

    def morale_of(self, squad: Unit) -> int:
        shaken = sum([effect.morale for effect in squad.effects])
        return squad.profile.morale + shaken - squad.stress * self.tables.morale.per_stress

    def has_moved_far(self, unit: Unit) -> bool:
        """Enough for its movement bonus."""
        return unit.moved > self.tables.ground.bonus_beyond

    def opponent(self, seat: str) -> str:
        first, second = self.seats
        return second if seat == first else first

    def finish(self, unit: Unit) -> None:
        self.done.append(unit.name)
        self.queue[0].count -= 1
        self.acting = None

    def destroy(self, unit: Unit) -> list[Unit]:
        """Returns the squads that die with it."""
        carried = [other for other in self.units.values() if other.status == "carried" and other.carrier == unit.name]
        unit.status = "destroyed"
        for squad in carried:
            squad.status = "removed"
        return carried

    def points_destroyed(self, seat: str) -> int:
        return sum([unit.profile.points for unit in self.units.values() if unit.seat != seat and unit.has_fallen])
