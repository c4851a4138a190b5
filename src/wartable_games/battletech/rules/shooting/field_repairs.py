"""A vehicle's crew clears a weapon's malfunction, or a jammed turret, in place of firing."""

from collections.abc import Iterator

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.harm import criticals
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.units import condition

RULE = "battletech.vehicle_damage"


def _faults(unit: Unit) -> list[int | None]:
    """The mounts with a malfunction, and None for the turret."""
    sheet = unit.fighting_sheet
    faults: list[int | None] = [mount for mount in sheet.malfunctions if mount not in sheet.broken]
    return faults + [None] * (condition.hits(sheet, "turret_jam") > 0)


class ClearFault(Order[Battle]):
    unit: str
    mount: int | None = None  # by default, the turret

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "weapons"):
            return refusal
        unit = state.units[self.unit]
        if self.mount not in _faults(unit):
            return Refusal(f"{unit.name} has no {'jammed turret' if self.mount is None else 'such malfunction'}.", RULE)
        if unit.turn.fired or unit.stunned or state.point_blank:
            return Refusal("That takes the whole weapon attack phase of a crew that isn't stunned.", RULE)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.phase.acted = True
        if self.mount is None:
            unit.sheet.systems.pop("turret_jam", None)
            unit.turret_freed = True
        else:
            unit.sheet.malfunctions.remove(self.mount)
        table.say("{unit}'s crew clears its {fault}.", unit=unit.name, fault=self._name(unit))

    def _name(self, unit: Unit) -> str:
        return "turret" if self.mount is None else criticals.mount_name(unit.design, self.mount)

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: clear the {self._name(state.units[self.unit])}"


ORDERS = (ClearFault,)


def proposals(battle: Battle, unit: Unit) -> Iterator[ClearFault]:
    if battle.phase == "weapons" and not unit.stunned:
        yield from (ClearFault(unit.name, mount) for mount in _faults(unit))
