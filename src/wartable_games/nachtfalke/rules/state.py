"""The state of a campaign, and the plain questions that rules ask of it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wartable.engine.house_tables import Changes
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal
from wartable.engine.state import State
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.blueprints import Blueprint, Design, Scars
from wartable_games.nachtfalke.rules.geography import Edge, NodeType, Place
from wartable_games.nachtfalke.rules.options import SavedOptions
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS, TABLES, RatingRow, Tables, tables_with
from wartable_games.nachtfalke.rules.terms import Ability, AmmoTons, Damage, Faction, Fate, Kind, Phase, Rating, Tech

# Every unit and node is compared with these at every move, and a member is slow to look up in its enum.
_DESTROYED, _MILITARY_BASE = Damage.DESTROYED, NodeType.MILITARY_BASE


class Talent(Struct, frozen=True, forbid_unknown_fields=True):
    """A special ability that a pilot has."""

    ability: Ability
    weapon: Note = ""

    def __str__(self) -> str:
        return TABLES.abilities[self.ability].name + (f" ({self.weapon})" if self.weapon else "")


class Career(Struct, omit_defaults=True, gc=False):
    battles: int = 0
    kills: int = 0
    wounds: int = 0  # in all, healed or not
    captures: int = 0  # the times that they were taken prisoner


class Pilot(Struct):
    id: str
    name: str
    kind: Kind
    rating: Rating
    wounds: int = 0
    abilities: list[Talent] = []
    trained: int = 0  # the turn of the last rise in rating
    dismounted_at: str | None = None  # the node where they left a unit this turn
    career: Career = field(default_factory=Career)

    @property
    def skills(self) -> RatingRow:
        """For what the rating costs in a campaign, ask its tables."""
        return TABLES.ratings[self.rating]


class Unit(Struct):
    id: str
    given_name: str = field(name="name")
    owner: str
    node: str
    kind: Kind
    tons: int | float | None
    tech: Tech
    price: int  # when new, to the faction that built it
    pilot: Pilot | None
    omni: bool = False
    rides: bool = False
    damage: Damage = Damage.NONE
    headless: bool = False
    ballistic: float = 0  # tons of ammunition spent
    missile: float = 0
    arrived: int = 0  # by the campaign's clock
    came_from: str | None = None
    blueprint: Blueprint | None = None
    design_key: str = ""  # under which a bridge keeps its design
    scars: Scars = ()  # what is marked on its record sheet
    unmarked: Damage = Damage.NONE  # the worst that has been reported without a record sheet
    number: int = 1  # among its owner's units of that name
    # For this turn only:
    moves: int = 0
    halted: bool = False
    fell_back: bool = False
    in_workshop: bool = False

    @property
    def name(self) -> str:
        """What players read: Atlas, Atlas #2."""
        return self.given_name if self.number == 1 else f"{self.given_name[:74]} #{self.number}"

    @name.setter
    def name(self, name: str) -> None:
        self.given_name, self.number = name, 1

    @property
    def wrecked(self) -> bool:
        return self.headless or self.damage is _DESTROYED

    @property
    def can_fight(self) -> bool:
        return self.pilot is not None and not self.headless and self.damage is not _DESTROYED

    @property
    def design(self) -> str:
        return costs.design_name(self.kind, self.tons)

    @property
    def catalogue_name(self) -> str:
        """A unit that was bought without a design can be given one by renaming it."""
        return self.blueprint.name if self.blueprint else self.given_name


class Node(Struct):
    place: Place
    routes: tuple[str, ...]
    owner: str | None = None
    founder: str | None = None  # who started at this HPG
    mapsheets: list[str] = []

    def is_base_for(self, seat: str) -> bool:
        return self.owner == seat and (self.place.type is _MILITARY_BASE or self.founder == seat)


class Player(Struct):
    faction: Faction
    letter: str  # begins the ids of their units and pilots
    treasury: int = 0
    spares: list[Pilot] = []
    allies: list[str] = []
    passage: list[str] = []  # allies who may enter their nodes
    offers: dict[str, str] = {}  # of alliance: to whom, and on what terms
    approached: dict[str, int] = {}  # the turn of the last offer to each player
    units_built: int = 0
    pilots_hired: int = 0
    wishes_to_stop: bool = False
    resigned: bool = False
    battles_won: int = 0
    units_lost: int = 0  # destroyed, or salvaged by another player
    parted: dict[str, int] = {}  # the turn in which the last alliance with each player ended
    miniatures: dict[str, int] = {}  # that they own, by chassis


