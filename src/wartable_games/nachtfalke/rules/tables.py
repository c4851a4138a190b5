"""The shape of tables.toml, and the tables as a group has changed them."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.house_tables import HouseTables
from wartable.engine.reference import shipped_toml
from wartable_games.nachtfalke.rules.geography import PACKAGE, NodeType
from wartable_games.nachtfalke.rules.terms import WP, Ability, Damage, Faction, Kind, Rating

MOST_WOUNDS = 100  # that an order can name; how many kill is `lethal_wounds`

Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Benefits(Struct, frozen=True):
    healing_with_produce: WP
    reload_discount: WP
    repair_discount_percent: Annotated[int, Meta(ge=0, le=100)]
    starting_hpg_tax: WP


class Initiative(Struct, frozen=True):
    hpg: int
    tactical_genius: int
    mixed_alliance: int


class MovementRow(Struct, frozen=True):
    wp: WP
    limit: Annotated[int, Meta(ge=1, le=100)]


class RatingRow(Struct, frozen=True):
    name: str
    piloting: int
    gunnery: int
    wp: WP

    def __str__(self) -> str:
        return f"{self.name} {self.piloting}/{self.gunnery}"


class AbilityRow(Struct, frozen=True):
    name: str
    wp: WP
    type: str
    effect: str


class NodeRow(Struct, frozen=True):
    name: str
    tax: WP
    benefit: str
    entry: dict[Kind, Annotated[float, Meta(ge=0)]] = {}


class Tables(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Compared by identity, so that what is worked out from them can be cached."""

    starting_wp: dict[int, WP]
    wp_per_resource_pip: WP
    force_limit: Positive
    first_alliance_turn: Count
    sides_limit: Annotated[int, Meta(ge=2, le=5)]  # a defender, and an attacker for each edge
    mapsheets_up_to: list[Count]
    abilities_limit: Annotated[int, Meta(ge=0, le=12)]
    lethal_wounds: Positive
    healing: WP
    reloads: dict[str, WP]
    benefits: Benefits
    initiative: Initiative
    prices: dict[str, dict[Faction, WP]]
    movement: dict[str, MovementRow]
    repairs: dict[str, dict[Damage, WP]]
    ratings: dict[Rating, RatingRow]
    abilities: dict[Ability, AbilityRow]
    nodes: dict[NodeType, NodeRow]
    mapsheets: dict[str, list[str]]
    call_signs: list[str]

    @property
    def survivable_wounds(self) -> range:
        return range(min(self.lethal_wounds, MOST_WOUNDS))

    @property
    def reportable_wounds(self) -> range:
        """Up to the number that kills, here or on a BattleTech record sheet."""
        return range(min(max(self.lethal_wounds, TABLES.lethal_wounds), MOST_WOUNDS) + 1)


HOUSE_TABLES = HouseTables(shipped_toml(PACKAGE, "tables.toml"), Tables, PACKAGE, fixed=("piloting", "gunnery"))
tables_with = HOUSE_TABLES.amended
TABLES = tables_with(())  # the author's; a campaign's own are `Campaign.tables`
