"""Putting the forces, and any prisoners, on the table."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse, zip_longest

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable.tabletop.bases import overlaps, touched
from wartable.tabletop.companion import why_not_placed
from wartable.tabletop.shapes import Base, Inches, Point
from wartable.tabletop.zones import Zone
from wartable_games.operators.rules import scenarios, tape
from wartable_games.operators.rules.checks import why_no_model, why_not_now
from wartable_games.operators.rules.state import Mission, Model, Phase

RULE = "operators.deployment"
SPACINGS = (2.0, 0.5)  # between centres in a line: the second is for a crowded zone


def undeployed(state: Mission, seat: str) -> list[Model]:
    return [each for each in state.figures.values() if each.status == "reserve" and each.seat == seat]


def zones_for(state: Mission, model: Model) -> list[Zone]:
    if model.name in state.prisoners and state.holding_area:
        return [state.holding_area]
    return scenarios.zones(state, model.seat)


def _why_reserved(state: Mission, base: Base) -> Refusal | None:
    if state.taker and scenarios.capture_point(state.field, state.numbers).overlaps(base):
        return Refusal("The capture point is for the Hostage Taker and the hostage alone.", "operators.ransom")
    return None


def why_not_there(state: Mission, model: Model, base: Base) -> Refusal | None:
    if refusal := _why_reserved(state, base):
        return refusal
    if not any(zone.holds(base) for zone in zones_for(state, model)):
        where = "the holding area" if model.name in state.prisoners else "your deployment zone"
        return Refusal(f"{model.name} has to be wholly inside {where}.", scenarios.SETUP_RULES[state.scenario])
    return tape.why_no_room(state, model.name, base)


def objective(state: Mission) -> Point:
    """What both forces line up towards."""
    if state.holding_area:
        return state.holding_area.centre[0], state.holding_area.bottom
    taker = state.models.get(state.taker)
    return taker.base.centre if taker and taker.base else (state.field.width / 2, state.field.height / 2)


def free_spots(state: Mission, model: Model) -> Iterator[Base]:
    """Nearest to the objective first, in each of the side's zones by turns. None is on a prisoner."""
    size, facing, zones = model.profile.base_inches, objective(state), tuple(zones_for(state, model))
    markers = [prisoner.base for prisoner in state.prisoners.values() if prisoner.base]
    is_prisoner = model.name in state.prisoners
    taken = set(markers if is_prisoner else state.rosters[model.seat].bases)
    for spacing in (size,) if is_prisoner else SPACINGS:
        for base in filterfalse(taken.__contains__, _spots(zones, size, facing, spacing)):
            on_a_prisoner = markers and any(overlaps(base, marker) for marker in touched(base, markers))
            if not (on_a_prisoner or _why_reserved(state, base) or tape.why_no_room(state, model.name, base)):
                yield base


@lru_cache(maxsize=64)
def _spots(zones: tuple[Zone, ...], size: float, facing: Point, spacing: float) -> list[Base]:
    """All are wholly inside a zone."""
    by_turns = zip_longest(*(zone.spots(size, facing, spacing) for zone in zones))
    return [Base(x, y, 0, size) for spots in by_turns for x, y in filter(None, spots)]


def _set_down(state: Mission, model: Model, base: Base | None) -> None:
    state.deploy(model, base)
    if base and model.name in state.models:
        state.engage(model, tape.enemies_touching(state, model, base))


class Deploy(Order[Mission]):
    model: str
    x: Inches | None = None
    y: Inches | None = None

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := (
            why_not_now(state, seat, Phase.DEPLOYMENT)
            or why_no_model(state.figures, self.model)
            or why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y)
        ):
            return refusal
        model = state.figures[self.model]
        if model.seat != seat or model.status != "reserve":
            return Refusal(f"{model.name} isn't one of yours that has yet to deploy.", RULE)
        return None if self.x is None or self.y is None else why_not_there(state, model, model.base_at(self.x, self.y))

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        model = state.figures[self.model]
        _set_down(state, model, None if self.x is None or self.y is None else model.base_at(self.x, self.y))
        table.say("{seat} deploys {model}.", seat=seat, model=model.name)

    def describe(self, state: Mission) -> str:
        return f"Deploy {self.model}" + ("" if self.x is None else f" at {self.x:.1f}, {self.y:.1f}")


class DeployTheRest(Order[Mission]):
    """In a line, facing the objective. A model for which there is no room is lost."""

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        return why_not_now(state, seat, Phase.DEPLOYMENT)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        placed = []
        for model in undeployed(state, seat):
            base = next(free_spots(state, model), None) if state.on_screen else None
            if not base and model.name in state.prisoners and state.holding_area:
                base = model.base_at(*state.holding_area.centre)
            if state.on_screen and not base:
                state.destroy(model)
                table.say("{model} finds no room, and is lost.", model=model.name)
            else:
                _set_down(state, model, base)
                placed.append(model.name)
        if placed:
            table.say("{seat} deploys {models}.", seat=seat, models=listed(placed))

    def describe(self, state: Mission) -> str:
        return "Deploy the rest for me" if state.on_screen else "My models are in place"
