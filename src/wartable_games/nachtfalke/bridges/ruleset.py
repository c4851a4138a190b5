"""The campaign and its linked fights, as one rule set."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.engine.reference import Rule, load_reference, referee_rules
from wartable.engine.refusals import enforce
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.sheets import card_sheet
from wartable_games.nachtfalke.bridges import agreeing
from wartable_games.nachtfalke.bridges.battletech.battlefields import CorrectMapsheets
from wartable_games.nachtfalke.bridges.battletech.design_orders import SetDesign
from wartable_games.nachtfalke.bridges.bridge import Bridge
from wartable_games.nachtfalke.bridges.fighting import CorrectFight, InFight
from wartable_games.nachtfalke.bridges.games import BRIDGES, fights, under_way
from wartable_games.nachtfalke.bridges.mechops import card_orders
from wartable_games.nachtfalke.bridges.mechops.stand_ins import stand_ins
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import turn
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.ruleset import ORDERS, Nachtfalke
from wartable_games.nachtfalke.rules.setup import CampaignSetup
from wartable_games.nachtfalke.rules.tables import Tables


class LinkedSetup(CampaignSetup, kw_only=True):
    generic_cards: Annotated[list[Card], Meta(max_length=100)] = []
    initiative_at_once: bool = False


class LinkedNachtfalke(Nachtfalke[LinkedCampaign]):
    setup_type = LinkedSetup
    state_type = LinkedCampaign
    orders = (
        *ORDERS,
        agreeing.AgreeToMechops,
        agreeing.AgreeToBattletech,
        agreeing.ResolveNow,
        SetDesign,
        CorrectMapsheets,
        InFight,
        CorrectFight,
        card_orders.SetCard,
        card_orders.CorrectCard,
        card_orders.CorrectGenericCard,
    )

    def set_up(self, chosen: Any) -> LinkedCampaign:
        state = super().set_up(chosen)
        state.initiative_at_once = chosen.initiative_at_once
        for card in chosen.generic_cards:
            enforce(card_orders.why_not_generic(state, card))
            state.generic_cards[card.name] = card
        return state

    def advance(self, state: LinkedCampaign, table: Table) -> None:
        if state.links or state.battletech_links:
            _drop_stale_links(state, table)
        super().advance(state, table)
        if state.cards:
            state.cards = {unit: card for unit, card in state.cards.items() if unit in state.units}
            state.approved_cards = {unit: card for unit, card in state.approved_cards.items() if unit in state.units}
        if state.designs:
            for key in state.designs.keys() - {unit.design_key for unit in state.units.values()}:
                del state.designs[key]

    def carry_out(self, state: LinkedCampaign, seat: str, order: Order[LinkedCampaign], table: Table) -> None:
        """An order in a fight changes nothing that the campaign could play on from."""
        if isinstance(order, InFight):
            order.carry_out(state, seat, table)
        else:
            super().carry_out(state, seat, order, table)

    def waiting(self, state: LinkedCampaign) -> list[str]:
        seats = turn.waiting(state)
        if not state.battles:
            return seats
        for _, _, acting in under_way(state):
            seats += acting
        return [seat for seat in (*state.seats, ORGANISER) if seat in seats] if len(seats) > 1 else seats

    def any_choice(self, seen: LinkedCampaign, seat: str, random_source: RandomSource) -> Order[LinkedCampaign] | None:
        """A fight that waits for the seat comes before anything else."""
        for node, bridge, acting in under_way(seen) if seen.battles else ():
            order = seat in acting and bridge.rules.any_choice(bridge.as_known(seen, node, seat), seat, random_source)
            if order:
                return InFight(node, order)
        return super().any_choice(seen, seat, random_source)

    def proposals(self, state: LinkedCampaign, seat: str) -> Iterable[Order[LinkedCampaign]]:
        if not (state.battles and (due := _due(state, seat))):
            return super().proposals(state, seat)
        fighting = [
            InFight(node, order) for node, bridge, fight in due for order in bridge.rules.proposals(fight, seat)
        ]
        return [*fighting, *super().proposals(state, seat)]

    def prompt(self, state: LinkedCampaign, seat: str) -> str:
        for node, bridge, fight in _due(state, seat):
            return bridge.prompt(node, fight, seat)
        for node, (bridge, link) in fights(state).items():
            if (battle := state.battles.get(node)) and _fights_in_person(battle, seat):
                return f"{listed(bridge.rules.waiting(link.fight))} to act at {node}. Another battle needs you."
        return super().prompt(state, seat)

    def summary(self, state: LinkedCampaign, seat: str | None) -> list[Sheet]:
        sheets = super().summary(state, seat)
        for node, (bridge, _) in fights(state).items():
            sheets += bridge.rules.summary(bridge.as_known(state, node, seat or ""), seat)
        return sheets

    def written_rules(self) -> dict[str, Rule]:
        rules = load_reference(self.package)
        for bridge in BRIDGES.values():
            rules = rules | load_reference(bridge.package)
        rules = rules | referee_rules()
        for bridge in BRIDGES.values():
            rules = rules | bridge.rules.reference
        return rules

    def rule_tables_by(self, figures: Tables) -> dict[str, list[Sheet]]:
        tables = super().rule_tables_by(figures) | {card_orders.CARD_RULE: [card_sheet(stand_ins().card)]}
        for bridge in BRIDGES.values():
            tables |= bridge.rules.rule_tables_with(())
        return tables


def _due(state: LinkedCampaign, seat: str) -> list[tuple[str, Bridge[Any], Any]]:
    """Each fight that waits for the seat: its node, its bridge, and what the seat knows of it."""
    return [
        (node, bridge, bridge.as_known(state, node, seat))
        for node, bridge, acting in under_way(state)
        if seat in acting
    ]


def _fights_in_person(battle: Battle, seat: str) -> bool:
    return battle.stage == "away" and seat in battle.seats and seat not in battle.delegated


def _drop_stale_links(state: LinkedCampaign, table: Table) -> None:
    """A fight's battle may have been settled, called off or set up anew."""
    for node, (bridge, link) in fights(state).items():
        battle = state.battles.get(node)
        if not battle or not (battle.stage == "away" or battle.filing):
            del bridge.links(state)[node]
            if not link.fight.result:
                table.say("The {game} fight at {node} is broken off.", game=bridge.rules.title, node=node)


RULES = LinkedNachtfalke()
