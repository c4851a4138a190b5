"""Ending one's purchases, elimination, and the end of the campaign."""

from wartable.engine.campaigns import end_campaign
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import STANDINGS, Table
from wartable.engine.words import listed
from wartable_games.silentdeath.rules.checks import why_not_in, why_not_pending
from wartable_games.silentdeath.rules.limits import Operation, limits
from wartable_games.silentdeath.rules.sides import in_words
from wartable_games.silentdeath.rules.state import Campaign, Phase

RULE = "silentdeath.ruling.19"


def why_indefensible(state: Campaign, seat: str) -> Refusal | None:
    if state.can_defend(seat):
        return None
    if not (fleet := state.fleet_value(seat)):
        return Refusal("You have no ships to field a defensive force with.", RULE)
    within = in_words(limits(state.tables, fleet, Operation.DEFENSIVE))
    return Refusal(
        f"A fleet of {fleet} TPV must be able to field {within}, and no set of your crewed ships does.", RULE
    )


class Done(Order[Campaign]):
    """End one's purchases. A House that would be eliminated has to say that it knows."""

    accept_elimination: bool = False

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_pending(state, seat, Phase.FOUNDING, Phase.AFTERWARDS):
            return refusal
        if state.phase is Phase.FOUNDING:
            return why_indefensible(state, seat)
        if not self.accept_elimination and (refusal := why_indefensible(state, seat)):
            return Refusal(f"{refusal.reason} Stop now, and your House is out.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.pending.remove(seat)
        fleet = state.session.fleets[seat] = state.fleet(seat)
        table.say("{seat} is done, with a fleet of {value} TPV.", seat=seat, value=fleet.value)

    def describe(self, state: Campaign) -> str:
        return "End my purchases, and be eliminated" if self.accept_elimination else "End my purchases"


class Reopen(Order[Campaign]):
    """Go back to one's purchases, while another player is still at theirs."""

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.FOUNDING, Phase.AFTERWARDS):
            return refusal
        if seat in state.pending:
            return Refusal("You haven't ended your purchases.", "silentdeath.session")
        if state.phase is Phase.AFTERWARDS and seat not in state.session.present:
            return Refusal("Only those who attended this session may buy.", "silentdeath.session")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.pending = [each for each in state.seats if each == seat or each in state.pending]
        state.session.fleets.pop(seat, None)
        table.say("{seat} goes back to their purchases.", seat=seat)

    def describe(self, state: Campaign) -> str:
        return "Reopen my purchases"


class Resign(Order[Campaign]):
    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if why_not_in(state, Phase.POSITION, Phase.HOUSES, Phase.FOUNDING, Phase.ATTENDANCE, Phase.AFTERWARDS):
            return Refusal("A battle is under way. You can resign when it is settled.", "silentdeath.umpire.resigning")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        table.say("{seat} resigns.", seat=seat)
        drop_out(state, seat)
        end_if_decided(state, table, [])


def drop_out(state: Campaign, seat: str) -> None:
    state.players[seat].out = True
    state.pending = [other for other in state.pending if other != seat]
    state.session.present = [other for other in state.session.present if other != seat]


def close_the_books(state: Campaign, table: Table) -> None:
    """After the starting fleets, and after each session's purchases."""
    fleets = state.session.fleets = {seat: state.fleet(seat) for seat in state.playing}
    values = {seat: fleets[seat].value if seat in fleets else 0 for seat in state.seats}
    tally = listed([f"{seat} {values[seat]}" for seat in fleets])
    table.record(STANDINGS, "Fleet values: {tally}.", tally=tally, session=state.number, values=values)
    fallen = [seat for seat, fleet in fleets.items() if not fleet.can_defend(state.tables)]
    for seat in fallen:
        table.say("{seat} can't field a defensive force, and is out.", seat=seat)
        drop_out(state, seat)
    end_if_decided(state, table, fallen)
    if not state.result and state.options.session_limit and state.number >= state.options.session_limit:
        _end_on_value(state, table, state.playing, "The session limit is reached")


def end_if_decided(state: Campaign, table: Table, just_fallen: list[str]) -> None:
    if len(state.playing) == 1:
        _end(state, table, state.playing, "No other House is left.")
    elif not state.playing:
        _end_on_value(state, table, just_fallen, "The last Houses went out together")


def _end_on_value(state: Campaign, table: Table, among: list[str], why: str) -> None:
    best = max(map(state.fleet_value, among))
    winners = [seat for seat in among if state.fleet_value(seat) == best]
    _end(state, table, winners, f"{why}: {best} TPV is the largest fleet.")


def _end(state: Campaign, table: Table, winners: list[str], reason: str) -> None:
    reason += " This rests on stand-in battles." if state.estimates else ""
    end_campaign(state, table, winners, reason)
