"""A campaign with its linked fights."""

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bridges.mechops.cards import blueprint_card, is_credible
from wartable_games.nachtfalke.bridges.mechops.stand_ins import shipped_cards
from wartable_games.nachtfalke.rules.costs import class_name
from wartable_games.nachtfalke.rules.state import Campaign, Unit
from wartable_games.nachtfalke.rules.terms import Kind, Tech

MOST = 99  # of any value on a card


def _stronger(card: Card) -> Card:
    """What a Clan gets for its higher prices."""
    short = min(card.short + 1, MOST) if isinstance(card.short, int) else 1
    return replace(card, armor=min(card.armor + 1, MOST), short=short)


class Link(Struct):
    fight: Fight
    thread: str  # marks its lines in the log
    units: dict[str, str]  # the campaign's id for each name in the fight
    armor: dict[str, int]  # what each unit went in with
    geniuses: list[str] = []  # the units whose pilots went in with Tactical Genius
    hid_in: dict[str, str] = {}  # by unit, once it is revealed: the zone that it started in
    searched: list[str] = []  # the zones that attackers have entered while units were hidden
    stranded: list[str] = []  # the units that conceding left on the field
    captors: dict[str, str] = {}  # by unit: the seat that took its pilot
    before_any_attack: bool = False
    withdrawn: list[str] = []  # the seats that left before any attack


class LinkedCampaign(Campaign, kw_only=True):
    links: dict[str, Link] = {}  # by node; a fight that is over stays until its report is settled
    cards: dict[str, Card] = {}  # by unit: its own BattleForce values
    approved_cards: dict[str, Card] = {}  # by unit: what the organiser has set
    generic_cards: dict[str, Card] = {}  # by class: those that the group has changed
    fights_begun: int = 0

    @property
    def card_table(self) -> dict[str, Card]:
        return shipped_cards() | self.generic_cards

    def generic_card(self, kind: Kind, tons: float | None, tech: Tech) -> Card:
        name = class_name(kind, tons)
        card = self.generic_cards.get(name) or shipped_cards()[name]
        return _stronger(card) if self.options.clan_cards == "stronger" and tech is Tech.CLAN else card

    def card_of(self, unit: Unit) -> Card:
        return self.cards.get(unit.id) or blueprint_card(unit) or self.generic_card(unit.kind, unit.tons, unit.tech)

    def standard_card(self, unit: Unit) -> Card:
        """The organiser's, the design's or the generic one. A design comes with its buyer's order, so it is checked."""
        generic, design = self.generic_card(unit.kind, unit.tons, unit.tech), blueprint_card(unit)
        genuine = unit.blueprint.in_catalogue if unit.blueprint else None
        if design and genuine is None:
            genuine = is_credible(design, generic)
        return self.approved_cards.get(unit.id) or (design if design and genuine else generic)
