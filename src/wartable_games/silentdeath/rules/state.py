"""The state of a campaign, and the plain questions that rules ask of it."""

from decimal import Decimal
from enum import StrEnum
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.house_tables import Changes
from wartable.engine.state import State
from wartable.engine.table import Modifier, Table
from wartable_games.silentdeath.rules.ammunition import Count
from wartable_games.silentdeath.rules.catalogue import Access, Category, ShipClass
from wartable_games.silentdeath.rules.fight.state import Fight
from wartable_games.silentdeath.rules.limits import Operation, defensible
from wartable_games.silentdeath.rules.options import Options
from wartable_games.silentdeath.rules.tables import TABLES, Tables, tables_with

Skill = Literal["piloting", "gunnery"]
CrewFate = Literal["fine", "killed", "ejected"]
Boxes = Annotated[int, Meta(ge=0, le=1000)]


class Phase(StrEnum):
    POSITION = "position"  # the organiser types in a campaign that began on paper
    HOUSES = "houses"
    FOUNDING = "founding"
    ATTENDANCE = "attendance"
    OPERATIONS = "operations"
    FORCES = "forces"
    BATTLE = "battle"
    REPORTS = "reports"
    CAPTURES = "captures"
    AFTERWARDS = "afterwards"

    @property
    def label(self) -> str:
        labels = {"position": "Half way in", "houses": "Choice of Houses", "founding": "Starting fleets"}
        return labels.get(self, self.capitalize())


class Crew(Struct):
    id: str
    name: str
    gunnery: int
    piloting: int = 0  # a gunner has none
    frame: str = ""  # that a pilot last flew
    # Until this session's purchases end:
    may_roll: bool = False
    may_improve: Skill | None = None

    @property
    def is_pilot(self) -> bool:
        return self.piloting > 0

    @property
    def skills(self) -> str:
        return f"P{self.piloting} G{self.gunnery}" if self.is_pilot else f"G{self.gunnery}"


class Ship(Struct):
    id: str
    name: str
    owner: str
    ship_class: str
    crew: list[Crew | None]  # the pilot, then the gunners
    ammunition: dict[str, int]  # what is aboard
    damage: int = 0
    hulk: bool = False  # it is being cannibalized
    # Until this session's purchases end:
    fought: bool = False
    paid_repair: bool = False

    @property
    def aboard(self) -> list[Crew]:
        return [member for member in self.crew if member]

    @property
    def can_fly(self) -> bool:
        return all(self.crew)


class Fleet(Struct, frozen=True):
    """What the limits on a player's forces depend on."""

    value: int
    ready: dict[str, int]  # the TPV of each ship that can fly

    def can_defend(self, tables: Tables) -> bool:
        return defensible(tables, self.ready.values(), self.value)


class Player(Struct):
    letter: str  # begins the ids of their ships and crew
    house: str | None = None
    purse: Decimal = Decimal(0)
    bought: dict[Category, int] = {}
    limited: dict[Category, int] = {}
    crew_numbers: int = 0  # taken from the sequence so far
    spares: list[Crew] = []
    stores: dict[str, int] = {}  # ammunition that is aboard no ship
    last_operation: Operation | None = None
    ships_named: int = 0
    crew_named: int = 0
    out: bool = False
    tpv_lost: int = 0
    ships_lost: int = 0
    prizes_taken: int = 0


class Orders(Struct):
    """A player's secrets."""

    operations: dict[str, Operation] = {}  # of their whole side
    ships: list[str] = []


