"""Initial setup: players, the map, and the choice of bases."""

from string import ascii_uppercase
from typing import Annotated, Any

from msgspec import Meta, Struct

from wartable.engine.dice import TWO_D6
from wartable.engine.house_tables import announce
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, enforce
from wartable.engine.state import Setup, why_not_seats
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable.rulesets.nachtfalke.checks import why_no_node, why_not_in
from wartable.rulesets.nachtfalke.geography import Map, NodeType, choose_map
from wartable.rulesets.nachtfalke.options import Options
from wartable.rulesets.nachtfalke.state import Campaign, Node, Plans, Player
from wartable.rulesets.nachtfalke.tables import HOUSE_TABLES, tables_with
from wartable.rulesets.nachtfalke.terms import Faction, Phase
from wartable.rulesets.nachtfalke.treasury import book

MAX_PLAYERS = 12


class Entrant(Struct, forbid_unknown_fields=True):
    name: Name
    faction: Faction = Faction.IS


class CampaignSetup(Setup, kw_only=True):
    players: Annotated[list[Entrant], Meta(min_length=2, max_length=MAX_PLAYERS)]
    map: str | Map = "auto"
    options: Options = Options()
    tables: dict[str, Any] = {}


def set_up(setup: CampaignSetup) -> Campaign:
    seats = [entrant.name for entrant in setup.players]
    enforce(why_not_seats(seats))
    chart = choose_map(setup.map, len(seats))
    changes = HOUSE_TABLES.changes_in(setup.tables)
    tables_with(changes)  # refuses a figure that is out of range
    return Campaign(
        seats=seats,
        sealed={seat: Plans() for seat in seats},
        options=setup.options,
        house_tables=changes,
        map_name=chart.name,
        nodes={place.name: Node(place, chart.neighbours(place.name)) for place in chart.nodes},
        players={each.name: Player(each.faction, ascii_uppercase[n]) for n, each in enumerate(setup.players)},
    )


def roll_initiative(state: Campaign, table: Table, why: str) -> list[str]:
    """The players from the lowest roll to the highest."""

    def roll(seat: str) -> int:
        total = table.roll(TWO_D6, seat, why)
        table.say("{seat} rolls {total} for initiative.", seat=seat, total=total)
        return total

    return table.roll_off(state.playing, roll)


def open_campaign(state: Campaign, table: Table) -> None:
    announce(table, state.house_tables)
    by_players = state.tables.starting_wp
    wp = by_players[min(len(state.seats), max(by_players))]
    for seat in state.seats:
        book(state, table, seat, wp, "{seat} opens a warchest")
    state.initiative = roll_initiative(state, table, "the choice of bases")[::-1]
    state.pending = list(state.initiative)
    table.say("Bases are chosen highest roll first: {order}.", order=listed(state.initiative, "then"))


class ChooseBase(Order[Campaign]):
    node: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.BASES) or why_no_node(state, self.node):
            return refusal
        node = state.nodes[self.node]
        if seat != state.pending[0]:
            return Refusal(f"It is {state.pending[0]}'s turn to choose a base.", "nachtfalke.setup")
        if node.owner:
            return Refusal(f"{node.owner} holds {self.node}.", "nachtfalke.setup")
        if node.place.type not in (NodeType.MILITARY_BASE, NodeType.HPG):
            return Refusal(f"{self.node} is not a military base.", "nachtfalke.setup")
        if node.place.type is NodeType.HPG and state.players[seat].faction not in (Faction.COMSTAR, Faction.WOB):
            return Refusal("Only ComStar and the Word of Blake may start at an HPG.", "nachtfalke.hpg")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        node = state.nodes[self.node]
        node.owner = seat
        if node.place.type is NodeType.HPG:
            node.founder = seat
        state.pending.remove(seat)
        table.say("{seat} sets up base at {node}.", seat=seat, node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Start at {self.node}"
