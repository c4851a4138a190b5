"""Falling back from a battle."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules.battle_state import Battle, Retreat
from wartable_games.nachtfalke.rules.control import salvage, take_prisoner
from wartable_games.nachtfalke.rules.movement import arrive, entry_cost, why_no_passage
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.treasury import book
from wartable_games.nachtfalke.rules.units import Unit

RULE = "nachtfalke.ruling.18"


def order_retreat(
    state: Campaign, battle: Battle, seat: str, units: list[str], captor: str, pays_fare: bool = False
) -> None:
    if units:
        state.retreats.append(Retreat(seat, battle.node, units, seat not in battle.sides[0].seats, captor, pays_fare))


def _holders(state: Campaign, node: str) -> set[str]:
    """Who controls or occupies a node. Units that fall back this turn don't count, so their order changes nothing."""
    leaving = {unit for retreat in state.retreats for unit in retreat.units}
    staying = [unit.owner for unit in state.fighters_at(node) if not unit.fell_back and unit.id not in leaving]
    return {seat for seat in (state.nodes[node].owner, *staying) if seat}


def refuges(state: Campaign, unit: Unit, attacked: bool) -> list[str]:
    """Where a unit may fall back to."""
    seat = unit.owner
    holders = {node: _holders(state, node) for node in state.nodes[unit.node].routes}
    safe = [
        node
        for node, seats in holders.items()
        if not any(state.enemies(seat, other) for other in seats) and not why_no_passage(state, seat, node)
    ]
    if not attacked or unit.came_from is None:
        return safe
    if unit.came_from in safe:
        return [unit.came_from]
    return [node for node in safe if holders[node]]


def ways_back(state: Campaign, unit: Unit, retreat: Retreat) -> list[str]:
    """What a player who is asked may choose. A saved game may be asking an attacker who has no refuge."""
    return refuges(state, unit, retreat.attacked) or refuges(state, unit, attacked=False)


def cut_off(state: Campaign, battle: Battle, seat: str) -> list[Unit]:
    """The player's units that would be captured if they had to fall back now."""
    units = state.fighters_of(battle, battle.side_of(seat))
    attacked = seat not in battle.sides[0].seats
    return [unit for unit in units if unit.owner == seat and not refuges(state, unit, attacked)]


def withdrawal_fares(state: Campaign, battle: Battle, seat: str) -> tuple[int, int]:
    """The least and the most that the player would pay to withdraw now, by where the units go."""
    units = [unit for unit in state.fighters_of(battle, battle.side_of(seat)) if unit.owner == seat]
    attacked, treasury = seat not in battle.sides[0].seats, state.players[seat].treasury
    fares = [[entry_cost(state, [unit], to) for to in refuges(state, unit, attacked)] or [0] for unit in units]
    return min(sum(map(min, fares)), treasury), min(sum(map(max, fares)), treasury)


def fare(state: Campaign, retreat: Retreat, units: list[Unit], to: str) -> int:
    return min(entry_cost(state, units, to), state.players[retreat.seat].treasury) if retreat.pays_fare else 0


def fall_back(state: Campaign, table: Table, retreat: Retreat, units: list[Unit], to: str) -> None:
    for unit in units:
        arrive(state, unit, to)
        unit.fell_back = True
        retreat.units.remove(unit.id)
    template = "{seat} falls back from {node} to {to} with {units}."
    table.say(template, seat=retreat.seat, node=retreat.node, to=to, units=listed(unit.name for unit in units))
    if wp := fare(state, retreat, units, to):
        book(state, table, retreat.seat, -wp, "{seat} pays the fare for withdrawing to {to}", to=to)


def play_on(state: Campaign, table: Table) -> None:
    """Carry out every retreat that leaves no choice."""
    while any(_force(state, table, retreat) for retreat in state.retreats_due):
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
        return [unit for unit in named if self.to in ways_back(state, unit, retreat)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        retreat = self._retreat(state, seat)
        if not retreat or not set(self.units) <= set(retreat.units):
            return Refusal(f"You have no such units to pull back from {self.node[:80]}.", RULE)
        if not state.retreats_due:
            return Refusal(f"Nobody falls back until every battle is settled: {listed(state.battles)}.", RULE)
        if len(self._able(state, retreat)) < max(len(set(self.units)), 1):
            ways = {n: None for unit in retreat.units for n in ways_back(state, state.units[unit], retreat)}
            return Refusal(f"They can't fall back to {self.to[:80]}, only to {listed(ways, 'or')}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        retreat = self._retreat(state, seat)
        assert retreat
        fall_back(state, table, retreat, self._able(state, retreat), self.to)

    def describe(self, state: Campaign) -> str:
        return f"Fall back from {self.node} to {self.to}"

    def cost(self, state: Campaign, retreat: Retreat) -> int:
        return fare(state, retreat, self._able(state, retreat), self.to)
