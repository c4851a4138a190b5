"""Putting routes, retreats and battles right after a resignation or a correction has changed the forces."""

from collections.abc import Iterable

from wartable.engine.table import Table
from wartable.rulesets.nachtfalke.battles import close_battle, open_battle
from wartable.rulesets.nachtfalke.state import Campaign
from wartable.rulesets.nachtfalke.terms import Phase


def take_stock(state: Campaign, table: Table, nodes: Iterable[str]) -> None:
    """Drop plans for units that are gone, and set up the battles at `nodes` anew."""
    for seat, plans in state.sealed.items():
        own = {None, *(unit.id for unit in state.units_of(seat))}
        kept = [route for route in plans.routes if {route.unit, route.rider} <= own]
        if kept != plans.routes:
            plans.routes, plans.blocked = kept, ""
    for retreat in state.retreats:
        present = [unit for unit in state.fighters_at(retreat.node) if unit.owner == retreat.seat]
        retreat.units = [unit.id for unit in present if unit.id in retreat.units]
    state.retreats = [each for each in state.retreats if each.units and not state.players[each.captor].resigned]
    if state.phase is Phase.COMBAT:
        for node in dict.fromkeys(nodes):
            close_battle(state, node)
            open_battle(state, table, node)
