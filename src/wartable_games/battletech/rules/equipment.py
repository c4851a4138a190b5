"""Weapons, ammunition and other equipment, one row of equipment.toml each."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from wartable.engine.reference import shipped_toml
from wartable_games.battletech.rules.terms import PACKAGE, Tech

Ranges = tuple[int, int, int]  # the last hex of short, medium and long range


class Item(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str  # saved in designs, so it never changes
    name: str
    tech: Tech | None = None  # None is both
    traits: frozenset[str] = frozenset()  # the special rules that it follows
    tons: float = 0
    slots: int = 0
    spellings: tuple[str, ...] = ()  # in unit files


class Weapon(Item, frozen=True, kw_only=True):
    family: Literal["energy", "ballistic", "missile"]
    heat: int
    damage: int  # of one shell, beam or missile
    ranges: Ranges
    minimum: int = 0
    to_hit: int = 0
    rack: int = 1  # its column in the cluster table
    group: int = 0  # the points of a cluster that strike one location
    damage_by_range: Ranges | None = None
    shots: int = 1  # the most in one turn
    ammunition: str = ""  # the feed that it takes
    explosion: int = 0  # its damage, when it is hit


class Ammunition(Item, frozen=True, kw_only=True):
    feed: str
    family: Literal["ballistic", "missile"]
    shots: int  # in a bin of its `tons`
    explosion: int  # the damage of each shot that is left
    # In place of the weapon's own:
    damage: int | None = None
    ranges: Ranges | None = None
    minimum: int | None = None
    group: int | None = None


class Equipment(Struct, frozen=True):
    weapons: list[Weapon]
    ammunition: list[Ammunition]
    gear: list[Item]


@cache
def items() -> dict[str, Item]:
    table = msgspec.convert(shipped_toml(PACKAGE, "equipment.toml"), Equipment)
    return {item.id: item for item in (*table.weapons, *table.ammunition, *table.gear)}