class Prisoner(Struct):
    pilot: Pilot
    owner: str
    captor: str
    ransom: int | None = None
    demanded: int = 0  # the turn of the last demand


class Route(Struct):
    unit: str
    path: list[str]
    rider: str | None = None


class Plans(Struct):
    """A player's secrets."""

    routes: list[Route] = []
    finishing: bool = False  # pass once the routes have run out
    blocked: str = ""  # why the first route can't go on
    hidden: dict[str, dict[str, str]] = {}  # by battle, then by unit: where it hides
    hideouts: dict[str, dict[str, tuple[str, int, int]]] = {}  # on a board, by its name there: hex, facing, elevation

    def routes_without(self, *units: str | None) -> list[Route]:
        """The routes that these units have no part in."""
        busy = set(units) - {None}
        return [route for route in self.routes if not busy & {route.unit, route.rider}]


class UnitReport(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one battle did to one unit."""

    damage: Damage = Damage.NONE
    headless: bool = False
    ballistic: AmmoTons = 0
    missile: AmmoTons = 0
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 0
    left: bool = False  # on the field
    pilot: Fate = Fate.FINE
    captor: str | None = None  # by default, whoever holds the field
    scars: Scars = ()
    stranded: bool = False  # it can't walk off, so it is left unless its side holds the field


class Filing(Struct):
    """A report that waits for the other sides."""

    number: int
    by: str
    winner: str | None
    units: dict[str, UnitReport]
    unconfirmed: list[str]
    disputed_by: str | None = None
    complaint: str = ""
    kills: dict[str, str] = {}


class Side(Struct):
    seats: list[str]
    edge: Edge | None = None


class Battle(Struct):
    node: str
    units: list[str]
    sides: list[Side]  # once they are settled, the defender is first
    stage: Literal["sides", "truce", "edges", "fight", "away"] = "sides"  # away: being fought as another game
    agreed: list[str] = []  # who would fight it as another game
    game: str = "mechops"  # which one
    on_screen: bool = False  # of a game that can also be played at the table
    undecided: list[str] = []
    truce_offers: list[tuple[str, str]] = []
    filing: Filing | None = None
    delegated: list[str] = []  # those of the agreed who leave that game to a bot
    standard_cards: list[str] = []  # those of the agreed who accept no values that a player has entered
    withdrawn: list[str] = []  # who left that game before any attack, and so pays the fare

    @property
    def seats(self) -> list[str]:
        return [seat for side in self.sides for seat in side.seats]

    def side_of(self, seat: str) -> Side:
        return next(side for side in self.sides if seat in side.seats)


class Retreat(Struct):
    """Survivors who have yet to fall back."""

    seat: str
    node: str
    units: list[str]
    attacked: bool
    captor: str
    pays_fare: bool = False  # they withdrew without a fight


class Campaign(State[Plans], kw_only=True):
    options: SavedOptions
    map_name: str
    nodes: dict[str, Node]
    players: dict[str, Player]
    units: dict[str, Unit] = {}
    prisoners: dict[str, Prisoner] = {}
    turn: int = 0
    phase: Phase = Phase.BASES
    initiative: list[str] = []
    pending: list[str] = []  # who isn't done with this phase; where players take turns, the first is next
    planning: list[str] = []  # who is still queueing routes, under the "queued" option
    battles: dict[str, Battle] = {}
    retreats: list[Retreat] = []
    clock: int = 0  # counts arrivals, to tell who was first
    reports_filed: int = 0
    house_tables: Changes = ()
    first_phase: Phase | None = None  # of a setup's position

    @property
    def tables(self) -> Tables:
        return tables_with(self.house_tables) if self.house_tables else TABLES

    # Only a battle game knows designs and weapons, so a bridge answers these.

    def why_not_design(self, design: Design, kind: Kind, tons: float | None, tech: Tech) -> Refusal | None:
        raise NotImplementedError

    def shipped_design_named(self, name: str) -> str | None:
        """Its name as it is spelt, if there is such a design."""
        raise NotImplementedError

    def design_name(self, unit: Unit) -> str | None:
        """Unless it has only a stand-in."""
        raise NotImplementedError

    def troopers_in(self, design: Design) -> int:
        raise NotImplementedError

    def keep_design(self, design: Design) -> str:
        """The key that its units get."""
        raise NotImplementedError

    def scars_after_repair(self, unit: Unit) -> Scars:
        """A repair fills no bins."""
        raise NotImplementedError

    def weapon_named(self, name: str) -> str | None:
        """Its name as the equipment table spells it, if there is such a weapon."""
        raise NotImplementedError

    def weapon_names(self) -> list[str]:
        raise NotImplementedError

    @property
    def playing(self) -> list[str]:
        return [seat for seat, player in self.players.items() if not player.resigned]

    def units_of(self, seat: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.owner == seat]

    def force(self, seat: str) -> list[Unit]:
        """The units that can fight."""
        return [unit for unit in self.units.values() if unit.owner == seat and unit.can_fight]

    def force_size(self, seat: str) -> int:
        """What counts toward the limit: every unit that could fight if it had a pilot."""
        return sum(unit.owner == seat and not unit.wrecked for unit in self.units.values())

    @property
    def retreats_due(self) -> list[Retreat]:
        """Nobody falls back until the turn's last battle is settled."""
        return [] if self.battles else self.retreats

    def units_at(self, node: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.node == node]

    def garrisons(self) -> dict[str, list[Unit]]:
        """Every unit, fit or not, by its node."""
        by_node: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            by_node.setdefault(unit.node, []).append(unit)
        return by_node

    def fighters_at(self, node: str) -> list[Unit]:
        """The units that hold the ground there, in order of arrival."""
        present = [
            unit for unit in self.units.values() if unit.node == node and unit.can_fight and not unit.in_workshop
        ]
        return sorted(present, key=lambda unit: unit.arrived)

    def fighters_of(self, battle: Battle, side: Side) -> list[Unit]:
        return [unit for unit in map(self.units.__getitem__, battle.units) if unit.owner in side.seats]

    def pilots_of(self, seat: str) -> Iterator[Pilot]:
        yield from (unit.pilot for unit in self.units.values() if unit.owner == seat and unit.pilot)
        yield from self.players[seat].spares

    def nodes_of(self, seat: str) -> list[Node]:
        return [node for node in self.nodes.values() if node.owner == seat]

    def bases_of(self, seat: str) -> list[str]:
        return [name for name, node in self.nodes.items() if node.owner == seat and node.is_base_for(seat)]

    def holds(self, seat: str, kind: NodeType) -> bool:
        return any(node.owner == seat and node.place.type is kind for node in self.nodes.values())

    def tax(self, node: Node) -> int:
        return self.tables.benefits.starting_hpg_tax if node.founder else self.tables.nodes[node.place.type].tax

    def taxes(self, seat: str) -> int:
        return sum(map(self.tax, self.nodes_of(seat)))

    def move_limit(self, unit: Unit) -> int:
        return costs.movement(self.tables, unit.kind, unit.tons).limit

    def sale_value(self, unit: Unit) -> int:
        spent = (unit.ballistic, unit.missile)
        return costs.sale_value(self.tables, unit.kind, unit.tons, unit.price, unit.damage, *spent)

    def allied(self, seat: str, other: str) -> bool:
        return other in self.players[seat].allies

    def enemies(self, seat: str, other: str | None) -> bool:
        return other is not None and other != seat and other not in self.players[seat].allies

    def opposed(self, seats: list[str]) -> bool:
        return any(self.enemies(seat, other) for seat in seats for other in seats)

    def hostile(self, node: str, seat: str) -> bool:
        """Does an enemy control or occupy the node?"""
        if self.enemies(seat, self.nodes[node].owner):
            return True
        strangers = [unit for unit in self.units.values() if unit.node == node and unit.owner != seat]
        return any(unit.can_fight and not unit.in_workshop and self.enemies(seat, unit.owner) for unit in strangers)

    def mixed_allies(self, seat: str, other: str) -> bool:
        """Are they Clan and Inner Sphere, and allied?"""
        return self.allied(seat, other) and not self.same_tech(seat, other)

    def same_tech(self, seat: str, other: str) -> bool:
        return self.players[seat].faction.tech is self.players[other].faction.tech
