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
COURSES_KEPT = 64  # a move is measured when it is chosen, when it is checked and when it is made
DETOUR = 2.5  # times a model's MP: a way this long is still measured, so that a refusal can quote it


class Course(Struct, frozen=True, gc=False):
    way: paths.Walk
    touches: list[Base]  # at its end


def within(base: Base | None, inches: float, models: Iterable[Model]) -> list[Model]:
    return [model for model in models if base and model.base and bases.distance(base, model.base) <= inches]


def beside(state: Mission, base: Base) -> list[Model]:
    """The models on the table that touch a base, or overlap it."""
    x, y, reach, found = base.x, base.y, base.size / 2 + TOUCH, []
    for model in state.models.values():
        other = model.base
        if other and hypot(other.x - x, other.y - y) < reach + other.size / 2 and model.status == "active":
            found.append(model)
    return found


def enemies_touching(state: Mission, model: Model, base: Base) -> list[str]:
    return [each.name for each in beside(state, base) if each.seat != model.seat and each.name != state.hostage]


def enemies_by_distance(state: Mission, model: Model, base: Base) -> list[Model]:
    """From the nearest, centre to centre."""
    x, y, seat, found = base.x, base.y, model.seat, []
    for other in state.models.values():
        if other.seat != seat and other.status == "active" and (there := other.base) and other.name != state.hostage:
            found.append((hypot(there.x - x, there.y - y), other))
    found.sort(key=itemgetter(0))
    return [other for _, other in found]


def nearest_enemy(state: Mission, model: Model, base: Base) -> Model | None:
    x, y, seat, nearest, least = base.x, base.y, model.seat, None, inf
    for other in state.models.values():
        if other.seat != seat and other.status == "active" and (there := other.base):
            inches = hypot(there.x - x, there.y - y)
            if inches < least and other.name != state.hostage:
                nearest, least = other, inches
    return nearest


def leaders_of(state: Mission, model: Model) -> list[Model]:
    """The other models that lead its squad, wherever they are."""
    leaders = []
    for other in state.models.values():
        if other.profile.leader and other.seat == model.seat and other.status == "active":
            same_squad = other.profile.squad.casefold() == model.profile.squad.casefold()
            if same_squad and other is not model and other.name != state.hostage:
                leaders.append(other)
    return leaders


def leaders_in_reach(state: Mission, model: Model) -> list[Model]:
    return within(model.base, state.numbers.leader_reach, leaders_of(state, model))


def has_cover(field: Field, eye: Point, target: Base) -> bool:
    return terrain.touching(field, target, "woods") or sight.hidden_share(field, eye, target) >= COVER - SLACK


def why_not_on_open_ground(field: Field, name: str, base: Base) -> Refusal | None:
    if not terrain.on_table(field, base):
        return Refusal(f"That would put {name} over the table's edge.", MOVEMENT)
    return None if terrain.is_clear(field, base) else Refusal(f"That would put {name} in blocking terrain.", MOVEMENT)


def why_no_room(state: Mission, name: str, base: Base, leaving: str = "") -> Refusal | None:
    """To set a model down. `leaving` is another that moves with it. Prisoners are markers, and in nobody's way."""
    for other in () if name in state.prisoners else beside(state, base):
        if other.name not in (name, leaving) and other.base and bases.overlaps(base, other.base):
            return Refusal(f"That would put {name} on top of {other.name}.", MOVEMENT)
    return why_not_on_open_ground(state.field, name, base)


def _others(state: Mission, model: Model) -> tuple[tuple[Base, ...], tuple[Base, ...]]:
    """The bases of the rest of its side, and those of the enemy, but for a hostage that it drags."""
    seat, friends, enemies = model.seat, [], []
    for other in state.models.values():
        if other.status == "active" and other.base:
            if other.seat != seat:
                enemies.append(other.base)
            elif other is not model:
                friends.append(other.base)
    if model.name == state.taker:
        enemies = [base for base in enemies if base is not state.models[state.hostage].base]
    return tuple(friends), tuple(enemies)


def walk(state: Mission, model: Model, to: Point, limit: float = inf) -> paths.Walk | None:
    """The shortest way, through friends but round terrain and enemies."""
    assert model.base
    enemies = () if model.name in state.prisoners else _others(state, model)[1]
    return paths.walk(state.field, model.base, to, 0, enemies, limit)


def course(state: Mission, model: Model, to: Point) -> Course | None:
    """Of a move, if there is room at its end and a way that isn't far too long."""
    friends, enemies = _others(state, model)
    return _course(terrain.layout(state.field), model.base, to, state.mp_if_moving(model), friends, enemies)


@lru_cache(maxsize=COURSES_KEPT)
def _course(
    laid: terrain.Layout, base: Base, to: Point, mp: float, friends: tuple[Base, ...], enemies: tuple[Base, ...]
) -> Course | None:
    end = Base(*to, 0, base.size)
    touches = bases.touched(end, friends + enemies)
    for other in touches:
        if bases.overlaps(end, other):
            return None
    way = paths.walk(laid.field, base, to, 0, enemies, mp) or paths.walk(laid.field, base, to, 0, enemies, DETOUR * mp)
    return Course(way, touches) if way else None
