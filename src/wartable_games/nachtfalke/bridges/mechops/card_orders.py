"""The orders that set the cards which units fight with."""

from wartable.engine.corrections import Correction
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.mechops.rules.aspects import has_its_own_rule, is_jump
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.checks import why_not_own

CARD_RULE = "nachtfalke.ruling.31"


def why_cant_field(card: Card) -> Refusal | None:
    """A fight would refuse such a card, at a moment when it can no longer be changed."""
    for aspect in card.aspects:
        if has_its_own_rule(aspect) and not is_jump(aspect):
            return Refusal(f"A card can't have the aspect {aspect}, which has a rule of its own.", CARD_RULE)
    return None


class SetCard(Order[LinkedCampaign]):
    """Give a unit its own BattleForce values or, with no card, the generic ones again."""

    unit: str
    card: Card | None = None

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if refusal := why_not_own(state, seat, self.unit) or (self.card and why_cant_field(self.card)):
            return refusal
        unit = state.units[self.unit]
        battle = state.battles.get(unit.node)
        if battle and unit.id in battle.units and set(battle.agreed) - {seat}:
            return Refusal(f"Others have agreed to the fight at {unit.node}, so its cards stay as they are.", CARD_RULE)
        if self.card == state.cards.get(unit.id):
            return Refusal(f"{unit.name} has that card already.", CARD_RULE)
        return None

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        state.cards.pop(unit.id, None)
        state.approved_cards.pop(unit.id, None)
        if self.card:
            state.cards[unit.id] = self.card
        table.say(
            "{seat}'s {unit} fights with {card}.", seat=seat, unit=unit.name, card=card_in_words(state.card_of(unit))
        )

    def describe(self, state: LinkedCampaign) -> str:
        return f"Set the card of {state.units[self.unit].name}"


class CorrectCard(Correction[LinkedCampaign]):
    """Give a unit a card that bots accept too."""

    unit: str
    card: Card

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if self.unit not in state.units:
            return Refusal(f"There is no unit {self.unit[:80]!r}.", CARD_RULE)
        unit = state.units[self.unit]
        if self.card == state.standard_card(unit) == state.card_of(unit):
            return Refusal(f"{unit.name} has that card already.", CARD_RULE)
        return why_cant_field(self.card)

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        state.cards[unit.id] = state.approved_cards[unit.id] = self.card
        self.announce(table, f"{unit.owner}'s {unit.name} fights with {card_in_words(self.card)}")


def why_not_generic(state: LinkedCampaign, card: Card) -> Refusal | None:
    if card.name in state.card_table:
        return why_cant_field(card)
    return Refusal(f"A generic card is named for its class: {listed(state.card_table, 'or')}.", CARD_RULE)


class CorrectGenericCard(Correction[LinkedCampaign]):
    card: Card

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        return why_not_generic(state, self.card)

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        state.generic_cards[self.card.name] = self.card
        self.announce(table, f"a generic {self.card.name} has {card_in_words(self.card)}")
