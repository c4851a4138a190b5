"""Prisoners of war: ransom and execution."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.nachtfalke.rules import careers
from wartable_games.nachtfalke.rules.checks import why_cant_pay, why_fare_owed, why_no_payment
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import WP
from wartable_games.nachtfalke.rules.treasury import book

RANSOM_RULE = "nachtfalke.ruling.26"


def set_free(state: Campaign, pilot: str) -> None:
    prisoner = state.prisoners.pop(pilot)
    state.players[prisoner.owner].spares.append(prisoner.pilot)


def why_only_free(state: Campaign, pilot: str) -> Refusal | None:
    prisoner = state.prisoners[pilot]
    if refusal := why_no_payment(state, prisoner.owner, prisoner.captor):
        return Refusal(f"{refusal.reason} {prisoner.pilot.name} can only go free, for 0 WP.", refusal.rule)
    return None


class ByCaptor(Order[Campaign]):
    pilot: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        prisoner = state.prisoners.get(self.pilot)
        if prisoner and prisoner.captor == seat:
            return None
        return Refusal("You hold no such prisoner.", "nachtfalke.prisoners")


class DemandRansom(ByCaptor):
    wp: WP

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return super().why_not(state, seat) or (why_only_free(state, self.pilot) if self.wp else None)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        prisoner = state.prisoners[self.pilot]
        prisoner.ransom, prisoner.demanded = self.wp, state.turn
        template = "{seat} offers {pilot} back to {owner} for {wp} WP."
        table.say(template, seat=seat, pilot=prisoner.pilot.name, owner=prisoner.owner, wp=self.wp)

    def describe(self, state: Campaign) -> str:
        return f"Ask {self.wp} WP for {state.prisoners[self.pilot].pilot.name}"


class Execute(ByCaptor):
    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        prisoner = state.prisoners.pop(self.pilot)
        table.say(
            "{seat} executes {owner}'s pilot {pilot}.", seat=seat, owner=prisoner.owner, pilot=prisoner.pilot.name
        )
        careers.end(table, prisoner.owner, prisoner.pilot)

    def describe(self, state: Campaign) -> str:
        return f"Execute {state.prisoners[self.pilot].pilot.name}"


class ByOwner(Order[Campaign]):
    pilot: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        prisoner = state.prisoners.get(self.pilot)
        if prisoner and prisoner.owner == seat and prisoner.ransom is not None:
            return None
        return Refusal("Nobody is asking you a ransom for that pilot.", RANSOM_RULE)


class PayRansom(ByOwner):
    wp: WP  # named again, so that nobody pays a price that has just been raised

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := super().why_not(state, seat):
            return refusal
        if (ransom := state.prisoners[self.pilot].ransom) != self.wp:
            return Refusal(f"The ransom is {ransom} WP, not {self.wp}.", RANSOM_RULE)
        if self.wp and (refusal := why_only_free(state, self.pilot) or why_fare_owed(state, seat)):
            return refusal
        return why_cant_pay(state, seat, self.wp, RANSOM_RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        prisoner = state.prisoners[self.pilot]
        name = prisoner.pilot.name
        book(state, table, seat, -self.wp, "{seat} pays the ransom for {pilot}", pilot=name)
        book(state, table, prisoner.captor, self.wp, "{seat} sends {pilot} home", pilot=name)
        set_free(state, self.pilot)

    def describe(self, state: Campaign) -> str:
        return f"Pay {self.wp} WP for {state.prisoners[self.pilot].pilot.name}"


class DeclineRansom(ByOwner):
    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        prisoner = state.prisoners[self.pilot]
        prisoner.ransom = None
        table.say("{seat} declines to pay for {pilot}.", seat=seat, pilot=prisoner.pilot.name)

    def describe(self, state: Campaign) -> str:
        return f"Decline to pay for {state.prisoners[self.pilot].pilot.name}"
