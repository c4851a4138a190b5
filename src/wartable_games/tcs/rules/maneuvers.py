"""Maneuvers and ranges, at both scales."""

from enum import StrEnum
from functools import lru_cache
from math import ceil, floor
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.tabletop.bases import direction
from wartable.tabletop.shapes import Base

Mode = Literal["space", "ground"]
Side = Literal["left", "right"]
Speed = Annotated[int, Meta(ge=1, le=50)]

INCHES_PER_SPEED = 3
BAND_INCHES: dict[Mode, int] = {"space": 6, "ground": 8}
BANDS, LOCK_BANDS = 3, 4
GRID = 1e9  # parts of an inch, to which a ship's place is rounded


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

    def inches(self, mode: Mode) -> int:
        return INCHES_PER_SPEED * (self.speed + (mode == "ground"))

    def along(self, base: Base, mode: Mode, share: float) -> Base:
        """Where a ship ends that gets only so far, and so loses any reversal."""
        return self._flown(base, share * self.inches(mode), reverses=False)

    def end(self, base: Base, mode: Mode) -> Base:
        return self._flown(base, self.inches(mode), reverses=True)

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


def band(inches: float, mode: Mode) -> int:
    """Counting on past Range 3, since a Target Lock reaches one band further."""
    return ceil(inches / BAND_INCHES[mode]) if inches > 0 else 1
