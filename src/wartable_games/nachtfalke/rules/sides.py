"""Orders that settle a battle's sides and edges."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules.battles import free_edges, is_torn, leave_battle, leave_side, why_not_at
from wartable_games.nachtfalke.rules.geography import Edge
from wartable_games.nachtfalke.rules.state import Campaign

ALLIES_RULE, TRUCE_RULE = "nachtfalke.ruling.27", "nachtfalke.ruling.28"


def why_not_undecided(state: Campaign, seat: str, node: str, stage: str, rule: str) -> Refusal | None:
    if refusal := why_not_at(state, seat, node, stage):
        return refusal
    return None if seat in state.battles[node].undecided else Refusal("You have nothing left to decide here.", rule)


class TakeSide(Order[Campaign]):
    """Join an ally's side or, with no ally named, keep to one's own."""

    node: str
    ally: str | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_undecided(state, seat, self.node, "sides", ALLIES_RULE):
            return refusal
        battle = state.battles[self.node]
        if self.ally is None:
            if battle.side_of(seat).seats == [seat] and is_torn(state, battle, seat):
                return Refusal("You are allied to two opponents: join one, or stand aside.", ALLIES_RULE)
            return None
        if self.ally not in battle.seats or not state.allied(seat, self.ally):
            return Refusal(f"{self.ally[:80]} is not an ally of yours in this battle.", ALLIES_RULE)
        if strangers := [other for other in battle.side_of(self.ally).seats if state.enemies(seat, other)]:
            return Refusal(f"{self.ally} fights beside {listed(strangers)}, who is no ally of yours.", ALLIES_RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        battle.undecided.remove(seat)
        if self.ally:
            leave_side(battle, seat)
            battle.side_of(self.ally).seats.append(seat)
        template = "{seat} fights beside {ally} at {node}." if self.ally else "{seat} keeps their own side at {node}."
        table.say(template, seat=seat, ally=self.ally, node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Fight beside {self.ally} at {self.node}" if self.ally else f"Keep my own side at {self.node}"


class StandAside(Order[Campaign]):
    node: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_undecided(state, seat, self.node, "sides", ALLIES_RULE):
            return refusal
        battle = state.battles[self.node]
        if is_torn(state, battle, seat) or not any(state.enemies(seat, other) for other in battle.seats):
            return None
        return Refusal("Only a player who is allied to two opponents may stand aside.", ALLIES_RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        battle.undecided.remove(seat)
        leave_battle(state, battle, seat)
        table.say("{seat} stands aside at {node}.", seat=seat, node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Stand aside at {self.node}"


class OfferTruce(Order[Campaign]):
    """Offer a one-battle alliance. Two sides that offer it to each other become one."""

    node: str
    to: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_undecided(state, seat, self.node, "truce", TRUCE_RULE):
            return refusal
        battle = state.battles[self.node]
        if self.to not in battle.undecided or self.to in battle.side_of(seat).seats:
            return Refusal(f"{self.to[:80]} is not on another side that is open to an alliance.", TRUCE_RULE)
        if (seat, self.to) in battle.truce_offers:
            return Refusal(f"{self.to} has your offer already.", TRUCE_RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        if (self.to, seat) not in battle.truce_offers:
            battle.truce_offers.append((seat, self.to))
            table.say("{seat} offers {to} an alliance for {node} alone.", seat=seat, to=self.to, node=self.node)
            return
        joining, joined = battle.side_of(seat), battle.side_of(self.to)
        battle.sides.remove(joining)
        joined.seats += joining.seats
        battle.truce_offers = [offer for offer in battle.truce_offers if not set(offer) <= set(joined.seats)]
        table.say("{seats} fight as one side at {node}.", seats=listed(joined.seats), node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Ally with {self.to} for this battle"


class RefuseTruce(Order[Campaign]):
    node: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_undecided(state, seat, self.node, "truce", TRUCE_RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        side = battle.side_of(seat).seats
        battle.undecided = [other for other in battle.undecided if other not in side]
        battle.truce_offers = [offer for offer in battle.truce_offers if not set(offer) & set(side)]
        table.say("{seat} will make no alliance for {node}.", seat=seat, node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Make no alliance for {self.node}"


class ChooseEdge(Order[Campaign]):
    node: str
    edge: Edge

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "edges"):
            return refusal
        battle = state.battles[self.node]
        side = battle.side_of(seat)
        if side.edge or side is battle.sides[0]:
            return Refusal("Only an attacker who didn't move chooses an edge.", "nachtfalke.ruling.16")
        if self.edge not in free_edges(battle):
            return Refusal(f"The {self.edge} edge is taken.", "nachtfalke.ruling.16")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.battles[self.node].side_of(seat).edge = self.edge
        table.say("{seat} chooses the {edge} edge at {node}.", seat=seat, edge=self.edge, node=self.node)

    def describe(self, state: Campaign) -> str:
        return f"Attack {self.node} from the {self.edge}"
