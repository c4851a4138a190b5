"""Aircraft: secret dials, altitude, maneuvers and collisions."""

from wartable.engine.dice import D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.tabletop import bases, terrain
from wartable.tabletop.shapes import Base
from wartable_games.tcs.rules import damage
from wartable_games.tcs.rules.activation import begin_action_step
from wartable_games.tcs.rules.checks import why_no_unit, why_not_acting, why_not_in, why_not_next
from wartable_games.tcs.rules.maneuvers import Maneuver, Shape, Side, Speed
from wartable_games.tcs.rules.profiles import Colour
from wartable_games.tcs.rules.state import Altitude, Battle, Phase, Unit

RULE = "tcs.maneuvers"


def aircraft(state: Battle, seat: str) -> list[Unit]:
    return [unit for unit in state.active if unit.is_aerial and unit.seat == seat]


def unplanned(state: Battle, seat: str) -> Unit | None:
    """The first of its aircraft whose dial isn't set."""
    dials = state.sealed[seat].dials
    for unit in state.units.values():
        if unit.seat == seat and unit.status == "active" and unit.profile.kind == "aerial" and unit.name not in dials:
            return unit
    return None


def next_to_plan(state: Battle, seat: str) -> Unit:
    unit = unplanned(state, seat)
    assert unit
    return unit


class SetDial(Order[Battle]):
    """It can be changed until the last dial of all is set."""

    unit: str
    shape: Shape
    speed: Speed
    side: Side | None = None

    @property
    def maneuver(self) -> Maneuver:
        return Maneuver(self.shape, self.speed, self.side)

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.PLANNING) or why_no_unit(state, self.unit):
            return refusal
        unit = state.units[self.unit]
        if unit.seat != seat or unit.status != "active" or not unit.is_aerial:
            return Refusal(f"{unit.name} is not an aircraft of yours that is in the fight.", RULE)
        if not (colour := unit.profile.maneuvers.get(self.maneuver)):
            return Refusal(f"{unit.name}'s dial has no {self.maneuver}.", RULE)
        if colour == "red" and unit.stress:
            return Refusal(f"{unit.name} is stressed, and can't fly a red maneuver.", "tcs.ruling.20")
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        maneuver = state.sealed[seat].dials[self.unit] = self.maneuver
        table.whisper([seat], "You set {unit} to a {maneuver}.", unit=self.unit, maneuver=maneuver)
        if seat in state.planning and not unplanned(state, seat):
            state.planning.remove(seat)
            table.say("{seat} has set every dial.", seat=seat)

    def describe(self, state: Battle) -> str:
        return f"Set {self.unit} to a {self.maneuver}"


def dial(unit: Unit, maneuver: Maneuver) -> SetDial:
    return SetDial(unit.name, maneuver.shape, maneuver.speed, maneuver.side)


def stress_after(state: Battle, ship: Unit, colour: Colour) -> int:
    if colour == "red":
        return ship.stress + state.tables.flying.red_stress
    return max(ship.stress - state.tables.flying.green_relief, 0) if ship.stress and colour == "green" else ship.stress


def in_place_of_red(state: Battle) -> Maneuver:
    return Maneuver(Shape.STRAIGHT, state.tables.flying.speed_in_place_of_red)


def in_the_way(state: Battle, unit: Unit, altitude: Altitude) -> list[Unit]:
    return [other for other in state.aloft(altitude) if other is not unit]


def landing(state: Battle, unit: Unit, maneuver: Maneuver, altitude: Altitude) -> tuple[Base, Unit | None]:
    """Where a ship on screen would end, and the one that it would collide with."""
    start = unit.base
    assert start
    end, ships = maneuver.end(start, state.scale), state.aloft(altitude)
    for struck in ships:
        if struck is not unit and struck.base and bases.overlaps(end, struck.base):
            break
    else:
        return end, None
    others = [(other, other.base) for other in ships if other.base and other is not unit]
    stop = bases.back_up(lambda share: maneuver.along(start, state.scale, share), [base for _, base in others]) or start
    return stop, next((other for other, base in others if bases.touches(stop, base)), struck)


