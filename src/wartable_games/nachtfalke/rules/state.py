"""The state of a campaign, and the plain questions that rules ask of it."""

from operator import attrgetter

from msgspec import Struct

from wartable.engine.house_tables import Changes
from wartable.engine.refusals import Refusal
from wartable.engine.state import State
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.battle_state import Battle, Retreat, Side
from wartable_games.nachtfalke.rules.blueprints import Design, Scars
from wartable_games.nachtfalke.rules.geography import NodeType, Place
from wartable_games.nachtfalke.rules.options import SavedOptions
from wartable_games.nachtfalke.rules.tables import TABLES, Tables, tables_with
from wartable_games.nachtfalke.rules.terms import Faction, Kind, Phase, Tech
from wartable_games.nachtfalke.rules.units import Pilot, Unit

_MILITARY_BASE = NodeType.MILITARY_BASE  # asked of every node at every move, and slow to look up in its enum


class Node(Struct, gc=False):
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
        return len([unit for unit in self.units.values() if unit.owner == seat and not unit.wrecked])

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
        return sorted(present, key=attrgetter("arrived"))

    def units_in(self, battle: Battle) -> list[Unit]:
        return [self.units[unit] for unit in battle.units]

    def fighters_of(self, battle: Battle, side: Side) -> list[Unit]:
        return [unit for unit in self.units_in(battle) if unit.owner in side.seats]

    def pilots_of(self, seat: str) -> list[Pilot]:
        crews = [unit.pilot for unit in self.units.values() if unit.owner == seat and unit.pilot]
        return crews + self.players[seat].spares

    def nodes_of(self, seat: str) -> list[Node]:
        return [node for node in self.nodes.values() if node.owner == seat]

    def bases_of(self, seat: str) -> list[str]:
        return [name for name, node in self.nodes.items() if node.owner == seat and node.is_base_for(seat)]

    def has_a_base(self, seat: str) -> bool:
        return any(node.is_base_for(seat) for node in self.nodes.values() if node.owner == seat)

    def holds(self, seat: str, kind: NodeType) -> bool:
        return any(node.owner == seat for node in self.nodes.values() if node.place.type is kind)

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
        for unit in self.units.values():
            if unit.node == node and self.enemies(seat, unit.owner) and unit.can_fight and not unit.in_workshop:
                return True
        return False

    def hostile_nodes(self, seat: str) -> frozenset[str]:
        enemies = [other for other in self.seats if self.enemies(seat, other)]
        theirs = [unit for unit in self.units.values() if unit.owner in enemies]
        occupied = [unit.node for unit in theirs if unit.can_fight and not unit.in_workshop]
        return frozenset(occupied + [name for name, node in self.nodes.items() if node.owner in enemies])

    def mixed_allies(self, seat: str, other: str) -> bool:
        """Are they Clan and Inner Sphere, and allied?"""
        return self.allied(seat, other) and not self.same_tech(seat, other)

    def same_tech(self, seat: str, other: str) -> bool:
        return self.players[seat].faction.tech is self.players[other].faction.tech
