"""Alliances, passage and shared resources."""

from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.nachtfalke.rules.checks import why_cant_pay, why_fare_owed, why_no_payment, why_no_player
from wartable_games.nachtfalke.rules.reconciling import take_stock
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import WP, Phase
from wartable_games.nachtfalke.rules.treasury import book

RULE, RULING = "nachtfalke.alliances", "nachtfalke.ruling.27"


def why_not_ally(state: Campaign, seat: str, other: str) -> Refusal | None:
    if refusal := why_no_player(state, other):
        return refusal
    return None if state.allied(seat, other) else Refusal(f"{other} is not your ally.", RULE)


def part(state: Campaign, first: str, second: str) -> None:
    """End whatever binds two players: an alliance, passage, or an offer."""
    for seat, other in ((first, second), (second, first)):
        player = state.players[seat]
        if other in player.allies:
            player.parted[other] = state.turn
        for names in (player.allies, player.passage):
            if other in names:
                names.remove(other)
        player.offers.pop(other, None)


def unite(state: Campaign, first: str, second: str) -> None:
    part(state, first, second)
    state.players[first].allies.append(second)
    state.players[second].allies.append(first)


class OfferAlliance(Order[Campaign]):
    to: str
    terms: Note = ""  # for the two players to honour; the referee only records them

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.turn < state.tables.first_alliance_turn:
            return Refusal(f"Alliances can be made from turn {state.tables.first_alliance_turn}.", RULE)
        if refusal := why_no_player(state, self.to):
            return refusal
        if not state.enemies(seat, self.to):
            return Refusal(f"{self.to} is on your side already.", RULE)
        if self.to in state.players[seat].offers:
            return Refusal(f"{self.to} has your offer already.", RULING)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        player = state.players[seat]
        player.offers[self.to] = self.terms
        player.approached[self.to] = state.turn
        template = "{seat} offers {to} an alliance" + (": “{terms}”" if self.terms else ".")
        table.say(template, seat=seat, to=self.to, terms=self.terms)

    def describe(self, state: Campaign) -> str:
        return f"Offer {self.to} an alliance"


class AcceptAlliance(Order[Campaign]):
    player: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_player(state, self.player):
            return refusal
        if seat not in state.players[self.player].offers:
            return Refusal(f"{self.player} has offered you no alliance.", RULING)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unite(state, seat, self.player)
        table.say("{first} and {second} are now allies.", first=self.player, second=seat)
        shared = [battle for battle in state.battles.values() if {seat, self.player} <= set(battle.seats)]
        take_stock(state, table, [battle.node for battle in shared if not battle.filing and battle.stage != "away"])

    def describe(self, state: Campaign) -> str:
        return f"Accept {self.player}'s alliance"


class DeclineAlliance(Order[Campaign]):
    """Turn down a player's offer, or take back one's own."""

    player: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_player(state, self.player):
            return refusal
        if seat in state.players[self.player].offers or self.player in state.players[seat].offers:
            return None
        return Refusal(f"No offer stands between you and {self.player}.", RULING)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        part(state, seat, self.player)
        table.say("{seat} won't ally with {other}.", seat=seat, other=self.player)

    def describe(self, state: Campaign) -> str:
        return f"Decline an alliance with {self.player}"


class EndAlliance(Order[Campaign]):
    ally: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase is not Phase.RESOURCES:
            return Refusal("An alliance ends only at the start of a turn, before movement.", RULING)
        return why_not_ally(state, seat, self.ally)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        part(state, seat, self.ally)
        table.say("{seat} ends the alliance with {ally}.", seat=seat, ally=self.ally)

    def describe(self, state: Campaign) -> str:
        return f"End the alliance with {self.ally}"


class Permit(Order[Campaign]):
    """Give or withdraw an ally's standing permission to enter one's nodes."""

    ally: str
    passage: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_ally(state, seat, self.ally):
            return refusal
        if self.passage == (self.ally in state.players[seat].passage):
            has = "has your permission already" if self.passage else "has no permission to lose"
            return Refusal(f"{self.ally} {has}.", "nachtfalke.ruling.13")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        passage = state.players[seat].passage
        (passage.append if self.passage else passage.remove)(self.ally)
        table.say(
            "{seat} {verb} their nodes to {ally}.",
            seat=seat,
            ally=self.ally,
            verb="opens" if self.passage else "closes",
        )

    def describe(self, state: Campaign) -> str:
        return f"{'Open' if self.passage else 'Close'} my nodes to {self.ally}"


class Share(Order[Campaign]):
    ally: str
    wp: WP

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_ally(state, seat, self.ally):
            return refusal
        if not state.same_tech(seat, self.ally):
            return Refusal("Clan and Inner Sphere allies can't share resources.", RULE)
        if refusal := why_no_payment(state, seat, self.ally) or why_fare_owed(state, seat):
            return refusal
        return why_cant_pay(state, seat, self.wp, RULE) if self.wp else Refusal("Share at least 1 WP.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        book(state, table, seat, -self.wp, "{seat} sends resources to {ally}", ally=self.ally)
        book(state, table, self.ally, self.wp, "{seat} receives resources from {ally}", ally=seat)

    def describe(self, state: Campaign) -> str:
        return f"Send {self.ally} {self.wp} WP"
