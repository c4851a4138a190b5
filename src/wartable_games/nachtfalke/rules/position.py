"""Carrying on a campaign that began on paper."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.corrections import RULE, Correction, enforce_in_position, enforce_once_each, lay_out, why_nobodys
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules.checks import why_no_node, why_no_player, why_not_in
from wartable_games.nachtfalke.rules.corrections import (
    CorrectAlliance,
    CorrectTreasury,
    PhaseOfTurn,
    Turn,
    why_incomplete,
)
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.opening import why_no_hpg_start
from wartable_games.nachtfalke.rules.pilot_corrections import PlacePilot
from wartable_games.nachtfalke.rules.roster import UnitRow, added, why_nowhere
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS
from wartable_games.nachtfalke.rules.terms import WP, Kind, Phase, Rating


class CorrectHoldings(Correction[Campaign]):
    """A player's treasury and all their nodes, at once."""

    player: str
    wp: WP = 0
    nodes: Annotated[list[str], Meta(max_length=400)] = []
    hpg: str | None = None  # the one that they started at

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.POSITION) or why_no_player(state, self.player):
            return refusal
        for name in self.nodes:
            if refusal := why_no_node(state, name):
                return refusal
            if (owner := state.nodes[name].owner) not in (None, self.player):
                return Refusal(f"{owner} holds {name}.", RULE)
        if self.hpg is None:
            return None
        if refusal := why_no_node(state, self.hpg) or why_no_hpg_start(state, self.player):
            return refusal
        if state.nodes[self.hpg].place.type is not NodeType.HPG:
            return Refusal(f"{self.hpg} is not an HPG.", RULE)
        if (founder := state.nodes[self.hpg].founder) not in (None, self.player):
            return Refusal(f"{founder} started at {self.hpg}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for name, node in state.nodes.items():
            if node.owner in (None, self.player):
                node.owner = self.player if name in self.nodes else None
            if node.founder in (None, self.player):
                node.founder = self.player if name == self.hpg else None
        held = listed(node.place.name for node in state.nodes_of(self.player)) or "no node"
        self.announce(table, f"{self.player} holds {held}" + (f", and started at {self.hpg}" if self.hpg else ""))
        if self.wp != state.players[self.player].treasury:
            CorrectTreasury(self.player, wp=self.wp).carry_out(state, seat, table)


class Captive(Struct, forbid_unknown_fields=True):
    player: str
    captor: str
    pilot: Name | None = None
    kind: Kind = Kind.MECH
    rating: Rating = Rating.ULTRA_GREEN
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 0

    def orders(self, state: Campaign) -> Iterator[Order[Campaign]]:
        spare = UnitRow(kind=self.kind, pilot=self.pilot, rating=self.rating, wounds=self.wounds, only="pilot")
        yield from added(state, spare, self.player)
        yield PlacePilot(state.players[self.player].spares[-1].id, captor=self.captor)


class Position(Struct, forbid_unknown_fields=True):
    """Without a `turn`, the game waits for the organiser to type in the rest."""

    turn: Turn | None = None
    phase: PhaseOfTurn = "resources"
    players: Annotated[list[CorrectHoldings], Meta(max_length=12)] = []
    alliances: Annotated[list[tuple[str, str]], Meta(max_length=66)] = []
    units: Annotated[list[UnitRow], Meta(max_length=2000)] = []
    prisoners: Annotated[list[Captive], Meta(max_length=500)] = []


def take_up(state: Campaign, position: Position) -> None:
    state.phase = Phase.POSITION
    enforce_once_each(each.player for each in position.players)
    lay_out(state, "players", position.players)
    lay_out(state, "alliances", (CorrectAlliance(first, second, True) for first, second in position.alliances))
    for number, unit in enumerate(position.units, 1):
        part, owner = f"unit {number}" + (f" ({unit.name})" if unit.name else ""), unit.player or ""
        enforce_in_position(
            part, why_nobodys(owner) or why_no_player(state, owner) or unit.why_not() or why_nowhere(state, unit, owner)
        )
        lay_out(state, part, added(state, unit, owner))
    for number, captive in enumerate(position.prisoners, 1):
        lay_out(state, f"prisoner {number}", captive.orders(state))
    if position.turn:
        enforce_in_position("players", why_incomplete(state))
        state.turn, state.first_phase = position.turn, Phase(position.phase)
