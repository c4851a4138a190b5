"""The shape of tables.toml, and the tables as a group has changed them."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.house_tables import HouseTables
from wartable.engine.reference import shipped_toml

PACKAGE = "wartable_games.mechops.rules"

Adjustment = Annotated[int, Meta(ge=-10, le=10)]
Bonus = Annotated[int, Meta(ge=0, le=5)]
Points = Annotated[int, Meta(ge=0, le=20)]
Step = Annotated[int, Meta(ge=1, le=20)]
HalfZones = Annotated[int, Meta(ge=1, le=12)]
FateRoll = Annotated[int, Meta(ge=0, le=5)]  # no roll comes to 5


class RangeTable(Struct, frozen=True):
    medium: Step
    long: Step
    extreme: Step


class MoveTable(Struct, frozen=True):
    medium_from: Points
    fast_from: Points
    half_zones: dict[str, HalfZones]
    jump_rounds: Step


class ManeuverTable(Struct, frozen=True):
    defending: Adjustment
    jump: Adjustment
    flanked: Adjustment
    flanks_from: Points
    both_from: Points


class BlockTable(Struct, frozen=True):
    rounds: Step


class AttackTable(Struct, frozen=True):
    outmaneuvered: Adjustment
    flanked: Adjustment
    jumped: Adjustment
    always_hits: FateRoll
    critical: FateRoll


class DamageTable(Struct, frozen=True):
    physical: dict[str, Points]
    extreme_less: Points
    flanked: Points
    margin: Step
    per_margin: Bonus
    melee_weapon: Points
    death_from_above: Points


class PilotingTable(Struct, frozen=True):
    cost: Step
    target: Points
    per_damage: Bonus


class TakenOutTable(Struct, frozen=True):
    engine: FateRoll
    gyro: FateRoll
    wounded: FateRoll
    killed: FateRoll


class TagTable(Struct, frozen=True):
    roll: Bonus
    block: Bonus
    damage: Bonus


class AbilityTable(Struct, frozen=True):
    acrobat_succeeds: Annotated[int, Meta(ge=1, le=6)]
    acrobat_half_zones: HalfZones
    brawler: dict[str, Adjustment]
    cool_hand: Bonus
    dodge: Adjustment
    maneuvering_ace: Adjustment
    marksman: Adjustment
    melee_specialist_to_hit: Adjustment
    melee_specialist_damage: Points
    sharpshooter: dict[str, Adjustment]
    speed_demon_half_zones: HalfZones
    weapon_specialist_to_hit: Adjustment
    weapon_specialist_damage: Points


class Tables(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Compared by identity, so that what is worked out from them can be cached."""

    actions: Annotated[int, Meta(ge=1, le=6)]
    quiet_rounds: Annotated[int, Meta(ge=1, le=100)]
    range: RangeTable
    move: MoveTable
    maneuver: ManeuverTable
    block: BlockTable
    attack: AttackTable
    damage: DamageTable
    piloting: PilotingTable
    taken_out: TakenOutTable
    tag: TagTable
    abilities: AbilityTable


BANDS = (
    ("range.medium", "range.long", "range.extreme"),
    ("move.medium_from", "move.fast_from"),
    ("maneuver.flanks_from", "maneuver.both_from"),
    ("taken_out.engine", "taken_out.gyro", "taken_out.wounded", "taken_out.killed"),
)

HOUSE_TABLES = HouseTables(shipped_toml(PACKAGE, "tables.toml"), Tables, PACKAGE, ascending=BANDS)
tables_with = HOUSE_TABLES.amended
TABLES = tables_with(())  # the usual ones; a fight's own are `Fight.tables`
