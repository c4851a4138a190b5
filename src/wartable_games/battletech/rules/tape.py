"""Every measurement that a rule needs. Beside real miniatures, the players call them."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.table import Modifier, Table
from wartable_games.battletech.rules.line_of_sight import PARTIAL_COVER, WOODS, WOODS_THAT_BLOCK, Woods, woods_between
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import Side

Hexes = Annotated[int, Meta(ge=0, le=200)]


class Call(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What a player sees on the table, from an attacker to its target."""

    hexes: Hexes
    side: Side = "front"  # of the target
    arc: Side = "front"  # of the attacker, before any twist
    light_woods: Hexes = 0  # between the two
    heavy_woods: Hexes = 0
    target_woods: Woods = "none"
    partial_cover: bool = False
    through_ecm: bool = False  # the line touches a hex within reach of an enemy's ECM
    spotter_hexes: Hexes | None = None  # to the target, from the nearest unit of the attacker's C3 network
    in_water: bool = False  # both units are, with water all the way between
    above: Annotated[int, Meta(ge=-20, le=20)] = 0  # the levels from the attacker's hex up to the target's


class Sighting(Struct, frozen=True, gc=False):
    hexes: int
    side: Side = "front"
    arc: Side = "front"
    terrain: tuple[Modifier, ...] = ()  # to hit: woods, and partial cover
    blocked: bool = False  # there is no line of sight
    partial_cover: bool = False
    through_ecm: bool = False
    spotter_hexes: int | None = None
    in_water: bool = False
    above: int = 0


def sighting(battle: Battle, attacker: Unit, target: Unit, call: Call) -> Sighting:
    between = woods_between(call.light_woods, call.heavy_woods)
    covered = call.partial_cover and target.design.kind == "mech" and not target.prone
    terrain = []
    if between:
        terrain.append(Modifier("woods between", between))
    if call.target_woods != "none":
        terrain.append(Modifier(f"target in {call.target_woods} woods", WOODS[call.target_woods]))
    if covered:
        terrain.append(PARTIAL_COVER)
    blocked = between >= WOODS_THAT_BLOCK
    return Sighting(
        call.hexes,
        call.side,
        call.arc,
        tuple(terrain),
        blocked,
        covered,
        call.through_ecm,
        call.spotter_hexes,
        call.in_water,
        call.above,
    )


def elevation(battle: Battle, unit: Unit) -> int:
    """Above the ground. A VTOL counts as flying one level up, until it is brought down."""
    return int(unit.design.kind == "vtol" and "immobilized" not in unit.fighting_sheet.systems)


def displace(battle: Battle, table: Table, unit: Unit, by: Unit, *, aside: bool = False) -> None:
    """`by` takes its hex. It goes straight back or, getting `aside`, where its player likes."""
    where = "to any hex beside its own" if aside else f"one hex straight away from {by.name}"
    table.say("Move {unit} {where}, and {by} into its place.", unit=unit.name, where=where, by=by.name)


def run_past(battle: Battle, table: Table, unit: Unit, target: Unit) -> None:
    table.say("Move {unit} into the hex to the left or right of {target}.", unit=unit.name, target=target.name)
