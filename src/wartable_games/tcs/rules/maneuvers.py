"""Maneuvers and ranges, at both scales."""

from bisect import bisect_left
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from math import floor
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.tabletop.bases import direction
from wartable.tabletop.shapes import Base

Mode = Literal["space", "ground"]
Side = Literal["left", "right"]
Speed = Annotated[int, Meta(ge=1, le=50)]
Step = Annotated[float, Meta(ge=0.5, le=24)]
Depth = Annotated[float, Meta(ge=1, le=48)]

BANDS, LOCK_BANDS = 3, 4
GRID = 1e9  # parts of an inch, to which a ship's place is rounded


class Scale(Struct, frozen=True, eq=False, dict=True):
    """The distances in space, or over the ground. It equals only itself, so that it is a cheap key for a cache."""

    speed_1: Step
    further_speed: Step
    bands: tuple[Depth, Depth, Depth]
    lock: Annotated[float, Meta(ge=0, le=48)]  # past the last band

    @cached_property
    def ends(self) -> list[float]:
        """Of each band, and then of a lock's reach."""
        return [round(inches, 6) for inches in accumulate((*self.bands, self.lock))]

    def band(self, inches: float) -> int:
        """4 is within a lock's reach, and 5 beyond it."""
        return bisect_left(self.ends, inches) + 1


class Shape(StrEnum):
    STRAIGHT = "straight"
    BANK = "bank"
    TURN = "turn"
    K_TURN = "k_turn"
    SLOOP = "sloop"
    TROLL = "troll"

    @property
    def label(self) -> str:
        return {"k_turn": "K-turn", "sloop": "Sloop", "troll": "TRoll"}.get(self, self.value)

    @property
    def has_sides(self) -> bool:
        return self not in (Shape.STRAIGHT, Shape.K_TURN)


# Degrees to the chosen side: before the move, after it, and the reversal.
ANGLES = {
    Shape.STRAIGHT: (0, 0, 0),
    Shape.BANK: (45, 0, 0),
    Shape.TURN: (45, 45, 0),
    Shape.K_TURN: (0, 0, 180),
    Shape.SLOOP: (45, 0, 180),
    Shape.TROLL: (45, 45, 90),
}


class Maneuver(Struct, frozen=True, cache_hash=True, gc=False):
    shape: Shape
    speed: int
    side: Side | None = None

    def __str__(self) -> str:
        return f"speed {self.speed} {f'{self.side} ' if self.side else ''}{self.shape.label}"

    def inches(self, scale: Scale) -> float:
        return scale.speed_1 + scale.further_speed * (self.speed - 1)

    def along(self, base: Base, scale: Scale, share: float) -> Base:
        """Where a ship ends that gets only so far, and so loses any reversal."""
        return self._flown(base, share * self.inches(scale), reverses=False)

    def end(self, base: Base, scale: Scale) -> Base:
        return self._flown(base, self.inches(scale), reverses=True)

    def _flown(self, base: Base, inches: float, *, reverses: bool) -> Base:
        dx, dy, heading = _course(self, base.heading, reverses)
        x, y = base.x + inches * dx, base.y + inches * dy
        return Base(floor(x * GRID + 0.5) / GRID, floor(y * GRID + 0.5) / GRID, heading, base.size, base.square)


@lru_cache(maxsize=1024)
def _course(maneuver: Maneuver, heading: float, reverses: bool) -> tuple[float, float, float]:
    """An inch of its way, and the heading at its end."""
    sign = -1 if maneuver.side == "left" else 1
    before, after, reversal = ANGLES[maneuver.shape]
    return *direction(heading + sign * before), (heading + sign * (before + after + reversal * reverses)) % 360.0
