"""Hidden units. Where one is stays in the defender's sealed note; the fight lists it in its side's starting zone."""

from msgspec.structs import replace

from wartable.engine.table import Table
from wartable_games.mechops.rules.state import Fight, Unit
from wartable_games.nachtfalke.bridges.state import LinkedCampaign


def _hiding_place(state: LinkedCampaign, node: str, unit: Unit, seat: str) -> str:
    """The zone that the seat's note names, in full or by its compass direction. Any other place is the node itself."""
    link = state.links[node]
    written = state.sealed[seat].hidden.get(node, {}).get(link.units[unit.name], "").casefold().split()
    for zone in link.fight.zones:
        words = zone.casefold().split()
        if written in (words, words[:1]):
            return zone
    return unit.zone


def as_known(state: LinkedCampaign, node: str, seat: str) -> Fight:
    """The fight with the seat's own side's hidden units where they really are. It is for reading only."""
    fight = state.links[node].fight
    if not (seat in state.sealed and state.sealed[seat].hidden):
        return fight
    placed = {
        name: replace(unit, zone=_hiding_place(state, node, unit, seat))
        for name, unit in fight.units.items()
        if unit.hidden and seat in fight.sides[unit.side].seats
    }
    return replace(fight, units=fight.units | placed) if placed else fight


def reveal(state: LinkedCampaign, table: Table, node: str, unit: Unit) -> None:
    if unit.hidden:
        unit.zone, unit.hidden = _hiding_place(state, node, unit, unit.seat), False
        state.links[node].hid_in[unit.name] = unit.zone
        table.reveal(unit.seat)
        table.say("{unit} is revealed in {zone}.", unit=unit.name, zone=unit.zone)


def reveal_those_found(state: LinkedCampaign, table: Table, node: str) -> None:
    link = state.links[node]
    for unit in link.fight.units.values():
        if not unit.hidden:
            continue
        entered = [other.zone for other in link.fight.fighting if link.fight.are_enemies(unit, other)]
        link.searched = list(dict.fromkeys(link.searched + entered))
        table.reveal(unit.seat)  # an empty zone tells something too
        if _hiding_place(state, node, unit, unit.seat) in entered:
            reveal(state, table, node, unit)