class Fly(Order[Battle]):
    """Reveal a dial and fly it, after any change of altitude."""

    unit: str
    altitude: Altitude | None = None

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if self.altitude and state.mode == "space":
            return Refusal("There is no altitude in space.", "tcs.altitude")
        return why_not_next(state, seat, self.unit, Phase.AERIAL)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        if self.altitude and self.altitude != unit.altitude:
            unit.altitude = self.altitude
            table.say("{unit} goes to {altitude} altitude.", unit=unit.name, altitude=unit.altitude)
        maneuver = state.sealed[seat].dials.pop(unit.name)
        colour = unit.profile.maneuvers.get(maneuver, "white")
        if colour == "red" and unit.stress:
            table.say("{unit} is stressed, and can't fly its red {maneuver}.", unit=unit.name, maneuver=maneuver)
            maneuver, colour = in_place_of_red(state), "white"
        state.revealed[unit.name] = maneuver
        table.reveal(seat)
        if table.keeps_log:
            template = "{unit} flies a {colour} {maneuver}: {inches:g} inches."
            table.say(template, unit=unit.name, colour=colour, maneuver=maneuver, inches=maneuver.inches(state.scale))
        unit.stress = stress_after(state, unit, colour)
        state.acting, state.step = unit.name, "flying"
        if unit.base:
            unit.base, struck = landing(state, unit, maneuver, unit.altitude)
            _arrive(state, table, unit, struck, off_table=not terrain.on_table(state.field, unit.base))

    def describe(self, state: Battle) -> str:
        return f"Fly {self.unit}" + (f", going {self.altitude}" if self.altitude else "")


class Flown(Order[Battle]):
    """Beside real miniatures: how the maneuver ended."""

    collided: str | None = None
    off_table: bool = False

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_acting(state, seat, "flying"):
            return refusal
        unit = state.units[state.acting or ""]
        if self.collided is None or self.collided in (other.name for other in in_the_way(state, unit, unit.altitude)):
            return None
        return Refusal(f"{unit.name} can collide only with another aircraft at its own altitude.", "tcs.ruling.7")

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        _arrive(state, table, state.units[state.acting or ""], state.units.get(self.collided or ""), self.off_table)

    def describe(self, state: Battle) -> str:
        if self.off_table:
            return "It left the table"
        return f"It ran into {self.collided}" if self.collided else "It flew clear"


def _arrive(state: Battle, table: Table, unit: Unit, struck: Unit | None, off_table: bool) -> None:
    for other in state.units.values():
        if other.touching:
            other.touching = [name for name in other.touching if unit.name not in (name, other.name)]
    if off_table:
        damage.destroy(state, table, unit, "leaves the table, and is destroyed")
        state.finish(unit)
    elif struck:
        _collide(state, table, unit, struck)
        state.finish(unit)
    else:
        begin_action_step(state, table, unit)


def _collide(state: Battle, table: Table, unit: Unit, struck: Unit) -> None:
    table.say(
        "{unit} runs into {struck}: it backs up, and loses its action and any reversal.",
        unit=unit.name,
        struck=struck.name,
    )
    unit.touching.append(struck.name)
    struck.touching.append(unit.name)
    if state.mode == "ground":
        for ship in (unit, struck):
            _roll_for_collision(state, table, ship)


def _roll_for_collision(state: Battle, table: Table, ship: Unit) -> None:
    rolled = table.roll(D6, ship.seat, f"{ship.name}'s collision")
    if rolled < state.tables.flying.knocked_down_from:
        table.say("{ship} rolls {rolled}: no harm.", ship=ship.name, rolled=rolled)
    elif ship.altitude == "low":
        table.say("{ship} rolls {rolled}: a critical.", ship=ship.name, rolled=rolled)
        damage.suffer_critical(state, table, ship)
    else:
        table.say("{ship} rolls {rolled}: it drops to low altitude.", ship=ship.name, rolled=rolled)
        ship.altitude = "low"
