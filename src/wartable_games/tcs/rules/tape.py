"""What a tape measure would tell. On screen the referee measures; beside real miniatures the players call it.

No other rule knows which of the two it is.
"""

from functools import lru_cache
from math import dist, hypot
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.tabletop import bases, paths, plane, sight, terrain
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Field, Point
from wartable_games.tcs.rules.maneuvers import LOCK_BANDS, Scale
from wartable_games.tcs.rules.state import ON_TABLE, Battle, Unit

RULE = "tcs.companion"
DETOUR = 2.5  # times a unit's move
PAIRS_KEPT = 2048  # two units are measured when an attack is looked for, offered, checked and made

CalledInches = Annotated[float, Meta(ge=0, le=1000)]


class Call(Struct, frozen=True, cache_hash=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    """How one unit stands to another."""

    range: Annotated[int, Meta(ge=1, le=LOCK_BANDS)] = 1  # 4 is beyond Range 3, but within a lock's reach
    touching: bool = False
    cover: bool = False
    woods: bool = False  # the target touches them
    own_woods: bool = False


def reach_needed(state: Battle, unit: Unit, target: Unit) -> int:
    """The band between two units: 0 in base contact, or if only the players can tell."""
    return _band_between(unit.base, target.base, state.scale) if unit.base and target.base else 0


@lru_cache(maxsize=PAIRS_KEPT)
def _band_between(base: Base, other: Base, scale: Scale) -> int:
    apart = hypot(base.x - other.x, base.y - other.y)
    at_least = apart - bases.reach(base) - bases.reach(other) - SLACK
    if at_least <= bases.CONTACT and bases.touches(base, other):
        return 0
    if (at_most := scale.band(apart)) == 1 or at_least > scale.ends[at_most - 2]:
        return at_most  # however the bases are turned
    return scale.band(bases.distance(base, other))


def why_out_of_range(state: Battle, unit: Unit, target: Unit, furthest: int, call: Call | None) -> Refusal | None:
    """`furthest` is a band, or 0 for base contact."""
    if unit.base and target.base and _band_between(unit.base, target.base, state.scale) <= furthest:
        return None
    limit = "a lock" if furthest == LOCK_BANDS else f"Range {furthest}"
    if not (unit.base and target.base):
        call = call or Call()
        if call.range <= furthest or call.touching:
            return None
        return Refusal(f"That needs {f'{limit} or less' if furthest else 'base contact'}.", "tcs.ranges")
    inches = bases.distance(unit.base, target.base)
    ends = f"{limit} ends at {state.scale.ends[furthest - 1]:g}" if furthest else "that needs base contact"
    return Refusal(f"{target} {target:is} {in_inches(inches)} away; {ends}.", "tcs.ranges")


def _terrain_counts(state: Battle, unit: Unit, target: Unit) -> bool:
    return target.profile.kind != "aerial" and not (state.options.air_ignores_terrain and unit.is_aerial)


@lru_cache(maxsize=PAIRS_KEPT)
def _hidden_share(laid: terrain.Layout, eye: Point, flies: bool, target: Base) -> float:
    return sight.hidden_share(_in_view(laid, eye) if flies else laid.field, eye, target)


@lru_cache(maxsize=PAIRS_KEPT)
def _is_hidden(laid: terrain.Layout, eye: Point, flies: bool, target: Base, deep_woods: float) -> bool:
    centre = target.x, target.y
    if dist(eye, centre) > deep_woods - 1 and terrain.woods_between(laid.field, eye, centre) >= deep_woods - SLACK:
        return True
    return not sight.can_see(_in_view(laid, eye) if flies else laid.field, eye, target)


def _in_view(laid: terrain.Layout, eye: Point) -> Field:
    """The terrain that can hide something from an aircraft, which sees past whatever it is over."""
    nearby = plane.near(laid.blocking, eye, eye, SLACK)
    below = tuple([shape.points for shape in nearby if plane.gap_to_point(shape, *eye) < SLACK])
    return _without(laid, below) if below else laid.field


@lru_cache
def _without(laid: terrain.Layout, outlines: tuple[tuple[Point, ...], ...]) -> Field:
    gone = [set(points) for points in outlines]
    return replace(laid.field, pieces=tuple(each for each in laid.field.pieces if set(each.points) not in gone))


def in_arc(state: Battle, unit: Unit, target: Unit) -> bool:
    if not (unit.base and target.base):
        return True
    if unit.profile.kind == "infantry":
        return bases.in_front(unit.base, target.base)
    return bases.in_arc(unit.base, target.base, state.arc_of(unit))


def is_hidden(state: Battle, unit: Unit, target: Unit) -> bool:
    if not (unit.base and target.base and _terrain_counts(state, unit, target)):
        return False
    eye, flies = (unit.base.x, unit.base.y), unit.profile.kind == "aerial"
    return _is_hidden(terrain.layout(state.field), eye, flies, target.base, state.tables.ground.deep_woods)


def sees(state: Battle, unit: Unit, target: Unit) -> bool:
    """Arc and line of sight, which players judge for themselves at a real table."""
    return in_arc(state, unit, target) and not is_hidden(state, unit, target)


def why_unseen(state: Battle, unit: Unit, target: Unit) -> Refusal | None:
    if not (unit.base and target.base):
        return None
    if not in_arc(state, unit, target):
        off = bases.degrees_off(unit.base, target.base.centre)
        covers = "what is ahead of its back edge" if unit.is_infantry else f"{state.arc_of(unit) / 2:g} to either side"
        return Refusal(
            f"{target} {target:is} {off:.0f} degrees off {unit.name}'s facing; its arc is {covers}.", "tcs.ruling.2"
        )
    if not is_hidden(state, unit, target):
        return None
    deep_woods = state.tables.ground.deep_woods
    if (woods := terrain.woods_between(state.field, unit.base.centre, target.base.centre)) >= deep_woods - SLACK:
        return Refusal(f"{target} {target:is} behind {in_inches(woods)} of woods; {deep_woods:g} hide it.", "tcs.cover")
    return Refusal(f"All of {target}{target:'s} base is hidden from {unit.name}.", "tcs.cover")


def in_woods(state: Battle, unit: Unit) -> bool:
    return unit.base is not None and terrain.touching(state.field, unit.base, "woods")


def measure(state: Battle, unit: Unit, target: Unit, call: Call | None) -> Call:
    counts = _terrain_counts(state, unit, target)
    if unit.base and target.base:
        needed = reach_needed(state, unit, target)
        hidden = counts and _hidden_share(terrain.layout(state.field), unit.base.centre, unit.is_aerial, target.base)
        return Call(
            range=needed or 1,
            touching=not needed,
            cover=hidden >= 1 / state.tables.ground.cover_from_one_in - SLACK,
            woods=counts and in_woods(state, target),
            own_woods=not unit.is_aerial and in_woods(state, unit),
        )
    call = call or Call()
    return Call(
        1 if call.touching else call.range,
        call.touching,
        call.cover and counts,
        call.woods and counts,
        call.own_woods and not unit.is_aerial,
    )


def has_cover(state: Battle, unit: Unit, call: Call | None) -> bool:
    if unit.base:
        return any(terrain.touching(state.field, unit.base, kind) for kind in ("woods", "blocking"))
    return call is None or call.cover or call.own_woods


def on_the_ground(state: Battle, but: Unit) -> list[Base]:
    units = state.units.values()
    return [u.base for u in units if u.profile.kind != "aerial" and u is not but and u.base and u.status in ON_TABLE]


def why_no_room(state: Battle, unit: Unit, base: Base) -> Refusal | None:
    """To set a unit down."""
    if not terrain.on_table(state.field, base):
        return Refusal(f"That would put {unit.name} over the table's edge.", "tcs.movement")
    if not unit.is_aerial and not terrain.is_clear(state.field, base):
        return Refusal(f"That would put {unit.name} in blocking terrain.", "tcs.movement")
    for other in state.aloft(unit.altitude) if unit.is_aerial else state.on_the_ground:
        if other.name != unit.name and other.base and bases.overlaps(base, other.base):
            return Refusal(f"That would put {unit.name} on top of {other.name}.", "tcs.movement")
    return None


def walk(state: Battle, unit: Unit, to: Point, detour: float = DETOUR) -> paths.Walk | None:
    """The cheapest way. One that is too long is still found, up to a point, so that a refusal can quote it."""
    assert unit.base
    surcharge = 0 if unit.is_infantry or unit.profile.ignores_woods else state.tables.ground.woods_cost / 2
    others, limit = on_the_ground(state, unit), unit.allowance
    way = paths.walk(state.field, unit.base, to, surcharge, others, limit)
    return way if way or detour == 1 else paths.walk(state.field, unit.base, to, surcharge, others, detour * limit)


def push(state: Battle, unit: Unit, other: Unit, inches: float, *, away: bool = False) -> float:
    """Move a unit straight toward another, or away from it, as far as it gets. Returns the inches."""
    if not (unit.base and other.base):
        return inches
    heading = (bases.heading_to(unit.base.centre, other.base.centre) + 180 * away) % 360
    start, end = unit.base, paths.slide(state.field, unit.base, heading, inches, on_the_ground(state, unit))
    unit.base = end if away else replace(end, heading=heading)
    return plane.rounded(dist(start.centre, end.centre))
