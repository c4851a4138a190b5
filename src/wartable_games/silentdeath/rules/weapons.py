"""A class's weapons, as the catalogue gives them."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.parsing import Name
from wartable_games.silentdeath.rules.ammunition import Item, Load, Size

Hexes = Annotated[int, Meta(ge=0, le=100)]

DEFENCES = (Item.DECOY, Item.PDS)  # no weapon fires them
TORPEDOES = (Item.TORPEDO, Item.C_TORP, Item.PARASITE_TORP)
MISSILES = (Item.MISSILE, Item.PLASMA_MISSILE)


class Arc(StrEnum):
    FRONT = "front"  # the sixth of the circle that lies ahead
    FORWARD = "forward"  # the half that lies ahead
    REAR = "rear"  # the half that lies behind
    ALL = "all"


class Reading(StrEnum):
    """Which of the three dice that hit are the damage."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    ALL = "all"

    def of(self, dice: Sequence[int]) -> int:
        return sum(dice) if self == "all" else sorted(dice)[("low", "medium", "high").index(self)]


class Weapon(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    name: Name
    gunner: Annotated[int, Meta(ge=0, le=30)] = 0  # who fires it, as a place in `Ship.crew`: 0 is the pilot
    arc: Arc = Arc.FRONT
    die: Annotated[int, Meta(ge=2, le=20)] = 8  # the sides of its two weapon dice
    to_hit: Annotated[int, Meta(ge=-20, le=20)] = 0
    damage: Reading = Reading.MEDIUM
    bonus: Annotated[int, Meta(ge=0, le=1000)] = 0  # added to the damage
    ranges: tuple[Hexes, Hexes, Hexes] = (3, 6, 10)  # where short, medium and long range end
    uses: Item | None = None
    size: Size | None = None  # of what it uses, if the class carries two sizes
    salvo: Annotated[int, Meta(ge=1, le=100)] = 1  # the most rounds that one shot uses
    speed: Hexes = 0  # hexes a turn, of a torpedo

    @cached_property
    def magazine(self) -> str | None:
        return Load(self.uses, 0, self.size).name if self.uses else None

    @property
    def is_torpedo(self) -> bool:
        return self.uses in TORPEDOES

    @property
    def is_missile(self) -> bool:
        return self.uses in MISSILES

    def fires(self, load: Load) -> bool:
        return self.uses is load.item and self.size in (None, load.size)
