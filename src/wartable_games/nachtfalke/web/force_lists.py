"""A .mul list as a force: a player buys it, and the organiser adds it as it stands."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from wartable.engine.refusals import Refused
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.visit import Visit
from wartable_games.nachtfalke.files.megamek.enlisting import PRICED_BY_WEIGHT, Recruit, can_be_priced, recruits_from
from wartable_games.nachtfalke.files.megamek.entities import UnitList
from wartable_games.nachtfalke.files.megamek.mul import read_one_list
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.forces import AddForce, BuyForce
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage, Kind, Rating
from wartable_games.nachtfalke.web.catalogue import catalogue_of
from wartable_games.nachtfalke.web.labels import LABELS

HEAVIEST = 300

Choice = TypeVar("Choice", bound=str)


def uploaded_list(visit: Visit[Campaign]) -> UnitList | None:
    """The list that the page's address names."""
    key = visit.query.get("upload")
    return visit.site.tray.get(key).read(read_one_list) if key and visit.site else None


def _chosen(visit: Visit[Campaign], field: str, choices: Iterable[Choice]) -> Choice | None:
    return next((choice for choice in choices if choice == visit.query.get(field)), None)


def context(visit: Visit[Campaign], tab: str) -> Context:
    """Nothing, unless a file has come. What the players choose goes into the address, and makes a new preview."""
    try:
        listed = uploaded_list(visit)
    except Refused as refused:
        return {"refused": refused}
    if not listed:
        return {}
    state = visit.state
    owner = (_chosen(visit, "owner", state.playing) or state.seats[0]) if visit.is_organiser else visit.seat
    nodes = sorted(state.nodes) if visit.is_organiser else state.bases_of(owner)
    node = _chosen(visit, "node", nodes) or next(iter(state.bases_of(owner) or nodes), "")
    rows = [_row(visit, n, each, owner, node) for n, each in enumerate(recruits_from(listed, catalogue_of(visit.site)))]
    taken = [row for row in rows if row["taken"]]
    ready = taken and all(row["order"] for row in taken)
    order = (AddForce if visit.is_organiser else BuyForce)([row["order"] for row in taken]) if ready else None
    total = f" for {order.price(state, owner)} WP" if isinstance(order, BuyForce) else ""
    then = visit.url("forces", player=owner)
    return LABELS | {
        "recruits": rows,
        "upload": visit.query["upload"],
        "owner": owner,
        "node": node,
        "nodes": nodes,
        "enlist": order and visit.offer(order, order.describe(state) + total, then=then),
        "unanswered": [row["design"].name for row in taken if not row["order"]],
        "back": visit.url(tab),
    }


def _row(visit: Visit[Campaign], number: int, recruit: Recruit, owner: str, node: str) -> Context:
    state, known = visit.state, recruit.design
    asks = not (recruit.in_catalogue and can_be_priced(known))
    if asks:
        tons = whole_number(visit.query.get(f"tons.{number}"))
        kind = _chosen(visit, f"kind.{number}", Kind) or known.kind
        recruit = replace(recruit, design=replace(known, kind=kind, tons=tons if tons and tons <= HEAVIEST else None))
    design, assessed, faction = recruit.design, recruit.assessed, state.players[owner].faction
    rating = _chosen(visit, f"rating.{number}", Rating) or recruit.rating
    damage = _chosen(visit, f"damage.{number}", Damage) or (None if assessed.doubt else assessed.damage)
    row: Context = {"number": number, "design": design, "crew": recruit.entry.crew, "rating": rating, "order": None}
    starred = visit.is_organiser or state.options.starred_units == "all"
    barred = None
    if design.kind and can_be_priced(design):
        barred = costs.why_not_sold_to(faction, design.kind, design.tons, starred)
        if visit.is_organiser:
            row["order"] = damage and recruit.added(owner, node, rating, damage)
        elif not barred:
            row["order"] = recruit.bought(rating, node or None)
            row["price"] = row["order"].price(state, faction)
    is_scrap = visit.is_organiser and design.kind is not Kind.MECH and assessed.damage is Damage.DESTROYED
    by_default = bool(known.kind) and not barred and not is_scrap
    return row | {
        "taken": visit.query.get(f"take.{number}", str(by_default).lower()) == "true",
        "asks": asks and not (recruit.in_catalogue and not known.kind),
        "asks_tons": asks and design.kind in PRICED_BY_WEIGHT,
        "in_catalogue": recruit.in_catalogue,
        "barred": barred,
        "doubt": assessed.doubt,
        "damage": damage,
    }
