"""Repairs and reloads."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import (
    why_besieged,
    why_cant_pay,
    why_no_room,
    why_not_allocating,
    why_not_own,
)
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import AmmoTons, Damage, Kind, in_tons
from wartable_games.nachtfalke.rules.treasury import book

RULE = "nachtfalke.repairs"


def why_no_workshop(state: Campaign, seat: str) -> Refusal | None:
    if state.has_a_base(seat) or state.holds(seat, NodeType.LARGE_CITY) or state.holds(seat, NodeType.MINE):
        return None
    return Refusal("To repair or reload you must hold a base, a large city or a mine.", "nachtfalke.ruling.22")


class Repair(Order[Campaign]):
    unit: str

    def cost(self, state: Campaign) -> int:
        unit = state.units[self.unit]
        return costs.repair_cost(state.tables, unit.tons, unit.damage, mine=state.holds(unit.owner, NodeType.MINE))

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat) or why_not_own(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        if unit.kind is not Kind.MECH:
            return Refusal(f"{unit.name} is no 'Mech, and only 'Mechs can be repaired.", RULE)
        if unit.damage is Damage.NONE:
            return Refusal(f"{unit.name} has no damage.", RULE)
        return (
            why_no_workshop(state, seat)
            or why_besieged(state, seat, unit.node, "repair a unit")
            or (why_no_room(state, seat) if unit.wrecked else None)
            or why_cant_pay(state, seat, self.cost(state), RULE)
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        template = "{seat} repairs the {damage} {unit}"
        book(state, table, seat, -self.cost(state), template, unit=unit.name, damage=unit.damage)
        unit.in_workshop |= not unit.can_fight
        unit.scars = state.scars_after_repair(unit)
        unit.damage, unit.unmarked, unit.headless = Damage.NONE, Damage.NONE, False

    def describe(self, state: Campaign) -> str:
        return f"Repair {state.units[self.unit].name} ({self.cost(state)} WP)"


class Reload(Order[Campaign]):
    """Replace tons of spent ammunition: by default, all of it."""

    unit: str
    ballistic: AmmoTons | None = None
    missile: AmmoTons | None = None

    def tons(self, state: Campaign) -> tuple[float, float]:
        unit = state.units[self.unit]
        if self.ballistic is None and self.missile is None:
            return unit.ballistic, unit.missile
        return round(self.ballistic or 0, 6), round(self.missile or 0, 6)

    def cost(self, state: Campaign) -> int:
        industry = state.holds(state.units[self.unit].owner, NodeType.INDUSTRIAL_COMPLEX)
        return costs.reload_cost(state.tables, *self.tons(state), industry)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat) or why_not_own(state, seat, self.unit):
            return refusal
        unit, (ballistic, missile) = state.units[self.unit], self.tons(state)
        if not (ballistic or missile) or ballistic > unit.ballistic or missile > unit.missile:
            spent = f"{in_tons(unit.ballistic)} of ballistic and {in_tons(unit.missile)} of missile ammunition"
            return Refusal(f"{unit.name} has {spent} to replace.", "nachtfalke.reloads")
        return why_no_workshop(state, seat) or why_cant_pay(state, seat, self.cost(state), "nachtfalke.reloads")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit, (ballistic, missile) = state.units[self.unit], self.tons(state)
        template = f"{{seat}} reloads {{unit}} with {in_tons(ballistic)} ballistic and {in_tons(missile)} missiles"
        book(state, table, seat, -self.cost(state), template, unit=unit.name, ballistic=ballistic, missile=missile)
        unit.ballistic, unit.missile = round(unit.ballistic - ballistic, 6), round(unit.missile - missile, 6)

    def describe(self, state: Campaign) -> str:
        return f"Reload {state.units[self.unit].name} ({self.cost(state)} WP)"
