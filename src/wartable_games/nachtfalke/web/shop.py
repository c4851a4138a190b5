"""The shop: every design, its price, and why it can't be had."""

from msgspec.structs import replace

from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.enlisting import as_ordered, can_be_priced
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import why_no_room
from wartable_games.nachtfalke.rules.shop import Buy, open_bases, why_nowhere_to_buy
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.web import force_lists
from wartable_games.nachtfalke.web.catalogue import catalogue_of
from wartable_games.nachtfalke.web.forces import why_closed

SHOWN = 30
SHELVES = {"mechs": "'Mechs", "others": "Vehicles and infantry"}


def _for_sale(viewer: Viewer[Campaign], order: Buy) -> Context:
    state, kind, tons = viewer.state, order.kind, order.tons
    faction = state.players[viewer.seat].faction
    sold = not costs.why_not_sold_to(faction, kind, tons, state.options.starred_units == "all")
    return {
        "order": order.as_dict(),
        "kind": kind.value,
        "tons": tons,
        "omni": order.omni,
        "rides": order.rides,
        "price": costs.price(state.tables, kind, tons, faction) if sold else None,
        "totals": {
            key: f"{row}: {Buy(kind, tons, rating=key).price(state, faction)} WP"
            for key, row in state.tables.ratings.items()
            if sold
        },
        "movement": costs.movement(state.tables, kind, tons),
        "why_not": order.why_not_for_sale(state, viewer.seat),
    }


def _design(viewer: Viewer[Campaign], number: int) -> Context:
    kind, tons = costs.CATALOGUE[number]
    shelf = "mechs" if kind is Kind.MECH else "others"
    return _for_sale(viewer, Buy(kind, tons)) | {
        "tons_range": costs.tonnages_priced_alike(kind, tons or 0),
        "name": costs.design_name(kind, tons) if kind is Kind.MECH else costs.class_name(kind, tons),
        "shelf": shelf,
        "url": viewer.url("shop", shelf=shelf, design=number),
        "number": str(number),
    }


def _from_catalogue(viewer: Viewer[Campaign], label: str, design: Design, tons: int | None = None) -> Context:
    """MegaMek's tables give no tonnage, so for a design that is known only from one, the buyer gives it."""
    named = {"name": label, "gist": design.gist, "url": viewer.url("shop", q=viewer.query.get("q"), model=label)}
    if not can_be_priced(design) and not (tons and tons <= costs.HEAVIEST):
        return named | {"kind": str(design.kind), "needs_tons": True}
    return named | _for_sale(viewer, Buy(**as_ordered(design if design.tons else replace(design, tons=tons))))


def _search(viewer: Viewer[Campaign]) -> Context:
    catalogue, text, label = catalogue_of(viewer.site), viewer.query.get("q", "").strip(), viewer.query.get("model", "")
    known = catalogue.designs
    found: Context = {"has_catalogue": bool(known), "query": text}
    if text and known:
        labels = [each for each in catalogue.search(text) if known[each].kind]
        designs = [_from_catalogue(viewer, each, known[each]) for each in labels[:SHOWN]]
        found |= {"designs": designs, "more": len(labels) - len(designs), "back": viewer.url("shop", q=text)}
    if label in known and known[label].kind and not why_closed(viewer):
        found["chosen"] = _from_catalogue(viewer, label, known[label], whole_number(viewer.query.get("tons")))
    return found


def context(viewer: Viewer[Campaign]) -> Context:
    if "recruits" in (from_file := force_lists.context(viewer, "shop")):
        return from_file
    state = viewer.state
    shelf = viewer.query.get("shelf") if viewer.query.get("shelf") in SHELVES else "mechs"
    designs = [_design(viewer, number) for number in range(len(costs.CATALOGUE))]
    closed = why_closed(viewer)
    return {
        "closed": closed,
        "barred": why_nowhere_to_buy(state, viewer.seat) or why_no_room(state, viewer.seat),
        "shelves": [(title, viewer.url("shop", shelf=key), key == shelf) for key, title in SHELVES.items()],
        "designs": [design for design in designs if design["shelf"] == shelf],
        "chosen": not closed and next((each for each in designs if each["number"] == viewer.query.get("design")), None),
        "back": viewer.url("shop", shelf=shelf),
        "bases": open_bases(state, viewer.seat),
        "faction": state.players[viewer.seat].faction,
        "fielded": state.force_size(viewer.seat),
        "heaviest": costs.HEAVIEST,
        "limit": state.tables.force_limit,
        **_search(viewer),
        **from_file,
    }
