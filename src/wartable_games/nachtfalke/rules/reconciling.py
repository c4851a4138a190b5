"""Putting routes, retreats and battles right after a resignation, a new alliance or a correction."""

from collections.abc import Iterable

from wartable.engine.table import Table
from wartable_games.nachtfalke.rules.battle_state import Retreat
from wartable_games.nachtfalke.rules.battles import call_off, close_battle, open_battle
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Phase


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
        if state.players[retreat.captor].resigned:
            _find_a_pursuer(state, retreat)
    state.retreats = [retreat for retreat in state.retreats if retreat.units]
    if state.phase is Phase.COMBAT:
        for node in dict.fromkeys(nodes):
            was_on = node in state.battles
            close_battle(state, node)
            open_battle(state, table, node)
            if was_on and node not in state.battles:
                call_off(state, table, node)


def _find_a_pursuer(state: Campaign, retreat: Retreat) -> None:
    """The captor has resigned. With no other enemy holding the field, the units may stay."""
    leaving = {unit for each in state.retreats for unit in each.units}
    holders = (unit.owner for unit in state.fighters_at(retreat.node) if unit.id not in leaving)
    if enemy := next((seat for seat in holders if state.enemies(retreat.seat, seat)), None):
        retreat.captor = enemy
    else:
        retreat.units = []
