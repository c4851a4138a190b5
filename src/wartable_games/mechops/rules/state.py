"""The state of a fight. It has no secrets."""

from enum import StrEnum
from functools import cached_property
from typing import Literal

from msgspec import Struct

from wartable.engine.house_tables import Changes
from wartable.engine.state import State
from wartable.engine.table import Modifier
from wartable_games.mechops.rules.cards import Card, Range, Speed, range_across
from wartable_games.mechops.rules.options import Options
from wartable_games.mechops.rules.rolls import Ruin, Shot
from wartable_games.mechops.rules.scenes import MAX_ZONES, Zone
from wartable_games.mechops.rules.tables import TABLES, Tables, tables_with

USUAL_RANGES = [range_across(borders, TABLES) for borders in range(MAX_ZONES)]

Status = Literal["fighting", "taken_out", "fled", "conceded"]
Deed = Literal["moved", "sped", "fired", "aimed", "struck", "dodged"]


class Ability(StrEnum):
    ACROBAT = "acrobat"
    BRAWLER = "brawler"
    COOL_HAND = "cool_hand"
    DODGE = "dodge"
    MANEUVERING_ACE = "maneuvering_ace"
    MARKSMAN = "marksman"
    MELEE_SPECIALIST = "melee_specialist"
    SHARPSHOOTER = "sharpshooter"
    SPEED_DEMON = "speed_demon"
    TACTICAL_GENIUS = "tactical_genius"
    TOUGHNESS = "toughness"
    WEAPON_SPECIALIST = "weapon_specialist"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Unit(Struct, gc=False):
    name: str
    side: str
    seat: str
    card: Card
    zone: str
    pilot: str
    gunnery: int
    piloting: int
    operations: int  # what is left after tags
    armor: int
    structure: int
    aspects: list[str]
    initiative: list[Modifier] = []  # beside Mech Operations
    systems: list[str] = []  # aspects that Systems actions put here
    status: Status = "fighting"
    ruin: Ruin | None = None
    heading: str | None = None  # the zone that it is half way to
    prone: bool = False
    outmaneuvered_by: str | None = None
    flanked: bool = False
    flanked_this_round: bool = False
    flanked_last_round: bool = False
    block: int = 0
    block_round: int = 0
    jumped_round: int = 0  # of a jump that no attack has paid for yet
    has_fired: bool = False
    abilities: tuple[Ability, ...] = ()
    this_round: tuple[Deed, ...] = ()  # kept only for a unit with abilities
    dodges_early: bool = True  # before its turn, which costs it that round's physical attack
    hidden: bool = False  # `zone` is then only its side's starting zone: a campaign keeps the real one

    @property
    def health(self) -> int:
        return self.armor + self.structure


class Ground(Struct, dict=True):
    """A zone in play."""

    zone: Zone
    distance: dict[str, int]
    aspects: list[str]
    systems: list[str] = []

    @cached_property
    def within(self) -> dict[Speed, tuple[str, ...]]:
        """The other zones that one Move reaches, by speed band. It is filled as they are needed."""
        return {}


class Side(Struct):
    seats: list[str]
    home: str
    conceding: list[str] = []


class TagMade(Struct, gc=False):
    """A tag that has been made, with the player's line."""

    unit: str
    aspect: str
    line: str
    purpose: str
    action: int  # which of the fight's actions it was part of
    struck: bool = False


class Hit(Struct, gc=False):
    """An attack that has landed, and whose damage the attacker has yet to settle."""

    target: str
    shot: Shot
    fate: int


class Fight(State[None], kw_only=True, gc=False):
    options: Options
    scene: str
    aspects: list[str]
    zones: dict[str, Ground]
    sides: dict[str, Side]
    units: dict[str, Unit]
    round: int = 0
    order: list[str] = []  # of initiative, this round
    to_act: list[str] = []  # the first is acting
    actions_left: int = TABLES.actions
    has_attacked: bool = False
    hit: Hit | None = None
    actions_taken: int = 0
    last_damage_round: int = 0
    tags: list[TagMade] = []
    initiative_at_once: bool = False  # a player rolls for all their units together, which suits real dice
    allies: dict[str, list[str]] = {}  # by seat: a campaign's alliances, which may reach across sides
    house_tables: Changes = ()

    @property
    def tables(self) -> Tables:
        return tables_with(self.house_tables) if self.house_tables else TABLES

    @property
    def actor(self) -> Unit:
        return self.units[self.to_act[0]]

    @property
    def fighting(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.status == "fighting"]

    def are_enemies(self, unit: Unit, other: Unit) -> bool:
        return unit.side != other.side and not (self.allies and other.seat in self.allies.get(unit.seat, ()))

    def side_of(self, seat: str) -> str:
        return next(name for name, side in self.sides.items() if seat in side.seats)

    def range(self, unit: Unit, zone: str) -> Range:
        borders = self.zones[unit.zone].distance[zone]
        return range_across(borders, self.tables) if self.house_tables else USUAL_RANGES[borders]