class ShipReport(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one battle did to one ship."""

    fate: Literal["on_map", "left", "destroyed"] = "on_map"
    damage: Boxes = 0  # newly marked when the battle ended
    patched: Boxes = 0  # restored by damage control, and still whole at the end
    drive: Annotated[int, Meta(ge=0, le=100)] | None = None  # only 0 and 1 matter
    crew: dict[str, CrewFate] = {}
    spent: dict[str, Count] = {}
    technicians_lost: Annotated[int, Meta(ge=0, le=60)] = 0
    relief_pilot: bool = False  # one of the EW or engineering crew took the helm
    turn: Annotated[int, Meta(ge=1)] | None = None  # in which it left or was destroyed; by default, the last
    # What a display keeps during the battle:
    drive_lost: Annotated[int, Meta(ge=0, le=100)] = 0  # to critical effects
    dr_lost: Annotated[int, Meta(ge=0, le=100)] = 0
    weapons_lost: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    last_patch: tuple[int, int] = (0, 0)  # the turn, and how many boxes were patched in it
    patched_span: tuple[int, int] = (0, 0)  # the damage after the last patch, and the damage without any


class Reckoning(Struct):
    control: int | None  # the side that controls the field
    claims: list[Operation | None]
    lost: list[str]
    prizes: list[str]
    casualties: list[int]  # the TPV that each side lost
    awards: dict[str, list[Modifier]] = {}
    notes: list[str] = []  # what became of ships and life pods, and why; they outlast the ships

    def tell(self, table: Table, template: str, /, **facts: object) -> None:
        table.say(template, **facts)
        self.notes.append(template.format_map(facts))


class Session(Struct):
    """One club night."""

    present: list[str] = []
    sides: list[list[str]] = []
    full_house: bool = False
    operations: dict[str, Operation] = {}
    forces: dict[str, list[str]] = {}
    values: dict[str, int] = {}  # each ship's TPV when the battle began
    turn: int = 0
    initiative: list[str] = []
    groups: dict[str, list[int]] = {}  # how many ships each player moves in each round
    reports: dict[str, ShipReport] = {}
    on_displays: list[str] = []  # who has marked a display at the table, and so needn't type a report
    reporters: dict[str, str] = {}  # by player: who gave their report
    confirmed: list[str] = []  # who has accepted the reports as they stand
    revision: int = 0  # how many reports have been given
    absent: list[str] = []  # who didn't see the table, and so vouches for nothing
    disputes: dict[str, str] = {}  # by player: their complaint
    reckoning: Reckoning | None = None
    shares: dict[str, dict[str, str]] = {}  # by Defensive player: who should capture each prize
    estimated: bool = False  # the referee ran the battle, and every person left it to a bot
    fleets: dict[str, Fleet] = {}  # those that only the organiser can change for now
    rolls: dict[str, list[int]] = {}  # for this turn's initiative, with those that broke ties
    flying: list[str] = []  # of those who have agreed to a battle in the referee, who would fly their own ships
    fight: Fight | None = None  # that battle

    @property
    def players(self) -> list[str]:
        return self.sides[0] + self.sides[1] if self.sides else []

    def side_of(self, seat: str) -> int:
        return int(seat in self.sides[1])


class Campaign(State[Orders], kw_only=True):
    options: Options
    catalogue: str
    classes: dict[str, ShipClass]
    houses: dict[str, dict[str, Access]]  # what each may buy
    players: dict[str, Player]
    session: Session
    ships: dict[str, Ship] = {}
    number: int = 0  # of the session
    phase: Phase = Phase.HOUSES
    pending: list[str] = []
    opened: bool = False
    house_tables: Changes = ()
    estimates: int = 0  # how often the battle in the referee has stood in for the table
    bot_seats: list[str] = []  # those that bots hold, in a live game

    @property
    def tables(self) -> Tables:
        return tables_with(self.house_tables) if self.house_tables else TABLES

    @property
    def fight(self) -> Fight | None:
        """The battle in the referee, while it lasts."""
        fight = self.session.fight
        return fight if fight and fight.step != "over" else None

    @property
    def playing(self) -> list[str]:
        return [seat for seat, player in self.players.items() if not player.out]

    def design(self, ship: Ship) -> ShipClass:
        return self.classes[ship.ship_class]

    def boxes_left(self, ship: Ship) -> int:
        return self.classes[ship.ship_class].boxes - ship.damage

    def tpv(self, ship: Ship) -> int:
        value = self.classes[ship.ship_class].points
        for member in ship.crew:
            if member:
                value += member.piloting + member.gunnery
        return value

    def ships_of(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.owner == seat]

    def ready(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.owner == seat and ship.can_fly]

    def fleet(self, seat: str) -> Fleet:
        """A fleet that can't change for now is kept with the session."""
        if kept := self.session.fleets.get(seat):
            return kept
        value, ready, classes = 0, {}, self.classes
        for ship in self.ships.values():
            if ship.owner != seat:
                continue
            tpv, crewed = classes[ship.ship_class].points, True
            for member in ship.crew:
                if member:
                    tpv += member.piloting + member.gunnery
                else:
                    crewed = False
            value += tpv
            if crewed:
                ready[ship.id] = tpv
        return Fleet(value, ready)

    def forget_fleets(self) -> None:
        """Call this before changing the ships or crew of a player who isn't making their purchases."""
        self.session.fleets = {}

    def fleet_value(self, seat: str) -> int:
        return self.fleet(seat).value

    def can_defend(self, seat: str) -> bool:
        return self.fleet(seat).can_defend(self.tables)

    def crew_of(self, seat: str) -> list[Crew]:
        aboard = [member for ship in self.ships.values() if ship.owner == seat for member in ship.crew if member]
        return aboard + self.players[seat].spares

    def member_of(self, seat: str, crew: str) -> Crew | None:
        """Those who fought tonight are asked for most, so their ships are searched first."""
        for ship in chain(map(self.ships.get, self.session.forces.get(seat, ())), self.ships.values()):
            if ship and ship.owner == seat:
                for member in ship.crew:
                    if member and member.id == crew:
                        return member
        return next((spare for spare in self.players[seat].spares if spare.id == crew), None)

    def find_crew(self, crew: str) -> tuple[str, Crew] | None:
        return next(((seat, member) for seat in self.seats if (member := self.member_of(seat, crew))), None)

    def on_offer(self, seat: str) -> dict[str, Access]:
        return self.houses.get(self.players[seat].house or "", {})
