"""What a tape measure would tell. It spans the gap between two bases, and the limit itself counts as within."""

from collections.abc import Iterable
from functools import lru_cache
from math import hypot, inf
from operator import itemgetter

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.tabletop import bases, paths, sight, terrain
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Field, Point
from wartable_games.operators.rules.state import Mission, Model

COMPANION = "operators.companion"
MOVEMENT = "operators.movement"
COVER = 1 / 3  # of a base, hidden
TOUCH = bases.CONTACT + SLACK
KEPT = 4  # an order is measured when it is chosen, checked and made. Keeping many more is slower.


class Course(Struct, frozen=True, gc=False):
    way: paths.Walk
    touches: list[Base]  # at its end


def within(base: Base | None, inches: float, models: Iterable[Model]) -> list[Model]:
    return [model for model in models if base and model.base and bases.distance(base, model.base) <= inches]


def beside(base: Base, models: Iterable[Model]) -> list[Model]:
    """Those on the table that touch a base, or overlap it."""
    x, y, reach, found = base.x, base.y, base.size / 2 + TOUCH, []
    for model in models:
        other = model.base
        if other and hypot(other.x - x, other.y - y) < reach + other.size / 2 and model.status == "active":
            found.append(model)
    return found


def enemies_touching(state: Mission, model: Model, base: Base) -> list[str]:
    return [enemy.name for enemy in beside(base, state.enemies_of(model).fighters)]


def enemies_by_distance(state: Mission, model: Model, base: Base) -> list[Model]:
    """From the nearest, centre to centre."""
    x, y, found = base.x, base.y, []
    for enemy in state.enemies_of(model).fighters:
        if there := enemy.base:
            found.append((hypot(there.x - x, there.y - y), enemy))
    found.sort(key=itemgetter(0))
    return [enemy for _, enemy in found]


def nearest_enemy(state: Mission, model: Model, base: Base) -> Model | None:
    x, y, nearest, least = base.x, base.y, None, inf
    for enemy in state.enemies_of(model).fighters:
        if (there := enemy.base) and (inches := hypot(there.x - x, there.y - y)) < least:
            nearest, least = enemy, inches
    return nearest


def leaders_of(state: Mission, model: Model) -> list[Model]:
    """The other models that lead its squad, wherever they are."""
    squad = model.profile.squad.casefold()
    return [
        other
        for other in state.fighters(model.seat)
        if other.profile.leader and other.profile.squad.casefold() == squad and other is not model
    ]


def leaders_in_reach(state: Mission, model: Model) -> list[Model]:
    return within(model.base, state.numbers.leader_reach, leaders_of(state, model))


@lru_cache(maxsize=KEPT)
def can_see(laid: terrain.Layout, base: Base, target: Base) -> bool:
    return sight.can_see(laid.field, base.centre, target)


def has_cover(field: Field, eye: Point, target: Base) -> bool:
    return terrain.touching(field, target, "woods") or sight.hidden_share(field, eye, target) >= COVER - SLACK


def why_not_on_open_ground(field: Field, name: str, base: Base) -> Refusal | None:
    if not terrain.on_table(field, base):
        return Refusal(f"That would put {name} over the table's edge.", MOVEMENT)
    return None if terrain.is_clear(field, base) else Refusal(f"That would put {name} in blocking terrain.", MOVEMENT)


def why_no_room(state: Mission, name: str, base: Base, leaving: str = "") -> Refusal | None:
    """To set a model down. `leaving` is another that moves with it. Prisoners are markers, and in nobody's way."""
    for other in () if name in state.prisoners else beside(base, state.models.values()):
        if other.name not in (name, leaving) and other.base and bases.overlaps(base, other.base):
            return Refusal(f"That would put {name} on top of {other.name}.", MOVEMENT)
    return why_not_on_open_ground(state.field, name, base)


def walk(state: Mission, model: Model, to: Point, limit: float = inf) -> paths.Walk | None:
    """The shortest way, through friends but round terrain and enemies."""
    assert model.base
    enemies = () if model.name in state.prisoners else state.obstacles_to(model)
    return paths.walk(state.field, model.base, to, 0, enemies, limit)


def course(state: Mission, model: Model, to: Point, limit: float) -> Course | None:
    """Of a move, if there is room at its end. A way that is over the limit may not be found."""
    return _course(state.layout, model.base, to, limit, state.rosters[model.seat].bases, state.obstacles_to(model))


@lru_cache(maxsize=KEPT)
def _course(
    laid: terrain.Layout, base: Base, to: Point, limit: float, friends: tuple[Base, ...], enemies: tuple[Base, ...]
) -> Course | None:
    end = Base(to[0], to[1], 0, base.size)
    touches = bases.touched(end, friends + enemies)
    for other in touches:
        if other != base and bases.overlaps(end, other):
            return None
    way = paths.measure_walk(laid, base, to, 0, enemies, limit)
    return Course(way, touches) if way else None
