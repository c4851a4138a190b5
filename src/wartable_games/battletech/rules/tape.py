"""Every measurement that a rule needs. Beside real miniatures the players call them; on screen the board gives them."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier
from wartable.hexes.arcs import arc_at, direction
from wartable.hexes.grid import Hex, neighbours, numbers, spans
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.ground.line_of_sight import (
    PARTIAL_COVER,
    Sight,
    Stance,
    height_of,
    side_at,
    sight,
    terrain_modifiers,
    woods_block,
)
from wartable_games.battletech.rules.ground.line_of_sight import Woods as Woods
from wartable_games.battletech.rules.ground.positions import whereabouts
from wartable_games.battletech.rules.ground.terrain_costs import entry_cost
from wartable_games.battletech.rules.shooting.shots import ByHand
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Kind, Mover, Side
from wartable_games.battletech.rules.units.designs import Build

RULE = "battletech.on_screen"
_RANGE, _UNIT = itemgetter(0), itemgetter(1)
Hexes = Annotated[int, Meta(ge=0, le=200)]

# At a table, a target at the front or rear is taken to lie in the half of that arc to which the torso turns.
AFTER_TWISTS: dict[Side, tuple[Side, Side]] = {
    "front": ("front", "front"),
    "right": ("rear", "front"),
    "rear": ("left", "right"),
    "left": ("front", "rear"),
}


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


BESIDE = Call(hexes=1)


class Sighting(Struct, frozen=True, gc=False):
    hexes: int
    side: Side = "front"
    arc: Side = "front"
    twisted: tuple[Side, Side] = ("front", "front")  # the arc after a twist to the left, and to the right
    terrain: tuple[Modifier, ...] = ()  # to hit: woods, and partial cover
    blocked: bool = False  # there is no line of sight
    partial_cover: bool = False
    in_water: bool = False
    above: int = 0
    straight_ahead: bool = True
    sight: Sight | None = None  # on a board, where `electronics` works out the next two
    through_ecm: bool = False
    spotter_hexes: int | None = None

    @property
    def line(self) -> tuple[Hex, ...]:
        """On a board, with both its ends."""
        return (self.sight.start, *self.sight.line, self.sight.end) if self.sight else ()

    def torso_arc(self, twist: str) -> Side:
        return self.twisted[twist == "right"] if twist in ("left", "right") else self.arc


def why_not_said(battle: Battle, call: Call | None, by_hand: Sequence[ByHand]) -> Refusal | None:
    if not battle.board:
        return None
    if call:
        return Refusal("On screen the referee measures, so leave the call out.", RULE)
    if by_hand and any(modifier.value < 0 for modifier in by_hand):
        return Refusal("On screen, a modifier by hand can only make your own attack harder.", RULE)
    return None


def sighting(battle: Battle, attacker: Unit, target: Unit, call: Call | None = None) -> Sighting:
    if battle.board:
        start, end = attacker.place or whereabouts(battle, attacker), target.place or whereabouts(battle, target)
        one, other = attacker.design.build, target.design.build
        return _measured(attacker.tables, battle.board, start, one, attacker.prone, end, other, target.prone)
    call = call or BESIDE
    covered = call.partial_cover and target.design.kind == "mech" and not target.prone
    return Sighting(
        call.hexes,
        call.side,
        call.arc,
        AFTER_TWISTS[call.arc],
        terrain_modifiers(attacker.tables, call.light_woods, call.heavy_woods, call.target_woods, covered),
        woods_block(call.light_woods, call.heavy_woods),
        covered,
        call.in_water,
        call.above,
        straight_ahead=call.arc == "front",
        through_ecm=call.through_ecm,
        spotter_hexes=call.spotter_hexes,
    )


@lru_cache(maxsize=1024)
def _stance(terrain: Terrain, elevation: int, build: Build, prone: bool) -> Stance:
    return Stance(positions.level_over(terrain, build.mover, elevation), height_of(build.kind, prone=prone))


def line_of_sight(battle: Battle, attacker: Unit, target: Unit) -> Sight:
    """On a board: the hexes between the two, and what is in the way."""
    seen = sighting(battle, attacker, target).sight
    assert seen
    return seen


def measured(board: Board, attacker: Unit, start: Place, target: Unit, end: Place) -> Sighting:
    """As it would be with the two in these places."""
    one, other = attacker.design.build, target.design.build
    return _measured(attacker.tables, board, start, one, attacker.prone, end, other, target.prone)


@lru_cache(maxsize=64)
def _measured(
    tables: Tables,
    board: Board,
    start: Place,
    attacker: Build,
    from_prone: bool,
    end: Place,
    target: Build,
    at_prone: bool,
) -> Sighting:
    here, there, movers = start.hex, end.hex, (attacker.mover, target.mover)
    own = _stance(board.terrain[here], start.elevation, attacker, from_prone)
    theirs = _stance(board.terrain[there], end.elevation, target, at_prone)
    seen = sight(tables, board, here, there, own, theirs)
    side, arc, twisted, ahead = (
        _aspect(seen.bearing, start.facing, end.facing, target.kind) if seen.hexes else _IN_ONE_HEX
    )
    return Sighting(
        seen.hexes,
        side,
        arc,
        twisted,
        seen.terrain,
        seen.blocked,
        seen.partial_cover,
        seen.in_water or ("naval" in movers and _afloat(board, movers, (here, *seen.line, there))),
        theirs.level - end.elevation - own.level,
        ahead and seen.hexes == 1,
        seen,
    )


@cache
def _aspect(bearing: int, facing: int, their_facing: int, kind: Kind) -> tuple[Side, Side, tuple[Side, Side], bool]:
    """The target's side, the attacker's arc before and after a twist, and whether the target is dead ahead."""
    angle, back = (bearing - 60 * facing) % 360, bearing + 180 - 60 * their_facing
    return side_at(back, kind), arc_at(angle), (arc_at(angle + 60), arc_at(angle - 60)), not angle


_IN_ONE_HEX = _aspect(0, 0, 3, "mech")  # two units are face to face


def _afloat(board: Board, movers: Iterable[Mover], line: Iterable[Hex]) -> bool:
    """A boat is in the water too, for its torpedoes and for those of others."""
    return all(mover not in ("hover", "vtol") for mover in movers) and all(board[at].depth for at in line)


def spotted(battle: Battle, direct: Sighting, spotter: Unit, target: Unit) -> Sighting:
    """For indirect fire: with the terrain that the spotter sees. At a table, that is what was called."""
    if not (spotter.place and target.place):
        return direct
    seen = sighting(battle, spotter, target)
    wading = bool(seen.partial_cover and target.depth)
    terrain = tuple(each for each in seen.terrain if wading or each.label != PARTIAL_COVER)
    return replace(direct, terrain=terrain, blocked=seen.blocked, partial_cover=wading)


def looking_back(battle: Battle, attacker: Unit, target: Unit, seen: Sighting) -> Sighting:
    """From the target to its attacker."""
    return sighting(battle, target, attacker, Call(seen.hexes, seen.arc, seen.side))


def is_behind_cover(battle: Battle, attacker: Unit, target: Unit, seen: Sighting) -> bool:
    """On a board: whether the attacker has partial cover from its target."""
    if not (battle.board and seen.sight):
        return False
    start, end = Place(seen.sight.start), Place(seen.sight.end, elevation=elevation(battle, target))
    return measured(battle.board, target, end, attacker, start).partial_cover


def targets_within(battle: Battle, unit: Unit, hexes: int) -> list[Unit]:
    """The nearest is first. At a table, any of them may be."""
    if not battle.board:
        return turn.targets(battle, unit)
    here, near = numbers[(unit.place or whereabouts(battle, unit)).hex], []
    for other in battle.rosters[unit.seat].enemies:
        if other.status == "fighting" and other.place and (away := spans[numbers[other.place.hex] - here]) <= hexes:
            near.append((away, other))
    near.sort(key=_RANGE)
    return list(map(_UNIT, near))


def has_an_enemy_near(battle: Battle, unit: Unit) -> bool:
    """In its hex or beside it. At a table, any may be."""
    if not unit.place:
        return bool(turn.targets(battle, unit))
    near = (unit.place.hex, *neighbours(unit.place.hex))
    for other in battle.rosters[unit.seat].enemies:
        if other.place and other.place.hex in near and other.status == "fighting":
            return True
    return False


def has_run_up(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether its move had the MP left to go on into its target's hex."""
    if not (battle.board and unit.place and target.place):
        return True
    here, there = unit.place.hex, target.place.hex
    if here == there:
        return False
    if unit.turn.moved == "jumped":
        reach, start = unit.turn.hexes + unit.turn.run_up, battle.board[unit.turn.trail[0]] if unit.turn.trail else None
        return bool(unit.turn.run_up and start and battle.board[there].surface - start.floor <= reach)
    mp = entry_cost(unit.tables, battle.board[here], battle.board[there], direction(here, there), unit.design.mover)
    return isinstance(mp, int) and mp <= unit.turn.run_up


def elevation(battle: Battle, unit: Unit) -> int:
    """Above the ground. At a table a VTOL counts as flying one level up, until it is brought down."""
    if unit.place:
        return unit.place.elevation
    return int(unit.design.kind == "vtol" and "immobilized" not in unit.fighting_sheet.systems)
