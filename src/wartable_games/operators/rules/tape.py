"""What a tape measure would tell. It spans the gap between two bases, and the limit itself counts as within."""

from collections.abc import Iterable
from math import inf

from wartable.engine.refusals import Refusal
from wartable.tabletop import bases, paths, sight, terrain
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Field, Point
from wartable_games.operators.rules.state import Mission, Model

COMPANION = "operators.companion"
MOVEMENT = "operators.movement"
COVER = 1 / 3  # of a base, hidden


def within(base: Base | None, inches: float, models: Iterable[Model]) -> list[Model]:
    return [model for model in models if base and model.base and bases.distance(base, model.base) <= inches]


def enemies_touching(state: Mission, model: Model, base: Base) -> list[str]:
    enemies = state.fighters(state.opponent(model.seat))
    return [enemy.name for enemy in enemies if enemy.base and bases.touches(base, enemy.base)]


def leaders_of(state: Mission, model: Model) -> list[Model]:
    """The other models that lead its squad, wherever they are."""
    squad = model.profile.squad.casefold()
    leaders = (each for each in state.fighters(model.seat) if each.profile.leader and each is not model)
    return [leader for leader in leaders if leader.profile.squad.casefold() == squad]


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
    for other in () if name in state.prisoners else state.models.values():
        there = other.status == "active" and other.name not in (name, leaving)
        if there and other.base and bases.overlaps(base, other.base):
            return Refusal(f"That would put {name} on top of {other.name}.", MOVEMENT)
    return why_not_on_open_ground(state.field, name, base)


def walk(state: Mission, model: Model, to: Point, limit: float = inf) -> paths.Walk | None:
    """The shortest way, through friends but round terrain and enemies."""
    assert model.base
    enemies = [
        other.base
        for other in state.models.values()
        if other.base and other.status == "active" and other.seat != model.seat
        if model.name != state.taker or other.name != state.hostage
    ]
    return paths.walk(state.field, model.base, to, 0, () if model.name in state.prisoners else enemies, limit)
