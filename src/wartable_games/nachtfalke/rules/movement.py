"""Movement: one unit, one node at a time."""

from collections.abc import Iterator

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import why_cant_pay, why_no_node, why_not_in, why_not_own
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Kind, Phase
from wartable_games.nachtfalke.rules.treasury import book
from wartable_games.nachtfalke.rules.units import Unit

RULE = "nachtfalke.movement"


def why_not_moving(state: Campaign, seat: str) -> Refusal | None:
    if refusal := why_not_in(state, Phase.MOVEMENT):
        return refusal
    if seat not in state.pending:
        return Refusal("You have passed, and are done moving for this turn.", "nachtfalke.ruling.11")
    return None


def why_not_to_move(state: Campaign, seat: str) -> Refusal | None:
    if refusal := why_not_moving(state, seat):
        return refusal
    if state.planning:
        return Refusal(f"Routes are still being queued, by {listed(state.planning)}.", "nachtfalke.ruling.15")
    if seat != state.pending[0]:
        return Refusal(f"It is {state.pending[0]}'s move. You can queue a route meanwhile.", RULE)
    return None


def why_cant_march(state: Campaign, unit: Unit, limit: int | None = None) -> Refusal | None:
    """`limit` replaces the unit's own for a squad that rides."""
    if not unit.can_fight:
        trouble = "has lost its head" if unit.headless else "is destroyed" if unit.wrecked else "has no pilot"
        return Refusal(f"{unit.name} {trouble}, and can't move.", "nachtfalke.ruling.20")
    if unit.in_workshop:
        return Refusal(f"{unit.name} is in the workshop until next turn.", "nachtfalke.umpire.workshop")
    if unit.halted:
        return Refusal(f"{unit.name} met the enemy at {unit.node}, and stops there.", "nachtfalke.ruling.11")
    if unit.moves >= (limit or state.move_limit(unit)):
        return Refusal(f"{unit.name} has made its {counted(unit.moves, 'move')} this turn.", RULE)
    return None


def why_cant_carry(state: Campaign, mech: Unit, squad: Unit) -> Refusal | None:
    if not mech.omni:
        return Refusal(f"{mech.name} is not an OmniMech.", "nachtfalke.ruling.12")
    if squad.kind is not Kind.BATTLE_ARMOR or not squad.rides:
        return Refusal(f"{squad.name} is not battle armor that is able to ride.", "nachtfalke.ruling.12")
    if squad.node != mech.node:
        return Refusal(f"{squad.name} is at {squad.node}, not with {mech.name}.", "nachtfalke.ruling.12")
    return why_cant_march(state, squad, state.move_limit(mech))


def why_cant_set_out(state: Campaign, seat: str, unit: str, rider: str | None) -> Refusal | None:
    if refusal := why_not_own(state, seat, unit) or why_cant_march(state, state.units[unit]):
        return refusal
    if rider is None:
        return None
    return why_not_own(state, seat, rider) or why_cant_carry(state, state.units[unit], state.units[rider])


def why_no_route(state: Campaign, start: str, end: str) -> Refusal | None:
    if end in state.nodes[start].routes:
        return None
    return why_no_node(state, end) or Refusal(f"No route leads from {start} to {end}.", RULE)


def why_no_passage(state: Campaign, seat: str, node: str) -> Refusal | None:
    owner = state.nodes[node].owner
    if owner and state.allied(seat, owner) and seat not in state.players[owner].passage:
        return Refusal(f"{owner} hasn't given you permission to enter {node}.", "nachtfalke.ruling.13")
    return None


def party(state: Campaign, unit: str, rider: str | None) -> list[Unit]:
    return [state.units[unit]] if rider is None else [state.units[unit], state.units[rider]]


def entry_cost(state: Campaign, units: list[Unit], node: str) -> int:
    entered, wp = state.nodes[node].place.type, 0
    for unit in units:
        wp += costs.move_costs(state.tables, unit.kind, unit.tons)[entered]
    return wp


def arrive(state: Campaign, unit: Unit, node: str) -> None:
    state.clock += 1
    unit.came_from, unit.node, unit.arrived = unit.node, node, state.clock


class Move(Order[Campaign]):
    unit: str
    to: str
    rider: str | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return (
            why_not_to_move(state, seat)
            or why_cant_set_out(state, seat, self.unit, self.rider)
            or why_no_route(state, state.units[self.unit].node, self.to)
            or why_no_passage(state, seat, self.to)
            or why_cant_pay(state, seat, entry_cost(state, party(state, self.unit, self.rider), self.to), RULE)
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        """A move by hand takes the place of any route that was queued for the unit."""
        plans = state.sealed[seat]
        if plans.routes:
            plans.routes = plans.routes_without(self.unit, self.rider)
        self.march(state, seat, table)

    def march(self, state: Campaign, seat: str, table: Table) -> None:
        units, halted = party(state, self.unit, self.rider), state.hostile(self.to, seat)
        template = "{seat} moves {units} from {start} to {end}" + (", and stops there" if halted else "")
        names = " with ".join([unit.name for unit in units]) if table.keeps_log else ""
        wp = entry_cost(state, units, self.to)
        book(state, table, seat, -wp, template, units=names, start=units[0].node, end=self.to)
        for unit in units:
            arrive(state, unit, self.to)
            unit.moves += 1
            unit.halted = halted
        state.sealed[seat].blocked = ""
        state.pending.append(state.pending.pop(0))

    def describe(self, state: Campaign) -> str:
        units = party(state, self.unit, self.rider)
        return f"Move {' with '.join(u.name for u in units)} to {self.to} ({entry_cost(state, units, self.to)} WP)"


class Pass(Order[Campaign]):
    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_to_move(state, seat)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        plans = state.sealed[seat]
        plans.routes, plans.finishing, plans.blocked = [], False, ""
        state.pending.remove(seat)
        table.say("{seat} passes.", seat=seat)

    def describe(self, state: Campaign) -> str:
        return "Pass: no more moves this turn"


def may_march(state: Campaign, unit: Unit) -> bool:
    """`why_cant_march`, without the words."""
    return (
        not (unit.halted or unit.in_workshop)
        and unit.can_fight
        and (not unit.moves or unit.moves < state.move_limit(unit))
    )


def _ways_out(state: Campaign, seat: str) -> Iterator[Move]:
    """Each step by a unit alone that the player can afford."""
    treasury, nodes, tables = state.players[seat].treasury, state.nodes, state.tables
    for unit in state.units.values():
        if unit.owner == seat and may_march(state, unit):
            fares = costs.move_costs(tables, unit.kind, unit.tons)
            for node in nodes[unit.node].routes:
                if fares[nodes[node].place.type] <= treasury:
                    yield Move(unit.id, node)


def can_move(state: Campaign, seat: str) -> bool:
    """Has the player whose move it is any legal one?"""
    return any(not why_no_passage(state, seat, move.to) for move in _ways_out(state, seat))


def possible_moves(state: Campaign, seat: str) -> list[Move]:
    moves, units = list(_ways_out(state, seat)), state.units
    if squads := [unit for unit in units.values() if unit.rides and unit.owner == seat]:
        for move in [move for move in moves if units[move.unit].omni]:
            moves += [Move(move.unit, move.to, squad.id) for squad in squads if squad.node == units[move.unit].node]
    return moves
