"""Nothing is paid until each side has confirmed the reports, or the organiser has settled them."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.silentdeath.rules.checks import why_no_part, why_not_in, why_not_in_battle
from wartable_games.silentdeath.rules.state import Campaign, Phase, Session

RULE = "silentdeath.ruling.13"


def reporters(state: Campaign) -> dict[str, str]:
    """Who gave each player's report. A campaign saved without that record shows it by whom it waits for."""
    night = state.session
    if night.reporters or night.disputes or night.absent:
        return night.reporters
    return {seat: seat for seat in night.players if seat not in state.pending}


def awaited(night: Session) -> list[str]:
    """First those who have yet to report; then the organiser if there is a dispute, or else the sides to confirm."""
    if silent := [seat for seat in night.players if seat not in {*night.reporters, *night.disputes, *night.absent}]:
        return silent
    unconfirmed = [side for side in night.sides if not {*side} & {*night.confirmed}]
    witnesses = [[seat for seat in side if seat not in night.absent] for side in unconfirmed]
    if night.disputes or not all(witnesses) or {*night.players} - {*night.reporters}:
        return [ORGANISER]
    return [seat for side in witnesses for seat in side]


class ConfirmReports(Order[Campaign]):
    """A player speaks for their side, and withdraws their own dispute. The organiser's word is final."""

    revision: int | None = None  # of the reports that were read

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        night = state.session
        if self.revision not in (None, night.revision):
            return Refusal("A report has changed since you read it.", RULE)
        if seat == ORGANISER:
            return why_not_in(state, Phase.REPORTS)
        if refusal := why_no_part(state, seat, Phase.REPORTS):
            return refusal
        if silent := [each for each in night.players if each not in reporters(state)]:
            return Refusal(f"There is no report yet from {listed(silent)}.", RULE)
        return Refusal("You have confirmed these reports.", RULE) if seat in night.confirmed else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        night = state.session
        night.confirmed.append(seat)
        night.disputes.pop(seat, None)
        table.say("{seat} confirms the reports.", seat=seat)
        state.pending = [] if seat == ORGANISER else awaited(night)

    def describe(self, state: Campaign) -> str:
        return "Confirm the reports"


class DisputeReports(Order[Campaign]):
    """Leave the reports to the organiser."""

    complaint: Annotated[str, Meta(max_length=300)] = ""
    absent: bool = False  # no complaint, but an ally or the organiser must speak for this player

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if seat in state.session.disputes and state.phase is Phase.REPORTS:
            return Refusal("Your dispute is with the organiser.", RULE)
        if self.absent and seat in state.session.absent and state.phase is Phase.REPORTS:
            return Refusal("You have said so already.", RULE)
        return why_not_in_battle(state, seat, Phase.REPORTS)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        night = state.session
        night.reporters = reporters(state)
        night.confirmed = [other for other in night.confirmed if other != seat]
        if self.absent:
            night.absent.append(seat)
            table.say("{seat} didn't see the table, and leaves the reports to an ally or the organiser.", seat=seat)
        else:
            night.disputes[seat] = self.complaint
            table.say("{seat} disputes the reports: {why}", seat=seat, why=self.complaint or "no reason is given.")
        state.pending = awaited(night)

    def describe(self, state: Campaign) -> str:
        return "I wasn't at the table" if self.absent else "Dispute the reports"
