"""Taking nodes, and the units and pilots that change hands with them."""

from wartable.engine.campaigns import change_hands
from wartable.engine.table import Table
from wartable_games.nachtfalke.rules.state import Campaign, Prisoner
from wartable_games.nachtfalke.rules.units import Unit


def tell_apart(state: Campaign, unit: Unit) -> None:
    """If its owner has another unit of its name, it takes the next free number."""
    taken = {other.name.casefold() for other in state.units_of(unit.owner) if other is not unit}
    while unit.name.casefold() in taken:
        unit.number += 1


def tell_all_apart(state: Campaign) -> None:
    """The first of each name keeps it."""
    seen = set()
    for unit in state.units.values():
        if (name := unit.name, unit.owner) in seen:
            tell_apart(state, unit)
            name = unit.name
        seen.add((name, unit.owner))


def take_node(state: Campaign, table: Table, node: str, seat: str) -> None:
    previous, state.nodes[node].owner = state.nodes[node].owner, seat
    template = "{seat} takes {node} from {previous}." if previous else "{seat} takes {node}."
    table.say(template, seat=seat, node=node, previous=previous)
    for unit in state.units_at(node):
        if not unit.can_fight:
            salvage(state, table, unit, seat)


def take_unopposed_nodes(state: Campaign, table: Table) -> None:
    entered = {unit.node for unit in state.units.values() if unit.owner != state.nodes[unit.node].owner}
    for node in [node for node in state.garrisons() if node in entered]:
        owner, present = state.nodes[node].owner, state.fighters_at(node)
        takers = [
            unit.owner for unit in present if not unit.fell_back and (owner is None or state.enemies(unit.owner, owner))
        ]
        unopposed = (seat for seat in takers if not any(state.enemies(seat, unit.owner) for unit in present))
        if taker := next(unopposed, None):
            take_node(state, table, node, taker)


def salvage(state: Campaign, table: Table, unit: Unit, seat: str) -> None:
    """The unit passes to `seat`. A pilot who is still with it makes their way home."""
    if state.mixed_allies(unit.owner, seat):  # it could be sold, and no WP pass between them
        unseat(state, unit)
    elif unit.owner != seat:
        table.say("{seat} salvages {owner}'s {unit}.", seat=seat, owner=unit.owner, unit=unit.name)
        unseat(state, unit)
        state.players[unit.owner].units_lost += 1
        unit.number = 1
        change_hands(unit, seat, state.units_of(seat))
        unit.came_from = None


def unseat(state: Campaign, unit: Unit) -> None:
    if unit.pilot:
        state.players[unit.owner].spares.append(unit.pilot)
        unit.pilot = None


def dismount(state: Campaign, unit: Unit) -> None:
    """The pilot leaves by their player's choice, and stays at the node for the rest of the turn."""
    if unit.pilot:
        unit.pilot.dismounted_at = unit.node
    unseat(state, unit)


def take_prisoner(state: Campaign, table: Table, unit: Unit, captor: str) -> None:
    if pilot := unit.pilot:
        state.prisoners[pilot.id] = Prisoner(pilot, unit.owner, captor)
        pilot.career.captures += 1
        unit.pilot = None
        table.say("{captor} captures {owner}'s pilot {pilot}.", captor=captor, owner=unit.owner, pilot=pilot.name)
