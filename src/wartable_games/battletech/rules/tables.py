"""The shape of tables.toml, and the tables as a group has changed them."""

from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.house_tables import RULE, Changes, HouseTables
from wartable.engine.parsing import parse
from wartable.engine.reference import shipped_toml
from wartable_games.battletech.rules.terms import PACKAGE
from wartable_games.battletech.rules.units.equipment import Item
from wartable_games.battletech.rules.units.weapon_figures import WeaponFigures, items_under, shipped_figures

Adjustment = Annotated[int, Meta(ge=-12, le=12)]
Penalty = Annotated[int, Meta(ge=0, le=12)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Heat = Annotated[int, Meta(ge=0, le=50)]
HeatLevel = Annotated[int, Meta(ge=1, le=50)]
TwoDice = Annotated[int, Meta(ge=2, le=13)]  # no roll reaches 13
Extra = Annotated[int, Meta(ge=0, le=10)]


class Movement(Struct, frozen=True):
    terrain: dict[str, Extra]
    shallow_water: Extra
    deep_water: Extra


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
    leg_attack: tuple[Adjustment, ...]
    swarm: tuple[Adjustment, ...]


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
    skid_hexes: tuple[Positive, ...]
    skid_modifiers: tuple[Adjustment, ...]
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
    jams: dict[int, Annotated[int, Meta(ge=1, le=12)]]


class Motive(Struct, frozen=True):
    side: dict[str, Adjustment]
    motion: dict[str, Adjustment]
    effects: dict[str, Annotated[int, Meta(ge=2, le=40)]]


class Abilities(Struct, frozen=True):
    acrobat: Extra
    acrobat_fails: Annotated[int, Meta(ge=2, le=7)]  # no roll reaches 7
    brawler: dict[str, Adjustment]
    cool_hand: Heat
    dodge: Penalty
    marksman: Adjustment
    melee_specialist: Adjustment
    melee_specialist_damage: Extra
    sharpshooter: dict[str, Adjustment]
    speed_demon: Extra
    tactical_genius: int  # as free as the campaign's, which a linked fight takes
    toughness: Adjustment
    weapon_specialist: Adjustment


class Tables(Struct, frozen=True, eq=False):
    """Compared by identity, so that what is worked out from them can be cached."""

    movement: Movement
    to_hit: ToHit
    physical: Physical
    piloting: Piloting
    heat: HeatSources
    heat_scale: HeatScale
    rolls: Rolls
    motive: Motive
    abilities: Abilities
    clusters: dict[int, tuple[Annotated[int, Meta(ge=0)], ...]]
    weapons: dict[str, WeaponFigures] = {}  # from equipment.toml, for `items_with`

    def __post_init__(self) -> None:
        for size, hits in self.clusters.items():
            if max(hits) > size:
                raise ValueError(f"a salvo of {size} can't make {max(hits)} hits")


def reached(steps: tuple[int, ...], number: int) -> int:
    """How many of them. A group's needn't be in order."""
    return sum(map(number.__ge__, steps))


_SHIPPED = shipped_toml(PACKAGE, "tables.toml")
TABLES = parse(_SHIPPED, Tables, "The tables", RULE, from_text=True)  # the book's; a battle's own are `Unit.tables`
HOUSE_TABLES = HouseTables(
    _SHIPPED,
    Tables,
    PACKAGE,
    fixed=("still", "none"),
    ascending=[
        [f"weapons.*.{band}_range" for band in TABLES.to_hit.range],
        [f"piloting.skid_hexes.{place}" for place in range(len(TABLES.piloting.skid_hexes))],
        [f"motive.effects.{effect}" for effect in TABLES.motive.effects],
    ],
    more=lambda: {"weapons": shipped_figures()},
)
tables_with = HOUSE_TABLES.amended


@lru_cache(maxsize=16)
def items_with(changes: Changes) -> dict[str, Item]:
    return items_under(tables_with(changes).weapons)
