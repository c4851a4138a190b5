"""Two forces and a table."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.parsing import Name
from wartable.engine.refusals import Refused, enforce
from wartable.engine.shipped import look_up, unused_name
from wartable.engine.state import Setup, why_not_seats
from wartable.engine.words import counted
from wartable.tabletop.fields import chosen_field
from wartable.tabletop.shapes import Field
from wartable_games.tcs.rules.deployment import why_not_equipped, why_too_crowded
from wartable_games.tcs.rules.maneuvers import Mode
from wartable_games.tcs.rules.options import Options
from wartable_games.tcs.rules.profiles import Criticals, Profile, shipped, why_not_a_profile
from wartable_games.tcs.rules.state import Battle, Dials, Unit
from wartable_games.tcs.rules.tables import HOUSE_TABLES, criticals_with, fielded, tables_with

RULE = "tcs.ruling.20"
MAX_UNITS = 20
USUAL_TABLE = {"space": "Open space", "ground": "Forest outpost"}


class Entrant(Struct, forbid_unknown_fields=True):
    profile: str | Profile
    name: Name | None = None
    special: str | None = None  # or choose it when the squad deploys
    carried: bool = False  # by the first of the force's transports that has room


class Force(Struct, forbid_unknown_fields=True):
    seat: Name
    units: Annotated[list[Entrant], Meta(min_length=1, max_length=MAX_UNITS)]


class BattleSetup(Setup, kw_only=True):
    forces: Annotated[list[Force], Meta(min_length=2, max_length=2)]
    mode: Mode = "ground"
    table: str | Field | None = None
    criticals: Criticals | None = None
    options: Options = Options()
    tables: dict[str, Any] = {}  # the group's own figures


def _table(setup: BattleSetup) -> Field:
    return chosen_field(setup.table or USUAL_TABLE[setup.mode], RULE)


def _profile(entrant: Entrant) -> Profile:
    return look_up(entrant.profile, shipped().profiles, "profile", RULE)


def spelled_out(setup: BattleSetup) -> BattleSetup:
    """The same battle, with the shipped profiles, table and criticals written out."""
    forces = [Force(each.seat, [replace(unit, profile=_profile(unit)) for unit in each.units]) for each in setup.forces]
    return replace(setup, forces=forces, table=_table(setup), criticals=setup.criticals or shipped().criticals)


def set_up(setup: BattleSetup) -> Battle:
    seats = [force.seat for force in setup.forces]
    enforce(why_not_seats(seats))
    changes = HOUSE_TABLES.changes_in(setup.tables)
    state = Battle(
        seats=seats,
        sealed={seat: Dials() for seat in seats},
        options=setup.options,
        mode=setup.mode,
        field=_table(setup),
        criticals=criticals_with(setup.criticals or shipped().criticals, tables_with(changes)),
        units={},
        house_tables=changes,
    )
    for force in setup.forces:
        units = [_muster(state, force.seat, entrant) for entrant in force.units]
        _embark([unit for unit, entrant in zip(units, force.units, strict=True) if entrant.carried], units)
    enforce(why_too_crowded(state))
    return state


def _muster(state: Battle, seat: str, entrant: Entrant) -> Unit:
    profile = _profile(entrant)
    enforce(why_not_a_profile(profile))
    if state.house_tables:
        profile = fielded(profile, state.tables)
        enforce(why_not_a_profile(profile))
    name = unused_name(entrant.name or profile.name, state.units)
    if state.mode == "space" and profile.kind != "aerial":
        raise Refused(f"{name} is a ground unit, and this battle is in space.", RULE)
    alive = [group.count for group in profile.personnel]
    unit = state.units[name] = Unit(name, seat, profile, "reserve", alive, profile.shields, profile.hull)
    if entrant.special is not None:
        enforce(why_not_equipped(unit, entrant.special))
    unit.special = entrant.special
    return unit


def _embark(squads: list[Unit], force: list[Unit]) -> None:
    berths = [unit.name for unit in force for _ in range(unit.profile.carries)]
    if len(squads) > len(berths):
        raise Refused(
            f"{force[0].seat}'s transports hold {counted(len(berths), 'squad')}, not {len(squads)}.", "tcs.ruling.16"
        )
    for squad, carrier in zip(squads, berths, strict=False):
        if not squad.is_infantry:
            raise Refused(f"{squad.name} is no squad, and can't be carried.", "tcs.ruling.16")
        squad.status, squad.carrier = "carried", carrier
