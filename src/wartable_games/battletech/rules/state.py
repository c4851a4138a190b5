"""The state of a battle."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Literal

from msgspec import Struct

from wartable.engine.house_tables import Changes
from wartable.engine.state import State
from wartable.engine.table import Modifier, total
from wartable.engine.words import listed
from wartable.hexes.grid import Facing, Hex
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.harm.locations import HitTable
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.shooting.target_numbers import chance_to_hit
from wartable_games.battletech.rules.tables import TABLES, Tables, tables_with
from wartable_games.battletech.rules.terms import Ability, Edge, Moved, Phase, Side
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet

Status = Literal["fighting", "destroyed", "abandoned", "withdrawn"]
BlowKind = Literal["punch", "kick", "push", "strike", "charge", "death_from_above", "frenzy", "leg_attack", "swarm"]
PilotFate = Literal["aboard", "ejected", "escaped", "captured", "killed"]


class Place(Struct, frozen=True, gc=False):
    """Where a unit stands on a board."""

    hex: Hex
    facing: Facing = 0
    elevation: int = 0  # of a VTOL, above its hex's surface


Hideouts = dict[str, Place]  # by unit: where a side's hidden ones are


class Pilot(Struct, kw_only=True):
    name: str
    gunnery: int
    piloting: int
    abilities: list[Ability] = []
    specialities: list[str] = []  # the names of a Weapon Specialist's weapons
    wounds: int = 0
    conscious: bool = True
    fate: PilotFate = "aboard"
    captor: str | None = None
    hex: Hex | None = None  # while on foot, on a board


class PilotingRoll(Struct, frozen=True):
    """One that is due at the end of the phase."""

    cause: str
    modifier: int = 0
    fails: bool = False  # without a roll
    shared: bool = True  # its modifier counts for the phase's other rolls too
    location: str = ""  # and slot, whose damage calls for it
    slot: int | None = None


class Blow(Struct, frozen=True):
    """A physical attack, ready to be rolled."""

    kind: BlowKind
    name: str
    attacker: str
    target: str
    modifiers: tuple[Modifier, ...]  # the skill is the first
    points: int
    side: Side
    hit_table: HitTable
    partial_cover: bool = False
    heat: int = 0

    @property
    def target_number(self) -> int:
        return total(self.modifiers)

    @property
    def chance(self) -> Fraction:
        return chance_to_hit(self.target_number)


class Collision(Struct, frozen=True):
    """A physical attack's effect on where the two units stand."""

    kind: Literal["push", "landing", "missed_landing", "missed_charge"]
    target: str


class Pod(Struct, frozen=True):
    """From a Narc launcher, stuck to its target."""

    kind: str  # a trait
    location: str
    seat: str  # that fired it
    turn: int


class ThisTurn(Struct, gc=False):
    """What a unit has done since the turn began."""

    moved: Moved = "still"
    hexes: int = 0
    heat: int = 0  # built up
    fired: list[int] = []  # mounts
    targets: list[str] = []
    volleys: list[tuple[str, bool]] = []  # the target of each, and whether it was aimed
    primary_in_front: bool = False  # the first of its targets
    twist: Literal["", "left", "right"] = ""
    arms_flipped: bool = False
    turret_turned: bool = False
    spotting: str = ""  # a unit
    tagged_by: list[str] = []  # seats
    intercepted: list[int] = []  # the anti-missile systems that have fired
    stealth_switched: bool = False
    spent: int = 0  # MP, on attempts to stand and on the way to a fall
    run_up: int = 0  # on a board: the MP that it had left for a charge or a death from above
    trail: tuple[Hex, ...] = ()  # on a board: the hex in which it began its move, and those that it entered
    pilot_walked: bool = False  # on foot
    masc: bool | None = None  # whether it held, once it has been rolled for
    speed_demon: bool = False
    point_blank: bool = False  # it has sprung from hiding, and does nothing more
    dodging: bool = False
    outside_heat: int = 0  # from flamers and the like, before its cap
    knocked_out: bool = False
    stuns: int = 0  # of a crew, which count from the next turn


class ThisPhase(Struct, gc=False):
    acted: bool = False
    attacked: bool = False
    had_acted: bool = False  # before it was offered a point-blank shot
    damage: int = 0
    wounds: int = 0  # that still need their consciousness rolls
    piloting_rolls: list[PilotingRoll] = []
    incoming: list[Blow] = []  # waiting to see whether it dodges
    collision: Collision | None = None  # of its own attack, on a board
    sheet_before: RecordSheet | None = None  # once it is hit: fire is simultaneous, so it attacks as it was


