"""The campaign and its linked fights, as one rule set."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, cast

from msgspec import Meta
from msgspec.structs import asdict

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.engine.reference import Rule, load_reference, referee_rules
from wartable.engine.refusals import enforce
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable_games.mechops.rules import RULES as MECHOPS
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.ruleset import PlayersOrder
from wartable_games.mechops.rules.sheets import card_sheet
from wartable_games.nachtfalke.bridges.mechops import card_orders, orders
from wartable_games.nachtfalke.bridges.mechops.hiding import as_known
from wartable_games.nachtfalke.bridges.mechops.stand_ins import PACKAGE, stand_ins
from wartable_games.nachtfalke.bridges.mechops.state import LinkedCampaign
from wartable_games.nachtfalke.rules import turn
from wartable_games.nachtfalke.rules.ruleset import ORDERS, Nachtfalke
from wartable_games.nachtfalke.rules.setup import CampaignSetup


class LinkedSetup(CampaignSetup, kw_only=True):
    generic_cards: Annotated[list[Card], Meta(max_length=100)] = []


def acting(state: LinkedCampaign, seat: str) -> list[str]:
    """The nodes whose fights wait for a seat."""
    return [node for node, link in state.links.items() if seat in MECHOPS.waiting(link.fight)]


class LinkedNachtfalke(Nachtfalke[LinkedCampaign]):
    setup_type = LinkedSetup
    state_type = LinkedCampaign
    orders = (
        *ORDERS,
        orders.AgreeToMechops,
        orders.ResolveNow,
        orders.InFight,
        orders.CorrectFight,
        card_orders.SetCard,
        card_orders.CorrectCard,
        card_orders.CorrectGenericCard,
    )

    def set_up(self, chosen: Any) -> LinkedCampaign:
        state = LinkedCampaign(**asdict(super().set_up(chosen)))
        for card in chosen.generic_cards:
            enforce(card_orders.why_not_generic(state, card))
            state.generic_cards[card.name] = card
        return state

    def advance(self, state: LinkedCampaign, table: Table) -> None:
        if state.links:
            _drop_stale_links(state, table)
        super().advance(state, table)
        if state.cards:
            state.cards = {unit: card for unit, card in state.cards.items() if unit in state.units}
            state.approved_cards = {unit: card for unit, card in state.approved_cards.items() if unit in state.units}

    def play(self, state: LinkedCampaign, seat: str, order: Order[LinkedCampaign], table: Table) -> None:
        """An order in a fight changes nothing that the campaign could play on from."""
        if not isinstance(order, orders.InFight):
            return super().play(state, seat, order, table)
        enforce(self.why_not(state, seat, order))
        return order.carry_out(state, seat, table)

    def waiting(self, state: LinkedCampaign) -> list[str]:
        seats = turn.waiting(state)
        for link in state.links.values():
            seats += MECHOPS.waiting(link.fight)
        return [seat for seat in (*state.seats, ORGANISER) if seat in seats] if state.links and seats[1:] else seats

    def any_choice(self, seen: LinkedCampaign, seat: str, random_source: RandomSource) -> Order[LinkedCampaign] | None:
        """A fight that waits for the seat comes before anything else."""
        for node in acting(seen, seat):
            if order := MECHOPS.any_choice(as_known(seen, node, seat), seat, random_source):
                return orders.InFight(node, cast(PlayersOrder, order))
        return super().any_choice(seen, seat, random_source)

    def proposals(self, state: LinkedCampaign, seat: str) -> Iterable[Order[LinkedCampaign]]:
        if not state.links:
            return super().proposals(state, seat)
        fighting = [
            orders.InFight(node, cast(PlayersOrder, order))
            for node in acting(state, seat)
            for order in MECHOPS.proposals(as_known(state, node, seat), seat)
        ]
        return [*fighting, *super().proposals(state, seat)]

    def prompt(self, state: LinkedCampaign, seat: str) -> str:
        for node in acting(state, seat):
            return f"At {node}, {MECHOPS.prompt(state.links[node].fight, seat)}"
        return super().prompt(state, seat)

    def summary(self, state: LinkedCampaign, seat: str | None) -> list[Sheet]:
        fights = [sheet for node in state.links for sheet in MECHOPS.summary(as_known(state, node, seat or ""), seat)]
        return super().summary(state, seat) + fights

    @cached_property
    def reference(self) -> dict[str, Rule]:
        return load_reference(self.package) | load_reference(PACKAGE) | referee_rules() | MECHOPS.reference

    def rule_tables(self) -> dict[str, list[Sheet]]:
        return super().rule_tables() | MECHOPS.rule_tables() | {card_orders.CARD_RULE: [card_sheet(stand_ins().card)]}


def _drop_stale_links(state: LinkedCampaign, table: Table) -> None:
    """A fight's battle may have been settled, called off or set up anew."""
    for node, link in list(state.links.items()):
        battle = state.battles.get(node)
        if not battle or not (battle.stage == "away" or battle.filing):
            del state.links[node]
            if not link.fight.result:
                table.say("The Mech Operations fight at {node} is broken off.", node=node)
