"""The organiser's corrections to Houses and sessions."""

from decimal import Decimal
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.silentdeath.rules import crews, ending, night
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.checks import why_no_player
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.purse import book, in_points
from wartable_games.silentdeath.rules.state import Campaign, Phase

Level = Annotated[int, Meta(ge=1, le=crews.BEST)]
Tally = Annotated[int, Meta(ge=0, le=100_000)]


def why_not_between_battles(state: Campaign) -> Refusal | None:
    """A night's limits and forces rest on the fleets."""
    if state.phase in (Phase.POSITION, Phase.ATTENDANCE, Phase.AFTERWARDS):
        return None
    if not state.number:
        return Refusal("Wait until the starting fleets are bought.", RULE)
    return Refusal("Fleets can't change while a battle is under way. Wait, or start the session again.", RULE)


def why_not_points(points: Decimal) -> Refusal | None:
    if not points.is_finite() or points.copy_abs() > 10**9 or points != round(points, 1):
        return Refusal("Give a number of points, to a tenth at the finest.", RULE)
    return None


class CorrectPurse(Correction[Campaign]):
    player: str
    change: Decimal

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_points(self.change) or why_no_player(state, self.player):
            return refusal
        if not self.change:
            return changes_nothing(self.player)
        purse = state.players[self.player].purse
        if state.phase in (Phase.HOUSES, Phase.FOUNDING) and self.change < 0:
            return Refusal("Wait until the starting fleets are bought.", RULE)
        return Refusal(f"{self.player} has only {in_points(purse)}.", RULE) if purse + self.change < 0 else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        template = "Correction: {seat}'s purse" + (", “{note}”" if self.note else "")
        book(state, table, self.player, self.change, template, note=self.note)


class CorrectHouse(Correction[Campaign]):
    player: str
    out: bool | UnsetType = UNSET
    last_operation: Operation | UnsetType | None = UNSET
    crew_numbers: Tally | UnsetType = UNSET

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if self.player not in state.players:
            return why_no_player(state, self.player)
        if not self.changes(state.players[self.player]):
            return changes_nothing(self.player)
        if not state.players[self.player].house:
            return Refusal(f"{self.player} has no House.", RULE)
        return why_not_between_battles(state)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        returns = self.out is False and state.players[self.player].out
        self.amend(table, state.players[self.player], self.player)
        if returns and state.phase is Phase.ATTENDANCE:
            state.pending.append(self.player)
        if self.out is True:
            ending.drop_out(state, self.player)
            ending.end_if_decided(state, table, [])


class CorrectRecord(Correction[Campaign]):
    """How many ships of a category a House has ever bought, and how many of those were limited."""

    player: str
    category: Category
    bought: Tally
    limited: Tally

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if self.limited > self.bought:
            return Refusal("The limited ships are among those bought.", RULE)
        return why_no_player(state, self.player) or why_not_between_battles(state)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        player = state.players[self.player]
        player.bought[self.category], player.limited[self.category] = self.bought, self.limited
        self.announce(table, f"{self.player}'s {self.category}s: {self.bought} bought, {self.limited} of them limited")


def why_unready(state: Campaign, seat: str) -> Refusal | None:
    """What keeps a player's position from paper from being played on."""
    if not state.players[seat].house:
        return Refusal(f"{seat} has no House so far.", RULE)
    if not state.ships_of(seat):
        return Refusal(f"{seat} has no ships so far.", RULE)
    if not state.can_defend(seat):
        return Refusal(f"{seat}'s crewed ships can't field a defensive force, so that House would be out.", ending.RULE)
    return None


def why_incomplete(state: Campaign) -> Refusal | None:
    return next(filter(None, (why_unready(state, seat) for seat in state.playing)), None)


class CorrectSession(Correction[Campaign]):
    """Start a session from its attendance. A battle that hasn't been reckoned leaves no trace."""

    number: Annotated[int, Meta(ge=1, le=10_000)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase is Phase.POSITION:
            return why_incomplete(state)
        return None if state.number else Refusal("Wait until the starting fleets are bought.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        self.announce(table, f"play goes on from the start of session {self.number}")
        (night.carry_on if state.phase is Phase.POSITION else night.open_session)(state, table, self.number)