class Unit(Struct, kw_only=True, dict=True):
    name: str
    seat: str
    design: Design
    sheet: RecordSheet
    pilot: Pilot
    turn: ThisTurn
    phase: ThisPhase
    status: Status = "fighting"  # changes at the end of a phase
    place: Place | None = None  # on a board, once it is set up, and unless it is hidden
    depth: int = 0  # of the water in which it stands there
    heat: int = 0
    prone: bool = False
    shut_down: bool = False
    stunned: int = 0  # the turns for which its crew is, with this one
    hidden: bool = False
    masc_turn: int = 0  # in which it last used MASC
    masc_step: int = 0  # how far up the table that roll was
    jammed: list[int] = []  # mounts
    turret: Side = "front"  # the arc that it last fired into
    turret_freed: bool = False  # from a jam, so the next one locks it
    stealth_off: bool = False
    pods: list[Pod] = []
    swarming: str | None = None  # the unit that this squad has climbed
    last_hit_by: str | None = None  # a unit
    house_tables: Changes = ()  # its battle's, since most rules ask about a unit alone

    @cached_property
    def tables(self) -> Tables:
        return tables_with(self.house_tables) if self.house_tables else TABLES

    @property
    def fighting_sheet(self) -> RecordSheet:
        """As it was when the phase began."""
        return self.phase.sheet_before or self.sheet


class Force(Struct, kw_only=True):
    """One side, which rolls one initiative."""

    seats: list[str]
    edge: Edge
    initiative: list[Modifier] = []  # from a campaign: its HPG, a mixed alliance
    allies: list[str] = []  # the seats of other sides that it never attacks
    may_hide: bool = False  # until it has chosen its hidden units
    conceded: bool = False
    turns_out_of_reach: int = 0  # on a board, since the last damage

    @property
    def name(self) -> str:
        return listed(self.seats) if len(self.seats) > 1 else self.seats[0]


class Go(Struct, frozen=True, gc=False):
    """A side acts until only so many of its units have yet to."""

    side: int  # its place in `forces`
    until: int


class Roster(Struct, frozen=True):
    """Who is on a side and who is against it, whatever has become of them."""

    force: Force
    units: list[Unit]
    enemies: list[Unit]
    friendly_seats: list[str]  # its own, and its allies'


class Battle(State[Hideouts], kw_only=True, dict=True):
    forces: list[Force]  # a defender is first
    units: Mapping[str, Unit]  # by name; none joins, leaves or changes sides once the battle is set up
    turn: int = 0
    phase: Phase = "setup"
    setup_announced: bool = False
    last_damage: int = 0  # the turn
    options: Options = Options()
    board: Board | None = None  # None at a table
    order: list[int] = []  # of `forces`, from the lowest initiative
    goes: list[Go] = []  # until every side has had one more
    point_blank: str | None = None  # a unit that interrupts the movement phase to fire
    ambushers: list[str] = []  # on a board: those that a move has revealed, and that will be offered such a shot
    house_tables: Changes = ()

    @property
    def fighting(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.status == "fighting"]

    @cached_property
    def rosters(self) -> dict[str | int, Roster]:
        """By seat, and by place in `forces`. Never saved or copied, and made only from what no order changes."""
        rosters: dict[str | int, Roster] = {}
        for side, force in enumerate(self.forces):
            roster = Roster(force, [], [], force.seats + force.allies)
            for unit in self.units.values():
                if unit.seat in force.seats:
                    roster.units.append(unit)
                elif unit.seat not in force.allies:
                    roster.enemies.append(unit)
            rosters.update(dict.fromkeys([side, *force.seats], roster))
        return rosters

    def force_of(self, seat: str) -> Force:
        return self.rosters[seat].force

    def place_of(self, unit: Unit) -> Place | None:
        """Of a hidden unit too, for those who see its side's secrets."""
        if not unit.hidden:
            return unit.place
        return next((hideouts[unit.name] for hideouts in self.sealed.values() if unit.name in hideouts), None)

    def are_enemies(self, seat: str, other: str) -> bool:
        return other not in self.rosters[seat].friendly_seats
