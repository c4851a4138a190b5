"""The orders that begin a linked fight, and those given in it."""

from typing import Generic, TypeVar

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable_games.mechops.rules import RULES as MECHOPS
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.corrections import CorrectUnit
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.ruleset import OrganisersOrder, PlayersOrder
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bridges.mechops.coming_out import file_report
from wartable_games.nachtfalke.bridges.mechops.going_in import card_going_in, link, review_command
from wartable_games.nachtfalke.bridges.mechops.hiding import as_known, reveal, reveal_those_found
from wartable_games.nachtfalke.bridges.mechops.leaving import note_departures
from wartable_games.nachtfalke.bridges.mechops.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battles import why_not_at
from wartable_games.nachtfalke.rules.state import Battle

RULE, RESOLVE_RULE = "nachtfalke.bridge", "nachtfalke.resolve_now"

Inner = TypeVar("Inner", bound=Order[Fight])


def _consent(state: LinkedCampaign, table: Table, battle: Battle, seat: str, *, standard_cards: bool = False) -> None:
    """The fight begins once every player in the battle has agreed to it."""
    if battle.filing:
        battle.filing = None
        table.say("{seat} takes back the report of {node}.", seat=seat, node=battle.node)
    if seat in battle.agreed:
        return
    battle.agreed.append(seat)
    battle.standard_cards = [other for other in battle.standard_cards if other != seat]
    if standard_cards:
        battle.standard_cards.append(seat)
        for unit in map(state.units.__getitem__, battle.units):
            if (card := card_going_in(state, battle, unit)) != state.card_of(unit):
                template = "The organiser hasn't approved the card of {owner}'s {unit}, so here it has {card}."
                table.say(template, owner=unit.owner, unit=unit.name, card=card_in_words(card))
    if set(battle.seats) <= set(battle.agreed):
        battle.stage = "away"
        state.fights_begun += 1
        linked = state.links[battle.node] = link(state, battle)
        with table.in_thread(linked.thread):
            reveal_those_found(state, table, battle.node)
            MECHOPS.advance(linked.fight, table)


def _retract(battle: Battle, seat: str) -> None:
    """Once the fight has begun, only the bot can be sent away."""
    if seat in battle.delegated:
        battle.delegated.remove(seat)
    if battle.stage != "away":
        battle.agreed.remove(seat)


def _may_take_back_report(state: LinkedCampaign, battle: Battle, seat: str) -> bool:
    """A disputed report from the table can give way to a fight. A fight can't be fought twice."""
    filing = battle.filing
    return bool(filing and filing.disputed_by and filing.by == seat and battle.node not in state.links)


class AgreeToMechops(Order[LinkedCampaign]):
    """With `standard_cards`, every unit fights with the organiser's card, its design's or the generic one."""

    node: str
    agree: bool = True
    standard_cards: bool = False

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "fight"):
            return refusal
        battle = state.battles[self.node]
        if self.agree and _may_take_back_report(state, battle, seat):
            return None
        if battle.filing:
            return Refusal("The battle has been fought and reported.", RULE)
        return Refusal("You have said so already.", RULE) if self.agree == (seat in battle.agreed) else None

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        how = "as Mech Operations" if self.agree else "on the table after all"
        table.say("{seat} would fight for {node} {how}.", seat=seat, node=self.node, how=how)
        if self.agree:
            _consent(state, table, battle, seat, standard_cards=self.standard_cards)
        else:
            _retract(battle, seat)

    def describe(self, state: LinkedCampaign) -> str:
        return f"Fight for {self.node} {'as Mech Operations' if self.agree else 'on the table'}"


class ResolveNow(Order[LinkedCampaign]):
    """Agree to Mech Operations, and leave one's own units to a bot. That can also be done in the middle of a fight."""

    node: str
    agree: bool = True

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        battle = state.battles.get(self.node)
        if refusal := why_not_at(state, seat, self.node, "away" if battle and battle.stage == "away" else "fight"):
            return refusal
        assert battle
        if self.agree and seat not in battle.delegated and _may_take_back_report(state, battle, seat):
            return None
        if battle.filing:
            return Refusal("The battle has been fought and reported.", RESOLVE_RULE)
        if self.agree == (seat in battle.delegated):
            return Refusal("You have asked already." if self.agree else "You haven't asked for that.", RESOLVE_RULE)
        return None

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        if self.agree:
            table.say("{seat} leaves the fight for {node} to a bot.", seat=seat, node=self.node)
            battle.delegated.append(seat)
            _consent(state, table, battle, seat)
        else:
            table.say("{seat} takes the fight for {node} back from the bot.", seat=seat, node=self.node)
            _retract(battle, seat)

    def describe(self, state: LinkedCampaign) -> str:
        return f"Resolve {self.node} now" if self.agree else f"Fight for {self.node} myself"


class Across(Order[LinkedCampaign], Generic[Inner]):
    """A Mech Operations order, for the fight at `node`."""

    node: str
    order: Inner

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if self.node not in state.links:
            return Refusal(f"No battle at {self.node[:80]} is being fought as Mech Operations.", RULE)
        fight = state.links[self.node].fight
        if seat != ORGANISER and seat not in fight.seats:
            return Refusal(f"You have no part in the battle of {self.node}.", RULE)
        if fight.result:
            return Refusal(f"The fight at {self.node} is over, and has been reported.", RULE)
        return MECHOPS.why_not(as_known(state, self.node, seat), seat, self.order)

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        linked = state.links[self.node]
        table.thread = linked.thread  # `in_thread` would take a tenth of the order's time
        fight, order = linked.fight, self.order
        were_fighting = [unit.name for unit in fight.fighting]
        if isinstance(order, CorrectUnit):
            reveal(state, table, self.node, fight.units[order.unit])
        elif seat != ORGANISER and not isinstance(order, Hold | Concede):
            reveal(state, table, self.node, fight.actor)
        linked.before_any_attack &= not isinstance(order, Attack)
        order.carry_out(fight, seat, table)
        reveal_those_found(state, table, self.node)
        if linked.geniuses:
            review_command(state, linked)  # before the next round's initiative
        MECHOPS.advance(linked.fight, table)
        note_departures(linked, were_fighting)
        table.thread = ""
        if linked.fight.result:
            file_report(state, table, state.battles[self.node])

    def describe(self, state: LinkedCampaign) -> str:
        return self.order.describe(state.links[self.node].fight)


class InFight(Across[PlayersOrder]):
    pass


class CorrectFight(Across[OrganisersOrder]):
    by_organiser = True
