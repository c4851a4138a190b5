"""The shop: every design, its price, and why it can't be had."""

from wartable.rulesets.nachtfalke import costs
from wartable.rulesets.nachtfalke.checks import why_no_base, why_no_room
from wartable.rulesets.nachtfalke.shop import Buy
from wartable.rulesets.nachtfalke.state import Campaign
from wartable.rulesets.nachtfalke.terms import Kind
from wartable.web.nachtfalke.forces import why_closed
from wartable.web.pages import Context
from wartable.web.visit import Visit

SHELVES = {"mechs": "'Mechs", "others": "Vehicles and infantry"}
VEHICLE_TONS = {"light": (1, 35), "medium": (36, 55), "heavy": (56, 75), "assault": (76, 300)}


def _design(visit: Visit[Campaign], number: int) -> Context:
    state, (kind, tons) = visit.state, costs.CATALOGUE[number]
    faction, shelf = state.players[visit.seat].faction, "mechs" if kind is Kind.MECH else "others"
    sold = not costs.why_not_sold_to(faction, kind, tons, state.options.starred_units == "all")
    weight = costs.weight_class(kind, tons or 0)
    return {
        "kind": kind.value,
        "tons": tons,
        "tons_range": VEHICLE_TONS[weight] if kind is Kind.VEHICLE else (101, 200) if weight == "superheavy" else None,
        "name": costs.design_name(kind, tons) if kind is Kind.MECH else costs.class_name(kind, tons),
        "price": costs.price(state.tables, kind, tons, faction) if sold else None,
        "totals": {
            key: f"{row}: {Buy(kind, tons, rating=key).price(state, faction)} WP"
            for key, row in state.tables.ratings.items()
            if sold
        },
        "movement": costs.movement(state.tables, kind, tons),
        "why_not": Buy(kind, tons).why_not_for_sale(state, visit.seat),
        "shelf": shelf,
        "url": visit.url("shop", shelf=shelf, design=number),
        "number": str(number),
    }


def context(visit: Visit[Campaign]) -> Context:
    state = visit.state
    shelf = visit.query.get("shelf") if visit.query.get("shelf") in SHELVES else "mechs"
    designs = [_design(visit, number) for number in range(len(costs.CATALOGUE))]
    closed = why_closed(visit)
    return {
        "closed": closed,
        "barred": why_no_base(state, visit.seat, "buy units") or why_no_room(state, visit.seat),
        "shelves": [(title, visit.url("shop", shelf=key), key == shelf) for key, title in SHELVES.items()],
        "designs": [design for design in designs if design["shelf"] == shelf],
        "chosen": not closed and next((each for each in designs if each["number"] == visit.query.get("design")), None),
        "back": visit.url("shop", shelf=shelf),
        "bases": state.bases_of(visit.seat),
        "faction": state.players[visit.seat].faction,
        "fielded": len(state.force(visit.seat)),
        "limit": state.tables.force_limit,
    }
