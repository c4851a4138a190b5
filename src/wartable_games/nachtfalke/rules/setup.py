"""Initial setup: the players, the map and the house rules."""

from string import ascii_uppercase
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from wartable.engine.parsing import Name
from wartable.engine.refusals import enforce
from wartable.engine.state import Setup, why_not_seats
from wartable_games.nachtfalke.rules.geography import Map, choose_map
from wartable_games.nachtfalke.rules.options import Options, SavedOptions
from wartable_games.nachtfalke.rules.position import Position, take_up
from wartable_games.nachtfalke.rules.state import Campaign, Node, Plans, Player
from wartable_games.nachtfalke.rules.tables import HOUSE_TABLES, tables_with
from wartable_games.nachtfalke.rules.terms import Faction

MAX_PLAYERS = 12

C = TypeVar("C", bound=Campaign)  # a bridge adds to the state


class Entrant(Struct, forbid_unknown_fields=True):
    name: Name
    faction: Faction = Faction.IS


class CampaignSetup(Setup, kw_only=True):
    players: Annotated[list[Entrant], Meta(min_length=2, max_length=MAX_PLAYERS)]
    map: str | Map = "auto"
    options: Options = Options()
    tables: dict[str, Any] = {}
    position: Position | None = None


def set_up(setup: CampaignSetup, state_type: type[C]) -> C:
    seats = [entrant.name for entrant in setup.players]
    enforce(why_not_seats(seats))
    chart = choose_map(setup.map, len(seats))
    changes = HOUSE_TABLES.changes_in(setup.tables)
    tables_with(changes)  # refuses a figure that is out of range
    state = state_type(
        seats=seats,
        sealed={seat: Plans() for seat in seats},
        options=SavedOptions.of(setup.options),
        house_tables=changes,
        map_name=chart.name,
        nodes={place.name: Node(place, chart.neighbours(place.name)) for place in chart.nodes},
        players={each.name: Player(each.faction, ascii_uppercase[n]) for n, each in enumerate(setup.players)},
    )
    if setup.position is not None:
        take_up(state, setup.position)
    return state
