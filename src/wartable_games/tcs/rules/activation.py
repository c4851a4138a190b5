"""Ground activation: blocks, the broken check and moving."""

from math import floor

from msgspec.structs import replace

from wartable.engine.dice import D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.tabletop.companion import why_no_call, why_not_placed
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK, rounded
from wartable.tabletop.shapes import Inches
from wartable_games.tcs.rules import tape
from wartable_games.tcs.rules.checks import why_not_acting, why_not_next
from wartable_games.tcs.rules.deployment import Heading
from wartable_games.tcs.rules.rolls import rallies
from wartable_games.tcs.rules.state import Battle, Phase, Unit

RULE = "tcs.movement"


def blocks(first: int, second: int) -> list[tuple[bool, int]]:
    """In order of play: whether a block is the initiative player's, and its size."""
    if not first or not second:
        return [(bool(first), first + second)] if first + second else []
    turns = min(first, second)
    size, over = divmod(first, turns)
    order = []
    for number in range(turns):
        order.append((True, size + (number >= turns - over)))
        order.append((False, second - turns + 1 if number == turns - 1 else 1))
    return order


def begin_action_step(state: Battle, table: Table, unit: Unit) -> None:
    state.acting, state.step = unit.name, "action"
    if unit.stress or unit.skips_action_in == state.turn:
        table.say(
            "{unit} {unit:is} {why}, and {unit:takes} no action.",
            unit=unit,
            why="stressed" if unit.stress else "shaken",
        )
        end_activation(state, table, unit)


def end_activation(state: Battle, table: Table, unit: Unit) -> None:
    if unit.broken and unit.stress:
        unit.stress -= 1
        table.say("{unit} {unit:sheds} a stress token.", unit=unit)
    state.finish(unit)


def half_move(unit: Unit) -> int:
    return floor(unit.allowance / 2)


class Rally(Order[Battle]):
    """A broken unit's activation starts with a roll."""

    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_next(state, seat, self.unit, Phase.GROUND):
            return refusal
        unit = state.units[self.unit]
        return None if unit.broken else Refusal(f"{unit} {unit:isn't} broken.", "tcs.broken")

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        rolled = table.roll(D6, seat, f"{unit}{unit:'s} broken check")
        passed = rallies(state.tables, rolled, unit.stress, unit.is_leaderless())
        template = "The broken {unit} {unit:rolls} {rolled}, with {stress} stress"
        template += ", and no commander" if unit.is_leaderless() else ""
        template += ": {unit:it} may move and act." if passed else ": {unit:it} {unit:stays} down."
        table.say(template, unit=unit, rolled=rolled, stress=unit.stress)
        state.acting, state.step = unit.name, "move"
        if not passed:
            end_activation(state, table, unit)

    def describe(self, state: Battle) -> str:
        return f"Roll for the broken {self.unit}"


def _why_not_to_move(state: Battle, seat: str, name: str) -> Refusal | None:
    if state.acting == name:  # it has rallied
        return why_not_acting(state, seat, "move")
    if refusal := why_not_next(state, seat, name, Phase.GROUND):
        return refusal
    unit = state.units[name]
    return Refusal(f"{unit} {unit:is} broken, and {unit:has} to roll first.", "tcs.broken") if unit.broken else None


class Move(Order[Battle]):
    """Activate a ground unit, and move it to `x`, `y`, or beside real miniatures by `inches`. With neither it stays."""

    unit: str
    x: Inches | None = None
    y: Inches | None = None
    heading: Heading | None = None
    inches: tape.CalledInches | None = None

    def _way(self, state: Battle, unit: Unit, detour: float = 1) -> tuple[float, float] | None:
        """The inches covered, and what they cost. None if there is no way."""
        if unit.base is None or self.x is None or self.y is None or (self.x, self.y) == unit.base.centre:
            return self.inches or 0, self.inches or 0
        walk = tape.walk(state, unit, (self.x, self.y), detour)
        return (walk.inches, walk.cost) if walk else None

    def gets_there(self, state: Battle) -> bool:
        unit = state.units[self.unit]
        way = self._way(state, unit)
        return way is not None and way[1] <= unit.allowance + SLACK

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := _why_not_to_move(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        if refusal := why_no_call(state.on_screen, tape.RULE, self.inches is not None):
            return refusal
        is_placed = self.x is not None or self.y is not None
        if is_placed and (refusal := why_not_placed(state.on_screen, tape.RULE, self.x, self.y)):
            return refusal
        if not (way := self._way(state, unit, tape.DETOUR)):
            return self._why_no_way(state, unit)
        inches, cost = way
        if cost > unit.allowance + SLACK:
            woods = f", {in_inches(cost)} with the woods" if cost > inches + SLACK else ""
            return Refusal(f"That is {in_inches(inches)}{woods}; {unit} {unit:moves} {unit.allowance:g}.", RULE)
        return None

    def _why_no_way(self, state: Battle, unit: Unit) -> Refusal:
        assert unit.base
        return tape.why_no_room(state, unit, replace(unit.base, x=self.x, y=self.y)) or Refusal(
            f"{unit} {unit:has} no way there within {unit:its} {in_inches(unit.allowance)}.", RULE
        )

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        inches, cost = self._way(state, unit) or (0, 0)
        rests = unit.stress and cost <= half_move(unit) + SLACK
        if rests:
            unit.stress, unit.half_move_left = unit.stress - 1, max(0, round(half_move(unit) - cost, 6))
        if unit.base:
            x, y = unit.base.centre if self.x is None or self.y is None else (self.x, self.y)
            heading = unit.base.heading if self.heading is None else self.heading % 360
            unit.base = replace(unit.base, x=x, y=y, heading=heading)
        unit.note_move(rounded(inches))
        if table.keeps_log:
            template = "{unit} {unit:moves} {inches}" if inches else "{unit} {unit:stays} put"
            template += ", and {unit:sheds} a stress token." if rests else "."
            table.say(template, unit=unit, inches=in_inches(inches))
        begin_action_step(state, table, unit)

    def describe(self, state: Battle) -> str:
        if self.x is not None:
            return f"Move {self.unit} to {self.x:g}, {self.y:g}"
        return f"Move {self.unit} up to {in_inches(self.inches)}" if self.inches else f"Keep {self.unit} in place"
