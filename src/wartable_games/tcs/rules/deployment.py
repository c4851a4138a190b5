"""Putting the forces on the table."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable.tabletop.bases import corners, overlaps
from wartable.tabletop.companion import why_not_placed
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Inches
from wartable.tabletop.zones import Zone
from wartable_games.tcs.rules import tape
from wartable_games.tcs.rules.checks import why_not_in, why_not_next
from wartable_games.tcs.rules.state import Altitude, Battle, Phase, Unit

RULE = "tcs.ruling.20"

Heading = Annotated[float, Meta(ge=-3600, le=3600)]


def depth(state: Battle) -> float:
    """The two zones never overlap."""
    return min(state.tables.deployment_depth, state.field.height / 2)


def zone(state: Battle, seat: str) -> Zone:
    """The first seat has the near edge."""
    near = 0 if seat == state.seats[0] else state.field.height - depth(state)
    return Zone(0, near, state.field.width, near + depth(state))


def base_for(unit: Unit, x: float, y: float, heading: float) -> Base:
    return Base(x, y, heading % 360, unit.profile.base_inches, square=unit.is_aerial)


def free_spots(state: Battle, unit: Unit) -> Iterator[Base]:
    """Along the front of the zone, from the middle outward; then along its back.

    Aircraft may be over ground units, but such spots come last.
    """
    taken = [other.base for other in state.active if other.base and other is not unit]
    stacked = []
    for base in _legal_spots(state, unit):
        if any(overlaps(base, each) for each in taken):
            stacked.append(base)
        else:
            yield base
    yield from stacked


def _legal_spots(state: Battle, unit: Unit) -> Iterator[Base]:
    own = zone(state, unit.seat)
    near, far, width = own.bottom, own.top, own.right
    half, first = unit.profile.base_inches / 2 + 0.01, unit.seat == state.seats[0]
    if unit.profile.base_inches + 0.01 > far - near:
        return
    for spacing in (4, 0.5):
        for y in (far - half, near + half) if first else (near + half, far - half):
            for step in range(int(width / spacing)):
                x = width / 2 + spacing * ((step + 1) // 2) * (-1) ** step
                base = base_for(unit, x, round(y, 3), 0 if first else 180)
                if not tape.why_no_room(state, unit, base):
                    yield base


def why_too_crowded(state: Battle) -> Refusal | None:
    """Would a force fit in its zone?"""
    trial = replace(state, units={name: replace(unit) for name, unit in state.units.items()})
    for unit in trial.units.values() if state.on_screen else ():
        if unit.status == "reserve":
            unit.base = next(free_spots(trial, unit), None)
            unit.status = "active"
            if not unit.base:
                within = in_inches(depth(state))
                return Refusal(f"{unit.seat}'s edge of the table has no room for {unit.name} within {within}.", RULE)
    return None


def why_not_equipped(unit: Unit, special: str | None) -> Refusal | None:
    choices = [unit.special] if unit.special else unit.profile.specials
    if special in choices or (special is None and (unit.special or not choices)):
        return None
    return Refusal(f"{unit} {unit:takes} {listed(choices, 'or') or 'no special weapon'}.", "tcs.rebels")


class Deploy(Order[Battle]):
    unit: str
    x: Inches | None = None
    y: Inches | None = None
    heading: Heading | None = None  # by default, toward the enemy
    altitude: Altitude = "high"
    special: str | None = None

    def base(self, state: Battle) -> Base | None:
        unit = state.units[self.unit]
        heading = 180 * state.seats.index(unit.seat) if self.heading is None else self.heading
        return None if self.x is None or self.y is None else base_for(unit, self.x, self.y, heading)

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := (
            why_not_next(state, seat, self.unit, Phase.DEPLOYMENT)
            or why_not_placed(state.on_screen, tape.RULE, self.x, self.y)
        ):
            return refusal
        unit = state.units[self.unit]
        if self.altitude == "low" and (state.mode == "space" or not unit.is_aerial):
            return Refusal("Only aircraft over the ground have an altitude.", "tcs.altitude")
        if base := self.base(state):
            ys = [y for _, y in corners(base)] if base.square else [base.y - base.size / 2, base.y + base.size / 2]
            reach = max(ys) if seat == state.seats[0] else state.field.height - min(ys)
            if reach > depth(state) + SLACK:
                return Refusal(
                    f"{unit.name} would reach {in_inches(reach)} from your edge; the zone ends at {depth(state):g}.",
                    RULE,
                )
            if refusal := tape.why_no_room(state, replace(unit, altitude=self.altitude), base):
                return refusal
        return why_not_equipped(unit, self.special)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.status, unit.base, unit.altitude = "active", self.base(state), self.altitude
        unit.special = unit.special or self.special
        height = f", at {unit.altitude} altitude" if unit.is_aerial and state.mode == "ground" else ""
        how = f", with the {unit.special}" if unit.special else height
        table.say("{seat} deploys {unit}{how}.", seat=seat, unit=unit, how=how)
        state.finish(unit)

    def describe(self, state: Battle) -> str:
        where = "" if self.x is None else f" at {self.x:g}, {self.y:g}"
        how = ", low" * (self.altitude == "low") + f", with the {self.special}" * bool(self.special)
        return f"Deploy {self.unit}{where}{how}"


def ready_deployment(state: Battle, unit: Unit) -> Deploy | None:
    special = None if unit.special else next(iter(unit.profile.specials), None)
    if not state.on_screen:
        return Deploy(unit.name, special=special)
    spot = next(free_spots(state, unit), None)
    return Deploy(unit.name, spot.x, spot.y, special=special) if spot else None


class DeployTheRest(Order[Battle]):
    """In a line, aircraft high, and squads with their first special weapon. A unit without room stays out."""

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.DEPLOYMENT):
            return refusal
        return why_not_next(state, seat, state.eligible[0].name, Phase.DEPLOYMENT)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        for unit in state.eligible:
            if order := ready_deployment(state, unit):
                order.carry_out(state, seat, table)
            else:
                table.say("{unit} {unit:finds} no room, and {unit:is} lost.", unit=unit)
                state.destroy(unit)
                unit.status = "removed"
                state.finish(unit)

    def describe(self, state: Battle) -> str:
        return "Deploy the rest for me"
