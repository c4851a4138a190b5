"""The state of a campaign, and the plain questions that rules ask of it."""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.state import State
from wartable.engine.table import Modifier, Table
from wartable.rulesets.silentdeath.ammunition import Count
from wartable.rulesets.silentdeath.catalogue import Access, Category, ShipClass
from wartable.rulesets.silentdeath.limits import Operation, defensible
from wartable.rulesets.silentdeath.options import Options

Skill = Literal["piloting", "gunnery"]
Boxes = Annotated[int, Meta(ge=0, le=1000)]


class Phase(StrEnum):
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
        return {"houses": "Choice of Houses", "founding": "Starting fleets"}.get(self, self.capitalize())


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
        return not self.hulk and all(self.crew)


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
    crew: dict[str, Literal["fine", "killed", "ejected"]] = {}
    spent: dict[str, Count] = {}
    technicians_lost: Annotated[int, Meta(ge=0, le=60)] = 0
    relief_pilot: bool = False  # one of the EW or engineering crew took the helm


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
    reckoning: Reckoning | None = None
    shares: dict[str, dict[str, str]] = {}  # by Defensive player: who should capture each prize

    @property
    def players(self) -> list[str]:
        return [seat for side in self.sides for seat in side]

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

    @property
    def playing(self) -> list[str]:
        return [seat for seat, player in self.players.items() if not player.out]

    def design(self, ship: Ship) -> ShipClass:
        return self.classes[ship.ship_class]

    def boxes_left(self, ship: Ship) -> int:
        return self.design(ship).boxes - ship.damage

    def tpv(self, ship: Ship) -> int:
        return self.design(ship).points + sum(member.piloting + member.gunnery for member in ship.crew if member)

    def ships_of(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.owner == seat]

    def ready(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.owner == seat and ship.can_fly]

    def fleet_value(self, seat: str) -> int:
        return sum(self.tpv(ship) for ship in self.ships.values() if ship.owner == seat and not ship.hulk)

    def can_defend(self, seat: str) -> bool:
        return defensible([self.tpv(ship) for ship in self.ready(seat)], self.fleet_value(seat))

    def crew_of(self, seat: str) -> Iterator[Crew]:
        yield from (member for ship in self.ships_of(seat) for member in ship.crew if member)
        yield from self.players[seat].spares

    def find_crew(self, crew: str) -> tuple[str, Crew] | None:
        return next(((seat, each) for seat in self.seats for each in self.crew_of(seat) if each.id == crew), None)

    def on_offer(self, seat: str) -> dict[str, Access]:
        return self.houses.get(self.players[seat].house or "", {})
