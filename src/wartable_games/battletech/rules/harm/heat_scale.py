"""What each level of heat does to a 'Mech."""

from functools import lru_cache

from msgspec import Struct

from wartable_games.battletech.rules.tables import Tables, reached

UNAVOIDABLE = 13


class Effects(Struct, frozen=True):
    movement: int  # walking MP lost
    fire: int
    shutdown: int | None  # the 2d6 that avoids it
    explosion: int | None


def _hardest(levels: tuple[int, ...], rolls: tuple[int, ...], heat: int) -> int | None:
    return max((roll for level, roll in zip(levels, rolls, strict=True) if heat >= level), default=None)


@lru_cache(maxsize=256)
def effects(tables: Tables, heat: int) -> Effects:
    scale = tables.heat_scale
    return Effects(
        reached(scale.movement, heat),
        reached(scale.fire, heat),
        UNAVOIDABLE if heat >= scale.certain_shutdown else _hardest(scale.shutdown, scale.shutdown_rolls, heat),
        _hardest(scale.explosion, scale.explosion_rolls, heat),
    )


def wounds_without_life_support(tables: Tables, heat: int) -> int:
    return reached(tables.heat_scale.wounds, heat)
