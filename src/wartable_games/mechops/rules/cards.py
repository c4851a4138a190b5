"""A unit's card: its BattleForce values and its aspects."""

from enum import IntEnum, StrEnum
from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_toml

PACKAGE = "wartable_games.mechops.rules"

Small = Annotated[int, Meta(ge=0, le=99)]
Aspects = Annotated[tuple[Name, ...], Meta(max_length=20)]
DamageValue = Small | Literal["0*"]


class Weight(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    ASSAULT = "assault"


PHYSICAL_DAMAGE = {Weight.LIGHT: 1, Weight.MEDIUM: 2, Weight.HEAVY: 3, Weight.ASSAULT: 4}


class Speed(StrEnum):
    SLOW = "slow"
    MEDIUM = "medium"
    FAST = "fast"


class Range(IntEnum):
    """In zones."""

    SHORT = 0
    MEDIUM = 1
    LONG = 2
    EXTREME = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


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

    @cached_property
    def pace(self) -> Speed:
        if self.speed:
            return self.speed
        if self.walk < 4:
            return Speed.SLOW
        return Speed.MEDIUM if self.walk < 6 else Speed.FAST

    @cached_property
    def reach(self) -> int:
        """In zones. A slow unit takes two Moves over it."""
        return 2 if self.pace is Speed.FAST else 1

    @cached_property
    def half_zones(self) -> int:
        """What one Move covers."""
        return 1 if self.pace is Speed.SLOW else 2 * self.reach

    @cached_property
    def damages(self) -> list[int | str]:
        """As printed, by range."""
        from_long = max(self.long - 1, 0) if isinstance(self.long, int) else 0
        return [self.short, self.medium, self.long, from_long if self.extreme is None else self.extreme]

    def printed(self, band: Range) -> int | str:
        return self.damages[band]

    def damage_at(self, band: Range) -> int:
        value = self.damages[band]
        return value if isinstance(value, int) else 0


@cache
def shipped_cards() -> dict[str, Card]:
    cards = parse(shipped_toml(PACKAGE, "cards.toml")["card"], list[Card], "The cards", "mechops.ruling.18")
    return {card.name: card for card in cards}
