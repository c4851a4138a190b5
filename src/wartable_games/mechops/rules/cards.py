"""A unit's card: its BattleForce values and its aspects."""

from enum import IntEnum, StrEnum
from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_toml
from wartable_games.mechops.rules.tables import PACKAGE, TABLES, Tables

Small = Annotated[int, Meta(ge=0, le=99)]
Aspects = Annotated[tuple[Name, ...], Meta(max_length=20)]
DamageValue = Small | Literal["0*"]


class Weight(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    ASSAULT = "assault"


class Speed(StrEnum):
    SLOW = "slow"
    MEDIUM = "medium"
    FAST = "fast"


class Range(IntEnum):
    SHORT = 0
    MEDIUM = 1
    LONG = 2
    EXTREME = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def range_across(borders: int, tables: Tables) -> Range:
    begins = tables.range
    if borders >= begins.extreme:
        return Range.EXTREME
    return Range.LONG if borders >= begins.long else Range.MEDIUM if borders >= begins.medium else Range.SHORT


class Card(Struct, frozen=True, dict=True, cache_hash=True, forbid_unknown_fields=True):
    name: Name
    weight: Weight
    walk: Small
    short: DamageValue
    medium: DamageValue
    long: DamageValue
    armor: Small
    structure: Annotated[int, Meta(ge=1, le=99)]
    extreme: DamageValue | None = None
    speed: Speed | None = None  # by default, from `walk`
    jump: bool = False
    melee_weapon: bool = False
    aspects: Aspects = ()
    ammunition: tuple[Literal["ballistic", "missile"], ...] = ()  # it matters only to a campaign

    def under(self, tables: Tables) -> "Card":
        """With its speed band and its extreme damage written in, where a group's figures give unusual ones."""
        pace, extreme = self._pace_by(tables), self._extreme_by(tables)
        card = self if pace is self.pace else replace(self, speed=pace)
        return card if extreme == self.damages[-1] else replace(card, extreme=extreme)

    def _pace_by(self, tables: Tables) -> Speed:
        if self.speed:
            return self.speed
        if self.walk >= tables.move.fast_from:
            return Speed.FAST
        return Speed.MEDIUM if self.walk >= tables.move.medium_from else Speed.SLOW

    def _extreme_by(self, tables: Tables) -> DamageValue:
        if self.extreme is not None:
            return self.extreme
        return max(self.long - tables.damage.extreme_less, 0) if isinstance(self.long, int) else 0

    @cached_property
    def pace(self) -> Speed:
        return self._pace_by(TABLES)

    def half_zones(self, tables: Tables) -> int:
        """What one Move covers."""
        return tables.move.half_zones[self.pace]

    def reach(self, tables: Tables) -> int:
        """In zones. An odd half zone takes a second Move to finish."""
        return (tables.move.half_zones[self.pace] + 1) // 2

    @cached_property
    def damages(self) -> list[int | str]:
        """As printed, by range."""
        return [self.short, self.medium, self.long, self._extreme_by(TABLES)]

    def printed(self, band: Range) -> int | str:
        return self.damages[band]

    def damage_at(self, band: Range) -> int:
        value = self.damages[band]
        return value if isinstance(value, int) else 0


@cache
def shipped_cards() -> dict[str, Card]:
    cards = parse(shipped_toml(PACKAGE, "cards.toml")["card"], list[Card], "The cards", "mechops.ruling.18")
    return {card.name: card for card in cards}
