"""The organiser types in a campaign that began on paper."""

from wartable.web import position_entry
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.corrections import why_incomplete, why_unready
from wartable_games.silentdeath.rules.opening import free_houses
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.web.corrections import LEVELS, OPERATIONS, new_ship
from wartable_games.silentdeath.web.fleet import ship_row


def context(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    page = position_entry.steps(viewer, {seat: not why_unready(state, seat) for seat in state.playing})
    if page["step"] == "last":
        return page | _last(state)
    return page | (_ships if page["step"] == "units" else _holdings)(viewer, page["shown"])


def _holdings(viewer: Viewer[Campaign], seat: str) -> Context:
    state, player = viewer.state, viewer.state.players[seat]
    return {
        "player": player,
        "houses": [house for house in state.houses if house == player.house or house in free_houses(state)],
        "operations": OPERATIONS,
        "sequence": state.tables.crew_sequence,
        "record": [(each, player.bought.get(each, ""), player.limited.get(each, "")) for each in Category],
    }


def _ships(viewer: Viewer[Campaign], seat: str) -> Context:
    state = viewer.state
    return new_ship(viewer, seat) | {
        "rows": [
            ship_row(viewer, ship) | {"url": viewer.url("organise", ship=ship.id)} for ship in state.ships_of(seat)
        ],
        "spares": [(member, viewer.url("organise", crew=member.id)) for member in state.players[seat].spares],
        "value": state.fleet_value(seat),
        "levels": LEVELS,
    }


def _last(state: Campaign) -> Context:
    return {
        "totals": [
            (seat, state.players[seat], len(state.ships_of(seat)), state.fleet_value(seat)) for seat in state.playing
        ],
        "missing": why_incomplete(state),
    }
