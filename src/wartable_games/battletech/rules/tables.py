"""The shape of tables.toml, and the tables as a group has changed them."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.house_tables import HouseTables
from wartable.engine.reference import shipped_toml
from wartable_games.battletech.rules.terms import PACKAGE

Adjustment = Annotated[int, Meta(ge=-12, le=12)]
Penalty = Annotated[int, Meta(ge=0, le=12)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Heat = Annotated[int, Meta(ge=0, le=50)]
HeatLevel = Annotated[int, Meta(ge=1, le=50)]
TwoDice = Annotated[int, Meta(ge=2, le=13)]  # no roll reaches 13


class ToHit(Struct, frozen=True):
    range: dict[str, Adjustment]
    moved: dict[str, Penalty]
    target_hexes: tuple[Positive, ...]
    target_jumped: Penalty
    woods: dict[str, Penalty]
    partial_cover: Penalty
    attacker_prone: Adjustment
    prone_beside: Adjustment
    prone_afar: Adjustment
    immobile: Adjustment
    battle_armor: Adjustment
    airborne: Adjustment
    secondary: Penalty
    secondary_aside: Penalty
    indirect: Penalty
    spotting: Penalty
    aimed_at_the_head: Penalty
    sensors: Penalty
    shoulder: Penalty
    arm_actuator: Penalty


class Physical(Struct, frozen=True):
    to_hit: dict[str, Adjustment]
    rear_kick: Adjustment
    stamping: Adjustment
    actuators: dict[str, Penalty]
    tons_per_point: dict[str, Positive]
    death_from_above_factor: Annotated[int, Meta(ge=1, le=10)]
    recoil_tons: dict[str, Positive]


class Piloting(Struct, frozen=True):
    heavy_damage: Positive
    heavily_damaged: Adjustment
    gyro_hit: Penalty
    gyro_destroyed: Penalty
    lost_leg: Penalty
    hip: Penalty
    leg_actuator: Penalty
    four_legs: Adjustment
    shutting_down: Adjustment
    standing_up: Adjustment
    target: dict[str, Adjustment]  # of a blow that hits
    attacker: dict[str, Adjustment]
    missed_kick: Adjustment
    terrain: dict[str, Adjustment]
    fall_tons: Positive


class HeatSources(Struct, frozen=True):
    moved: dict[str, Heat]
    hex_jumped: Heat
    least_for_a_jump: Heat
    standing_up: Heat
    engine_hit: Heat
    most_from_outside: Heat
    most_shed_in_water: Heat


class HeatScale(Struct, frozen=True, dict=True):
    movement: tuple[HeatLevel, ...]
    fire: tuple[HeatLevel, ...]
    shutdown: tuple[HeatLevel, ...]
    shutdown_rolls: tuple[TwoDice, ...]
    certain_shutdown: HeatLevel
    explosion: tuple[HeatLevel, ...]
    explosion_rolls: tuple[TwoDice, ...]
    wounds: tuple[HeatLevel, ...]

    @cached_property
    def first_shutdown(self) -> int:
        return min(*self.shutdown, self.certain_shutdown)

    @cached_property
    def first_effect(self) -> int:
        return min(*self.movement, *self.fire, *self.explosion, self.first_shutdown)


class Rolls(Struct, frozen=True):
    critical_hits: tuple[TwoDice, ...]
    blows_off: TwoDice
    consciousness: tuple[TwoDice, ...]
    masc: tuple[TwoDice, ...]


class Tables(Struct, frozen=True, eq=False):
    """Compared by identity, so that what is worked out from them can be cached."""

    to_hit: ToHit
    physical: Physical
    piloting: Piloting
    heat: HeatSources
    heat_scale: HeatScale
    rolls: Rolls


def reached(steps: tuple[int, ...], number: int) -> int:
    """How many of them. A group's needn't be in order."""
    return sum(map(number.__ge__, steps))


HOUSE_TABLES = HouseTables(shipped_toml(PACKAGE, "tables.toml"), Tables, PACKAGE, fixed=("still", "none"))
tables_with = HOUSE_TABLES.amended
TABLES = tables_with(())  # the book's; a battle's own are `Unit.tables`
