"""How a campaign opens: the warchests, and the choice of bases."""

from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules.checks import why_no_node, why_not_in
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import HOUSE_TABLES
from wartable_games.nachtfalke.rules.terms import Faction, Phase
from wartable_games.nachtfalke.rules.treasury import book


def roll_initiative(state: Campaign, table: Table, why: str) -> list[str]:
    """The players from the lowest roll to the highest."""
    return table.roll_off_on(TWO_D6, state.playing, why, "initiative")


def open_campaign(state: Campaign, table: Table) -> None:
    HOUSE_TABLES.announce(state, table)
    if state.phase is Phase.POSITION:
        _open_half_way(state, table)
        return
    by_players = state.tables.starting_wp
    wp = by_players[min(len(state.seats), max(by_players))]
    for seat in state.seats:
        book(state, table, seat, wp, "{seat} opens a warchest")
    state.initiative = roll_initiative(state, table, "the choice of bases")[::-1]
    state.pending = list(state.initiative)
    table.say("Bases are chosen highest roll first: {order}.", order=listed(state.initiative, "then"))


def _open_half_way(state: Campaign, table: Table) -> None:
    table.say("The campaign carries on from a position on paper.")
    for seat, player in state.players.items():
        wp, player.treasury = player.treasury, 0  # so that the ledger accounts for it
        if wp:
            book(state, table, seat, wp, "{seat} brings a warchest")
    state.initiative, state.pending = list(state.seats), [] if state.first_phase else [ORGANISER]


def why_no_hpg_start(state: Campaign, seat: str) -> Refusal | None:
    if state.players[seat].faction in (Faction.COMSTAR, Faction.WOB):
        return None
    return Refusal("Only ComStar and the Word of Blake may start at an HPG.", "nachtfalke.hpg")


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
        return why_no_hpg_start(state, seat) if node.place.type is NodeType.HPG else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        node = state.nodes[self.node]
        node.owner = seat
        if node.place.type is NodeType.HPG:
            node.founder = seat
        state.pending.remove(seat)
        table.say("{seat} sets up base at {node}.", seat=seat, node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Start at {self.node}"
