"""Cannon that jam, and a turn spent on clearing them."""

from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.shooting.shots import Loaded
from wartable_games.battletech.rules.state import Battle, Unit

APPLIED = frozenset({"rotary", "ultra"})

RULE = "battletech.rapid_fire"
UNJAMMING = 3  # on top of Gunnery


def jams(unit: Unit, loaded: Loaded, roll: int) -> bool:
    return roll <= unit.tables.rolls.jams.get(loaded.shot.rounds, 0)


def clearable(unit: Unit) -> list[int]:
    """An Ultra cannon stays jammed for the battle."""
    weapons, broken = unit.design.weapons, unit.fighting_sheet.broken
    return [mount for mount in unit.jammed if "rotary" in weapons[mount].traits and mount not in broken]


class Unjam(Order[Battle]):
    """In place of firing: roll for each rotary cannon."""

    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "weapons"):
            return refusal
        unit = state.units[self.unit]
        if not clearable(unit):
            return Refusal(f"{unit.name} has no jam that can be cleared; an Ultra cannon's never can.", RULE)
        if unit.turn.fired or unit.stunned or state.point_blank:
            return Refusal(
                "Clearing a jam takes the place of all the turn's fire, and a crew that isn't stunned.", RULE
            )
        if unit.turn.moved in ("ran", "jumped"):
            return Refusal("A rotary cannon can't be cleared in a turn in which the unit runs or jumps.", RULE)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        _roll_to_clear(table, unit)
        unit.phase.acted = True

    def describe(self, state: Battle) -> str:
        return f"Clear {self.unit}'s jam"


def _roll_to_clear(table: Table, unit: Unit) -> None:
    mounts, needed = clearable(unit), unit.pilot.gunnery + UNJAMMING
    names = [unit.design.weapons[mount].name for mount in mounts]
    rolls = table.roll_all(TWO_D6, unit.seat, [f"to clear the {name}: {needed} or more" for name in names])
    for mount, name, rolled in zip(mounts, names, rolls, strict=True):
        if rolled >= needed:
            unit.jammed.remove(mount)
        table.say(
            "{unit} needs {needed} to clear its {name}, and rolls {rolled}: {outcome}.",
            unit=unit.name,
            needed=needed,
            name=name,
            rolled=rolled,
            outcome="still jammed" if mount in unit.jammed else "cleared",
        )
