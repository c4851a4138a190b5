"""A campaign with its linked fights."""

from functools import lru_cache

from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable_games.battletech.rules.units import designs as battletech
from wartable_games.mechops.rules.cards import Card
from wartable_games.nachtfalke.bridges.battletech import designs, sheets, weapons
from wartable_games.nachtfalke.bridges.battletech.link import BattleTechLink
from wartable_games.nachtfalke.bridges.mechops.cards import LARGEST_VALUE, blueprint_card, is_credible
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.mechops.stand_ins import shipped_cards
from wartable_games.nachtfalke.rules.blueprints import Design, Scars
from wartable_games.nachtfalke.rules.costs import class_name, price
from wartable_games.nachtfalke.rules.options import Options
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Faction, Kind, Tech
from wartable_games.nachtfalke.rules.units import Unit


@lru_cache(maxsize=256)
def _stronger(card: Card) -> Card:
    """What a Clan gets for its higher prices."""
    short = min(card.short + 1, LARGEST_VALUE) if isinstance(card.short, int) else 1
    return replace(card, armor=min(card.armor + 1, LARGEST_VALUE), short=short)


def generic_card(own: dict[str, Card], options: Options, kind: Kind, tons: float | None, tech: Tech) -> Card:
    """`own` holds those that the group has changed."""
    name = class_name(kind, tons)
    card = own.get(name) or shipped_cards()[name]
    return _stronger(card) if options.clan_cards == "stronger" and tech is Tech.CLAN else card


class LinkedCampaign(Campaign, kw_only=True):
    links: dict[str, MechopsLink] = {}  # by node; a fight that is over stays until its report is settled
    battletech_links: dict[str, BattleTechLink] = {}  # likewise
    cards: dict[str, Card] = {}  # by unit: its own BattleForce values
    approved_cards: dict[str, Card] = {}  # by unit: what the organiser has set
    generic_cards: dict[str, Card] = {}  # by class: those that the group has changed
    designs: dict[str, bytes] = {}  # packed, by the key that units have: each is kept once
    used_boards: dict[str, dict[str, bytes]] = {}  # packed, by node and then by the number of sheets
    chosen_boards: dict[str, bytes] = {}  # packed, by node: the organiser's
    fights_begun: int = 0
    initiative_at_once: bool = False  # in its fights of Mech Operations

    def why_not_design(self, design: Design, kind: Kind, tons: float | None, tech: Tech) -> Refusal | None:
        return designs.why_not_for(design, kind, tons, tech)

    def troopers_in(self, design: Design) -> int:
        return len(designs.read(design).structure)

    def keep_design(self, design: Design) -> str:
        key, packed = designs.packed(designs.read(design))
        self.designs.setdefault(key, packed)
        return key

    def design_of(self, unit: Unit) -> battletech.Design:
        """Its own, or else a stand-in."""
        if unit.design_key:
            return designs.unpacked(self.designs[unit.design_key])
        return self.stand_in_for(unit)

    def stand_in_for(self, unit: Unit) -> battletech.Design:
        """A squad that cost more than the Inner Sphere's is one of the larger ones."""
        is_large = unit.kind is Kind.BATTLE_ARMOR and unit.price > price(self.tables, unit.kind, None, Faction.IS)
        return designs.stand_in(unit.kind, unit.tons, unit.tech, is_large)

    def design_name(self, unit: Unit) -> str | None:
        return self.design_of(unit).name if unit.design_key else None

    def shipped_design_named(self, name: str) -> str | None:
        return designs.shipped_named(name)

    def scars_after_repair(self, unit: Unit) -> Scars:
        return sheets.scars_after_repair(unit, self.design_of(unit)) if unit.scars else ()

    def weapon_named(self, name: str) -> str | None:
        return weapons.named(name)

    def weapon_names(self) -> list[str]:
        return weapons.names()

    @property
    def card_table(self) -> dict[str, Card]:
        return shipped_cards() | self.generic_cards

    def generic_card(self, kind: Kind, tons: float | None, tech: Tech) -> Card:
        return generic_card(self.generic_cards, self.options, kind, tons, tech)

    def card_of(self, unit: Unit) -> Card:
        return self.cards.get(unit.id) or blueprint_card(unit) or self.generic_card(unit.kind, unit.tons, unit.tech)

    def standard_card(self, unit: Unit) -> Card:
        """The organiser's, the design's or the generic one. A design comes with its buyer's order, so it is checked."""
        generic, design = self.generic_card(unit.kind, unit.tons, unit.tech), blueprint_card(unit)
        genuine = unit.blueprint.in_catalogue if unit.blueprint else None
        if design and genuine is None:
            genuine = is_credible(design, generic)
        return self.approved_cards.get(unit.id) or (design if design and genuine else generic)
