"""What each level of heat does to a 'Mech."""

from functools import lru_cache

from msgspec import Struct

UNAVOIDABLE = 13
# From each level of heat upwards:
MOVEMENT = {5: 1, 10: 2, 15: 3, 20: 4, 25: 5}
FIRE = {8: 1, 13: 2, 17: 3, 24: 4}
SHUTDOWN = {14: 4, 18: 6, 22: 8, 26: 10, 30: UNAVOIDABLE}
EXPLOSION = {19: 4, 23: 6, 28: 8}
WOUNDS_WITHOUT_LIFE_SUPPORT = {15: 1, 26: 2}


class Effects(Struct, frozen=True):
    movement: int  # walking MP lost
    fire: int
    shutdown: int | None  # the 2d6 that avoids it
    explosion: int | None


def reached(scale: dict[int, int], heat: int) -> int:
    return max((effect for level, effect in scale.items() if heat >= level), default=0)


@lru_cache(maxsize=128)
def effects(heat: int) -> Effects:
    return Effects(
        reached(MOVEMENT, heat), reached(FIRE, heat), reached(SHUTDOWN, heat) or None, reached(EXPLOSION, heat) or None
    )
