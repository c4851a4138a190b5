"""Falling back from a battle."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules.control import salvage, take_prisoner
from wartable_games.nachtfalke.rules.movement import arrive, why_no_passage
from wartable_games.nachtfalke.rules.state import Battle, Campaign, Retreat, Unit

RULE = "nachtfalke.ruling.18"


def order_retreat(state: Campaign, battle: Battle, seat: str, units: list[str], captor: str) -> None:
    if units:
        state.retreats.append(Retreat(seat, battle.node, units, seat not in battle.sides[0].seats, captor))


def refuges(state: Campaign, unit: Unit, attacked: bool) -> list[str]:
    """Where a unit may fall back to."""
    seat = unit.owner
    safe = [
        node
        for node in state.nodes[unit.node].routes
        if not state.hostile(node, seat) and not why_no_passage(state, seat, node)
    ]
    if not attacked or unit.came_from is None:
        return safe
    if unit.came_from in safe:
        return [unit.came_from]
    return [node for node in safe if state.nodes[node].owner or state.fighters_at(node)]


def cut_off(state: Campaign, battle: Battle, seat: str) -> list[Unit]:
    """The player's units that would be captured if they had to fall back now."""
    units = state.fighters_of(battle, battle.side_of(seat))
    attacked = seat not in battle.sides[0].seats
    return [unit for unit in units if unit.owner == seat and not refuges(state, unit, attacked)]


def fall_back(state: Campaign, table: Table, retreat: Retreat, units: list[Unit], to: str) -> None:
    for unit in units:
        arrive(state, unit, to)
        unit.fell_back = True
        retreat.units.remove(unit.id)
    template = "{seat} falls back from {node} to {to} with {units}."
    table.say(template, seat=retreat.seat, node=retreat.node, to=to, units=listed(unit.name for unit in units))


def play_on(state: Campaign, table: Table) -> None:
    """Carry out every retreat that leaves no choice. One retreat can close the way for another."""
    while any(_force(state, table, retreat) for retreat in state.retreats):
        pass
    state.retreats = [retreat for retreat in state.retreats if retreat.units]


def _force(state: Campaign, table: Table, retreat: Retreat) -> bool:
    ways = {unit: refuges(state, state.units[unit], retreat.attacked) for unit in retreat.units}
    for nodes in ways.values():
        if len(nodes) == 1:
            fall_back(state, table, retreat, [state.units[u] for u in ways if ways[u] == nodes], nodes[0])
            return True
    for unit_id, nodes in ways.items():
        if not nodes:
            unit = state.units[unit_id]
            table.say("{seat}'s {unit} has nowhere to fall back to.", seat=retreat.seat, unit=unit.name)
            take_prisoner(state, table, unit, retreat.captor)
            salvage(state, table, unit, retreat.captor)
            retreat.units.remove(unit_id)
            return True
    return False


class FallBack(Order[Campaign]):
    """Send survivors from `node` to `to`: those named, or all that may go there."""

    node: str
    to: str
    units: list[str] = []

    def _retreat(self, state: Campaign, seat: str) -> Retreat | None:
        return next((each for each in state.retreats if (each.seat, each.node) == (seat, self.node)), None)

    def _able(self, state: Campaign, retreat: Retreat) -> list[Unit]:
        named = [state.units[unit] for unit in retreat.units if unit in self.units or not self.units]
        return [unit for unit in named if self.to in refuges(state, unit, retreat.attacked)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        retreat = self._retreat(state, seat)
        if not retreat or not set(self.units) <= set(retreat.units):
            return Refusal(f"You have no such units to pull back from {self.node[:80]}.", RULE)
        if len(self._able(state, retreat)) < max(len(set(self.units)), 1):
            ways = {n: None for unit in retreat.units for n in refuges(state, state.units[unit], retreat.attacked)}
            return Refusal(f"They can't fall back to {self.to[:80]}, only to {listed(ways, 'or')}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        retreat = self._retreat(state, seat)
        assert retreat
        fall_back(state, table, retreat, self._able(state, retreat), self.to)

    def describe(self, state: Campaign) -> str:
        return f"Fall back from {self.node} to {self.to}"
