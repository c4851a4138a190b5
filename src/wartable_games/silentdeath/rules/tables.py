"""The shape of tables.toml, and the tables as a group has changed them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.house_tables import HouseTables
from wartable.engine.reference import shipped_toml

Whole = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Price = Annotated[float, Meta(ge=0)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=1, le=10)]
Sides = Annotated[int, Meta(ge=2, le=20)]
Turn = Annotated[int, Meta(ge=1, le=30)]
Critical = Literal["drive", "engines", "armour", "weapon", "stores", "crew"]


class BattleTables(Struct, frozen=True):
    initiative_die: list[Sides]
    ships_a_round: Positive
    long_turns: Turn
    short_turns: Turn
    may_leave_from: dict[str, Turn]


class Points(Struct, frozen=True):
    more_casualties: Whole
    twice_the_casualties: Whole
    wiped_out: Whole
    early_session: Whole
    operation: dict[str, Whole]


class Repairs(Struct, frozen=True):
    points_per_box: Whole
    donor_boxes_per_box: Positive
    boxes_per_damage_control: Whole


class Reloads(Struct, frozen=True, eq=False):
    marks_per_point: Positive
    per_pack: dict[str, Whole]
    per_cluster: dict[int, Whole]
    per_round: dict[str, Price]


class FightTables(Struct, frozen=True, eq=False):
    columns: Annotated[int, Meta(ge=12, le=60)]
    rows: Annotated[int, Meta(ge=24, le=90)]
    turn_cost: list[Whole]
    close_evasion: list[int]
    evasion: list[int]
    gunnery_die: list[Sides]
    gunnery_damage: list[int]
    short_range: Whole
    from_behind: Whole
    slow: Whole
    slow_up_to: Whole
    adrift: Whole
    long_range: Whole
    decoy: Whole
    pds: Whole
    torpedo_turns: Positive
    criticals: list[Critical]
    drive_lost: Whole
    eject_from: Whole


class Tables(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Compared by identity, so that what is worked out from them can be cached."""

    starting_points: Positive
    best_starting_skill: Level
    one_limited_in: Positive
    two_ships_from: Whole
    crew_sequence: list[Level]
    improvement: Whole
    percent: dict[str, Percent]
    full_house_percent: dict[str, Percent]
    battle: BattleTables
    points: Points
    repairs: Repairs
    reloads: Reloads
    fight: FightTables


PACKAGE = "wartable_games.silentdeath.rules"
HOUSE_TABLES = HouseTables(
    shipped_toml(PACKAGE, "tables.toml"),
    Tables,
    PACKAGE,
    ascending=[("battle.may_leave_from.offensive", "battle.long_turns")],
)
tables_with = HOUSE_TABLES.amended
TABLES = tables_with(())  # the author's; a campaign's own are `Campaign.tables`
