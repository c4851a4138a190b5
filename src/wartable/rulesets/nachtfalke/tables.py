"""The shape of tables.toml."""

import msgspec
from msgspec import Struct

from wartable.engine.reference import shipped_toml
from wartable.rulesets.nachtfalke.geography import PACKAGE, NodeType
from wartable.rulesets.nachtfalke.terms import Ability, Damage, Faction, Kind, Rating


class Benefits(Struct, frozen=True):
    healing_with_produce: int
    reload_discount: int
    repair_discount_percent: int
    starting_hpg_tax: int


class Initiative(Struct, frozen=True):
    hpg: int
    tactical_genius: int
    mixed_alliance: int


class MovementRow(Struct, frozen=True):
    wp: int
    limit: int


class RatingRow(Struct, frozen=True):
    name: str
    piloting: int
    gunnery: int
    wp: int

    def __str__(self) -> str:
        return f"{self.name} {self.piloting}/{self.gunnery}"


class AbilityRow(Struct, frozen=True):
    name: str
    wp: int
    type: str
    effect: str


class NodeRow(Struct, frozen=True):
    name: str
    tax: int
    benefit: str
    entry: dict[Kind, float] = {}


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    starting_wp: dict[int, int]
    wp_per_resource_pip: int
    force_limit: int
    first_alliance_turn: int
    sides_limit: int
    mapsheets_up_to: list[int]
    abilities_limit: int
    lethal_wounds: int
    healing: int
    reloads: dict[str, int]
    benefits: Benefits
    initiative: Initiative
    prices: dict[str, dict[Faction, int]]
    movement: dict[str, MovementRow]
    repairs: dict[str, dict[Damage, int]]
    ratings: dict[Rating, RatingRow]
    abilities: dict[Ability, AbilityRow]
    nodes: dict[NodeType, NodeRow]
    mapsheets: dict[str, list[str]]
    call_signs: list[str]


TABLES = msgspec.convert(shipped_toml(PACKAGE, "tables.toml"), Tables, str_keys=True)
