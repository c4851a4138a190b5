"""What is on sale, and how much power each unit has with each rating of pilot."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.mechops.rules.cards import Card
from wartable_games.nachtfalke.bots.strength import card_power, sheet_power
from wartable_games.nachtfalke.bridges.battletech import designs
from wartable_games.nachtfalke.bridges.battletech.shipped import orders_in_row
from wartable_games.nachtfalke.bridges.state import LinkedCampaign, generic_card
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.options import Options
from wartable_games.nachtfalke.rules.shop import INNER_SPHERE_SQUAD, Buy
from wartable_games.nachtfalke.rules.tables import MovementRow, Tables
from wartable_games.nachtfalke.rules.terms import Faction, Kind, Rating


class Ware(Struct, frozen=True, gc=False):
    """A row of the price table, with a pilot."""

    kind: Kind
    tons: int | None
    rating: Rating
    unit_class: str
    wp: int
    power: float
    moving: MovementRow


@lru_cache(maxsize=256)
def _designs(faction: Faction, kind: Kind, tons: int | None, mounted: bool) -> list[Buy]:
    """The shipped ones of a row that a faction may buy. A mounted force has only 'Mechs and squads that go together."""
    row = [
        each for each in orders_in_row(kind, tons) if not mounted or (each.omni if kind is Kind.MECH else each.rides)
    ]
    own = [(each, designs.read(each.design or "")) for each in row]
    most = INNER_SPHERE_SQUAD if kind is Kind.BATTLE_ARMOR and faction is Faction.IS else inf
    return [each for each, design in own if design.tech == faction.tech and len(design.structure) <= most]


def order_for(state: LinkedCampaign, seat: str, ware: Ware, base: str, mounted: bool) -> Buy:
    """A row's shipped designs cost the same. It takes them in turn, but an OmniMech while a squad lacks a carrier."""
    on_sale, force = _designs(state.players[seat].faction, ware.kind, ware.tons, mounted), state.force(seat)
    if sum(unit.rides - unit.omni for unit in force) > 0:
        on_sale = [each for each in on_sale if each.omni] or on_sale
    return replace(on_sale[state.players[seat].units_built % len(on_sale)], rating=ware.rating, node=base)


def wares(state: LinkedCampaign, seat: str, mounted: bool) -> Sequence[Ware]:
    faction, options = state.players[seat].faction, state.options
    return _wares(state.tables, faction, options, tuple(state.generic_cards.items()), mounted)


@lru_cache(maxsize=64)
def _wares(
    tables: Tables, faction: Faction, options: Options, own_cards: tuple[tuple[str, Card], ...], mounted: bool
) -> list[Ware]:
    """In Mech Operations a class has one card, so only its cheapest row is worth a look."""
    found: dict[tuple[object, Rating], Ware] = {}
    for (kind, tons), wp in sorted(costs.price_list(tables, faction), key=lambda row: row[1]):
        if costs.why_not_sold_to(faction, kind, tons, options.starred_units == "all"):
            continue
        if not (names := [str(each.design) for each in _designs(faction, kind, tons, mounted)]):
            continue
        card = generic_card(dict(own_cards), options, kind, tons, faction.tech)
        unit_class, moving = costs.unit_class(kind, tons), costs.movement(tables, kind, tons)
        for rating, pilot in tables.ratings.items():
            if options.battles == "mechops":
                row, power = costs.class_name(kind, tons), card_power(card, rating)
            else:
                row, power = costs.design_name(kind, tons), fmean(sheet_power(name, rating) for name in names)
            found.setdefault((row, rating), Ware(kind, tons, rating, unit_class, wp + pilot.wp, power, moving))
    return list(found.values())
