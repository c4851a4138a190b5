"""The organiser's corrections to treasuries, nodes, alliances and the turn."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from wartable.engine.corrections import RULE, Correction
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import spaced
from wartable_games.nachtfalke.rules import turn
from wartable_games.nachtfalke.rules.alliances import part, unite
from wartable_games.nachtfalke.rules.checks import why_no_node, why_no_player
from wartable_games.nachtfalke.rules.options import Battles, Options, SavedOptions
from wartable_games.nachtfalke.rules.reconciling import take_stock
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import WP, Phase
from wartable_games.nachtfalke.rules.treasury import book

Turn = Annotated[int, Meta(ge=1, le=10_000)]
PhaseOfTurn = Literal["resources", "movement", "combat", "allocation"]


class CorrectTreasury(Correction[Campaign]):
    player: str
    change: Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)] | None = None
    wp: WP | None = None  # or set it outright

    def amount(self, state: Campaign) -> int:
        return self.change or 0 if self.wp is None else self.wp - state.players[self.player].treasury

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if (self.change is None) == (self.wp is None):
            return Refusal("Give either a change or a new amount.", RULE)
        if refusal := why_no_player(state, self.player):
            return refusal
        if (treasury := state.players[self.player].treasury) + self.amount(state) < 0:
            return Refusal(f"{self.player} has only {treasury} WP.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        template = "Correction: {seat}'s treasury" + (", “{note}”" if self.note else "")
        book(state, table, self.player, self.amount(state), template, note=self.note)


class CorrectOwner(Correction[Campaign]):
    node: str
    owner: str | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase is Phase.BASES:
            return Refusal("Wait until every player has chosen a base.", "nachtfalke.setup")
        return why_no_node(state, self.node) or (None if self.owner is None else why_no_player(state, self.owner))

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.nodes[self.node].owner = self.owner
        self.announce(table, f"{self.node} is {f'held by {self.owner}' if self.owner else 'neutral'}")
        take_stock(state, table, {self.node} & set(state.battles))


class CorrectAlliance(Correction[Campaign]):
    first: str
    second: str
    allied: bool

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_player(state, self.first) or why_no_player(state, self.second):
            return refusal
        if self.first == self.second or state.allied(self.first, self.second) == self.allied:
            return Refusal(f"That changes nothing between {self.first} and {self.second}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        (unite if self.allied else part)(state, self.first, self.second)
        self.announce(table, f"{self.first} and {self.second} are {'allies' if self.allied else 'not allies'}")
        both = {self.first, self.second}
        take_stock(state, table, [node for node, battle in state.battles.items() if both <= set(battle.seats)])


def why_incomplete(state: Campaign) -> Refusal | None:
    """Has somebody been left out of a position from paper?"""
    for seat in state.playing:
        if not state.nodes_of(seat) and not state.units_of(seat):
            return Refusal(f"{seat} has neither a node nor a unit so far.", RULE)
    return None


class CorrectPhase(Correction[Campaign]):
    """Start a phase from its beginning, with its rolls."""

    turn: Turn
    phase: PhaseOfTurn

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase is Phase.BASES:
            return Refusal("Wait until every player has chosen a base.", "nachtfalke.setup")
        return why_incomplete(state) if state.phase is Phase.POSITION else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        self.announce(table, f"play goes on from turn {self.turn}'s {self.phase} phase")
        if self.turn != state.turn:
            turn.rest_units(state)
        state.turn = self.turn
        turn.begin(state, table, Phase(self.phase))


class CorrectedOptions(Options, frozen=True):
    battles: Battles | None = None  # type: ignore[assignment]

    def in_place_of(self, old: SavedOptions) -> SavedOptions:
        return SavedOptions.of(replace(self, battles=self.battles or old.battles))


class CorrectOptions(Correction[Campaign]):
    """Replace the whole set of house rules: one that is left out goes back to its default, but `battles` stays."""

    options: CorrectedOptions = CorrectedOptions()

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        is_same = self.options.in_place_of(state.options) == state.options
        return Refusal("Those are the house rules already.", RULE) if is_same else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        options = self.options.in_place_of(state.options)
        changed = {name: value for name, value in asdict(options).items() if value != getattr(state.options, name)}
        state.options = options
        self.announce(table, ", ".join(f"{spaced(name)} now {value or 'none'}" for name, value in changed.items()))
