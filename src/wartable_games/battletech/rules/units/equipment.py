"""Weapons, ammunition and other equipment, one row of equipment.toml each."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.reference import shipped_toml
from wartable_games.battletech.rules.terms import PACKAGE, Kind, Tech

Ranges = tuple[int, int, int]  # the last hex of short, medium and long range

ONE_SHOT_LAUNCHERS = ("lrm", "srm", "lrt", "srt", "streak_srm", "mrm", "narc", "inarc", "advanced_srm")
ONE_SHOT_TONS = 0.5  # more than the launcher with a bin


class Item(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str  # saved in designs, so it never changes
    name: str
    tech: Tech | None = None  # None is both
    traits: frozenset[str] = frozenset()  # the special rules that it follows
    tons: float = 0
    slots: int = 0
    carried_by: tuple[Kind, ...] = ()  # if only these can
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

    @property
    def kind(self) -> str:
        """The name by which a Weapon Specialist chooses it."""
        return self.name.removesuffix(" (OS)")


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


class Gear(Item, frozen=True, kw_only=True):
    built_in: bool = False  # it belongs in a design's `built_with`, and its slots can't be hit
    heat: int = 0
    ammunition: str = ""
    explosion: int = 0
    reach: int = 0  # in hexes
    links: str = ""  # the feed of an array's guns
    stealth: Ranges | None = None
    # Of a melee weapon:
    to_hit: int = 0
    damage: int = 0
    tons_per_point: int = 0


class Munition(Struct, frozen=True, forbid_unknown_fields=True):
    """A special round, of which every size of its launchers has a bin: `lrm_10_ammo_artemis`."""

    id: str
    name: str
    launchers: tuple[str, ...]
    traits: frozenset[str]
    share: float = 1  # of the plain round's shots

    def in_place_of(self, plain: Ammunition) -> Ammunition:
        return replace(
            plain,
            id=f"{plain.id}_{self.id}",
            name=f"{plain.name} ({self.name})",
            traits=plain.traits | self.traits,
            shots=max(int(plain.shots * self.share), 1),
            spellings=(
                *(f"{spelling} {self.name}" for spelling in plain.spellings),
                *(f"{self.name} {spelling}" for spelling in (plain.name, *plain.spellings)),
            ),
        )


class Equipment(Struct, frozen=True):
    weapons: list[Weapon]
    ammunition: list[Ammunition]
    munitions: list[Munition]
    gear: list[Gear]


@cache
def shipped_equipment() -> Equipment:
    return msgspec.convert(shipped_toml(PACKAGE, "equipment.toml"), Equipment)


@cache
def items() -> dict[str, Item]:
    return every_item(shipped_equipment())


def every_item(table: Equipment) -> dict[str, Item]:
    one_shots = [_one_shot(weapon) for weapon in table.weapons if _launcher(weapon.ammunition) in ONE_SHOT_LAUNCHERS]
    special = [
        munition.in_place_of(plain)
        for munition in table.munitions
        for plain in table.ammunition
        if _launcher(plain.feed) in munition.launchers
    ]
    return {item.id: item for item in (*table.weapons, *one_shots, *table.ammunition, *special, *table.gear)}


def _launcher(feed: str) -> str:
    """Without its size."""
    return feed.rstrip("0123456789_")


def _one_shot(launcher: Weapon) -> Weapon:
    return replace(
        launcher,
        id=f"{launcher.id}_os",
        name=f"{launcher.name} (OS)",
        traits=launcher.traits | {"one_shot"},
        tons=launcher.tons + ONE_SHOT_TONS,
        ammunition="",
        spellings=tuple(f"{spelling} (OS)" for spelling in launcher.spellings),
    )
