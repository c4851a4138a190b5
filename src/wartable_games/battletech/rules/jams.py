"""Ultra and rotary cannon that jam, and a turn spent on clearing them."""

from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.battletech.rules import condition, turn
from wartable_games.battletech.rules.shots import Loaded
from wartable_games.battletech.rules.state import Battle, Unit

APPLIED = frozenset({"rotary", "ultra"})

RULE = "battletech.rapid_fire"
JAMS_ON = {2: 2, 3: 2, 4: 3, 5: 3, 6: 4}  # by rounds fired: this to-hit roll or less
UNJAMMING = 3  # on top of Gunnery


def jams(loaded: Loaded, roll: int) -> bool:
    return roll <= JAMS_ON.get(loaded.shot.rounds, 0)


def clearable(unit: Unit) -> list[int]:
    """An Ultra cannon stays jammed for the battle."""
    weapons, broken = unit.design.weapons, unit.fighting_sheet.broken
    return [mount for mount in unit.jammed if "rotary" in weapons[mount].traits and mount not in broken]


class Unjam(Order[Battle]):
    """Try to clear every jammed rotary cannon, in place of firing."""

    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "weapons"):
            return refusal
        unit = state.units[self.unit]
        if not clearable(unit):
            return Refusal(f"{unit.name} has no jammed rotary cannon; an Ultra cannon can't be cleared.", RULE)
        if unit.turn.fired or unit.turn.moved in ("ran", "jumped") or state.point_blank or not condition.can_act(unit):
            return Refusal("Clearing a jam takes a turn in which the unit doesn't run, jump or fire.", RULE)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        mounts, needed = clearable(unit), unit.pilot.gunnery + UNJAMMING
        names = [unit.design.weapons[mount].name for mount in mounts]
        rolls = table.roll_all(TWO_D6, seat, [f"to clear the {name}: {needed} or more" for name in names])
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
        unit.phase.acted = True

    def describe(self, state: Battle) -> str:
        return f"Clear {self.unit}'s jammed cannon"
