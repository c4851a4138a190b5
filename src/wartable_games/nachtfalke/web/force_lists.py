"""A .mul list or MekBay's export as a force: a player buys it, and the organiser adds it as it stands."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from wartable.engine.refusals import Refused
from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.files.megamek.enlisting import PRICED_BY_WEIGHT, Recruit, can_be_priced, recruits_from
from wartable_games.nachtfalke.files.megamek.entities import DEAD, UnitList
from wartable_games.nachtfalke.files.megamek.files import read_force
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.forces import AddForce, BuyForce
from wartable_games.nachtfalke.rules.shop import open_bases
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage, Kind, Rating
from wartable_games.nachtfalke.web.catalogue import SHOWN, catalogue_of
from wartable_games.nachtfalke.web.labels import LABELS

Choice = TypeVar("Choice", bound=str)
Reader = Callable[[Sequence[tuple[str, bytes]]], UnitList]


def uploaded_list(viewer: Viewer[Campaign], reader: Reader) -> UnitList | None:
    """The list that the page's address names."""
    key = viewer.query.get("upload")
    return viewer.site.pending_uploads.get(key).read(reader) if key and viewer.site else None


def _chosen(viewer: Viewer[Campaign], field: str, choices: Iterable[Choice]) -> Choice | None:
    return next((choice for choice in choices if choice == viewer.query.get(field)), None)


def context(viewer: Viewer[Campaign], tab: str) -> Context:
    """Nothing, unless a file has come. What the players choose goes into the address, and makes a new preview."""
    try:
        listed = uploaded_list(viewer, read_force)
    except Refused as refused:
        return {"refused": refused}
    if not listed:
        return {}
    state = viewer.state
    owner = (_chosen(viewer, "owner", state.playing) or state.seats[0]) if viewer.is_organiser else viewer.seat
    nodes = sorted(state.nodes) if viewer.is_organiser else open_bases(state, owner)
    node = _chosen(viewer, "node", nodes) or next(iter(open_bases(state, owner) or nodes), "")
    rows = [
        _row(viewer, n, each, owner, node) for n, each in enumerate(recruits_from(listed, catalogue_of(viewer.site)))
    ]
    taken = [row for row in rows if row["taken"]]
    ready = taken and all(row["order"] for row in taken)
    order = (AddForce if viewer.is_organiser else BuyForce)([row["order"] for row in taken]) if ready else None
    total = f" for {order.price(state, owner)} WP" if isinstance(order, BuyForce) else ""
    then = viewer.url("forces", player=owner)
    return LABELS | {
        "heaviest": costs.HEAVIEST,
        "recruits": rows,
        "skipped": listed.skipped[:SHOWN],
        "skipped_in_all": len(listed.skipped),
        "upload": viewer.query["upload"],
        "owner": owner,
        "node": node,
        "nodes": nodes,
        "enlist": order and viewer.button(order, order.describe(state) + total, then=then),
        "unanswered": [row["design"].name for row in taken if not row["order"]],
        "back": viewer.url(tab),
    }


def _about(recruit: Recruit, *, with_wounds: bool) -> str:
    design = recruit.design.gist if recruit.is_described else "Not in the catalogue"
    if not (crew := recruit.entry.crew):
        return design
    pilot = [crew.name or "Unnamed pilot"]
    if crew.piloting is not None and crew.gunnery is not None:
        pilot += [f"piloting {crew.piloting}", f"gunnery {crew.gunnery}"]
    if with_wounds and crew.hits:
        pilot.append("dead" if crew.hits >= DEAD else counted(crew.hits, "wound"))
    return f"{design} · {', '.join(pilot)}"


def _row(viewer: Viewer[Campaign], number: int, recruit: Recruit, owner: str, node: str) -> Context:
    state, known = viewer.state, recruit.design
    asks = not (recruit.is_described and can_be_priced(known))
    if asks:
        tons = whole_number(viewer.query.get(f"tons.{number}"))
        kind = _chosen(viewer, f"kind.{number}", Kind) or known.kind
        recruit = replace(
            recruit, design=replace(known, kind=kind, tons=tons if tons and tons <= costs.HEAVIEST else None)
        )
    design, assessed, faction = recruit.design, recruit.assessed, state.players[owner].faction
    rating = _chosen(viewer, f"rating.{number}", Rating) or recruit.rating
    damage = _chosen(viewer, f"damage.{number}", Damage) or (None if assessed.doubt else assessed.damage)
    row: Context = {"number": number, "design": design, "rating": rating, "order": None}
    starred = viewer.is_organiser or state.options.starred_units == "all"
    barred = None
    if design.kind and can_be_priced(design):
        barred = costs.why_not_sold_to(faction, design.kind, design.tons, starred)
        if viewer.is_organiser:
            row["order"] = damage and recruit.added(owner, node, rating, damage)
        elif not barred:
            row["order"] = recruit.bought(rating, node or None)
            row["price"] = row["order"].price(state, faction)
    is_scrap = viewer.is_organiser and design.kind is not Kind.MECH and assessed.damage is Damage.DESTROYED
    by_default = bool(known.kind) and not barred and not is_scrap
    return row | {
        "taken": viewer.query.get(f"take.{number}", str(by_default).lower()) == "true",
        "asks": asks and not (recruit.is_described and not known.kind),
        "asks_tons": asks and design.kind in PRICED_BY_WEIGHT,
        "about": _about(recruit, with_wounds=viewer.is_organiser),
        "barred": barred,
        "doubt": assessed.doubt,
        "damage": damage,
    }
