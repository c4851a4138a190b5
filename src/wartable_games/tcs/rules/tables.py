"""The shape of the tables, and the tables as a group has changed them."""

from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from wartable.engine.figures import cells
from wartable.engine.house_tables import HouseTables
from wartable.engine.parsing import plain
from wartable.engine.reference import shipped_toml
from wartable_games.tcs.rules.maneuvers import Mode, Scale
from wartable_games.tcs.rules.profiles import PACKAGE, Band, BaseMM, Critical, Criticals, Profile, Size, shipped
from wartable_games.tcs.rules.squads import Squad, keyed, unkeyed, usual_squads

Change = Annotated[int, Meta(ge=-10, le=10)]
Few = Annotated[int, Meta(ge=0, le=10)]
LeastRoll = Annotated[int, Meta(ge=1, le=7)]  # of a d6, so 7 is never
Distance = Annotated[float, Meta(ge=0, le=24)]


class TurnLimit(Struct, frozen=True):
    ground: Annotated[int, Meta(ge=1, le=100)]
    space: Annotated[int, Meta(ge=0, le=100)]


class Flying(Struct, frozen=True):
    arc: Annotated[int, Meta(ge=10, le=360)]
    red_stress: Few
    green_relief: Few
    speed_in_place_of_red: Annotated[int, Meta(ge=1, le=10)]
    knocked_down_from: LeastRoll


class Ground(Struct, frozen=True):
    bonus_beyond: Distance
    woods_cost: Annotated[float, Meta(ge=0, le=6)]
    cover_from_one_in: Annotated[float, Meta(ge=1, le=20)]
    deep_woods: Annotated[float, Meta(ge=0.5, le=100)]


class Accuracy(Struct, frozen=True):
    woods: Change
    hunkered: Change
    suppressed: Change
    blade: Change
    focus: Few


class Agility(Struct, frozen=True):
    cover: Change
    woods: Change
    hunkered: Change
    half_strength: Change
    turret: Change
    focus: Few
    evade: Few


class Actions(Struct, frozen=True):
    suppress_range: Band
    suppress_stresses_from: LeastRoll
    charge_range: Band
    squad_lock_range: Band


class Damage(Struct, frozen=True, cache_hash=True):
    against_infantry: Annotated[int, Meta(ge=1, le=4)]
    half_strength_loses: Few
    plastoid_from_damage: Annotated[int, Meta(ge=1, le=10)]
    plastoid_saves_from: LeastRoll
    plastoid_stops: Few
    grenades_harm_from: LeastRoll


class Morale(Struct, frozen=True):
    flee: Annotated[float, Meta(ge=0.5, le=24)]
    per_stress: Few
    leaderless: Few


class Broken(Struct, frozen=True):
    stays_down_up_to: Annotated[int, Meta(ge=0, le=6)]
    per_stress: Few
    leaderless: Few


class Shock(Struct, frozen=True):
    """A row of the Morale chart."""

    words: str
    breaks: bool = False
    flees: bool = False
    skips_action: bool = False
    stress: Few = 0
    evade: Few = 0
    morale: Change = 0
    accuracy: Change = 0
    agility: Change = 0


class Tables(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Compared by identity, so that what is worked out from them can be cached."""

    deployment_depth: Annotated[float, Meta(ge=2, le=60)]
    turn_limit: TurnLimit
    base_mm: dict[Size, BaseMM]
    scales: dict[Mode, Scale]
    flying: Flying
    ground: Ground
    accuracy: Accuracy
    agility: Agility
    actions: Actions
    damage: Damage
    morale: Morale
    broken: Broken
    chart: dict[int, Shock]
    squads: dict[str, Squad]
    criticals: dict[int, Critical]


def _shipped_tables() -> dict[str, Any]:
    criticals = {str(face): plain(row) for face, row in enumerate(shipped().criticals, 1)}
    return shipped_toml(PACKAGE, "tables.toml") | {"squads": usual_squads(), "criticals": criticals}


HOUSE_TABLES = HouseTables(_shipped_tables(), Tables, PACKAGE)
tables_with = HOUSE_TABLES.amended
TABLES = tables_with(())  # the usual ones; a battle's own are `Battle.tables`


def _with_changes(data: dict[str, Any], own: object, usual: object) -> dict[str, Any]:
    """A setup may have figures of its own in `data`. Only those that the group has changed in the tables give way."""
    before, after = ({path: row[key] for path, row, key in cells(plain(each))} for each in (usual, own))
    for path, row, key in cells(data):
        if before.get(path) != after.get(path):
            row[key] = after[path]
    return data


@lru_cache
def fielded(profile: Profile, tables: Tables) -> Profile:
    """With the group's width for its base, and its figures for the author's squad of that name."""
    data = plain(profile)
    for key, squad in tables.squads.items():
        if squad.name == profile.name and squad != TABLES.squads[key]:
            data = unkeyed(_with_changes(keyed(data), squad, TABLES.squads[key]))
    if not profile.base_mm and tables.base_mm[profile.size] != TABLES.base_mm[profile.size]:
        data["base_mm"] = tables.base_mm[profile.size]
    amended = convert(data, Profile)
    return profile if amended == profile else amended


@lru_cache
def criticals_with(criticals: Criticals, tables: Tables) -> Criticals:
    rows = zip(criticals, tables.criticals.values(), TABLES.criticals.values(), strict=True)
    return tuple(convert(_with_changes(plain(row), own, usual), Critical) for row, own, usual in rows)
