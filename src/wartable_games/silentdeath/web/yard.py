"""The shipyard: what a House may buy, and why it can't."""

from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.checks import why_not_pending
from wartable_games.silentdeath.rules.shipyard import READY_MADE_SKILL, BuyShips, Purchase
from wartable_games.silentdeath.rules.state import Campaign, Phase
from wartable_games.silentdeath.web.fleet import record

COUNTS, LONGEST_ORDER = range(1, 6), 30


def _cheapest(state: Campaign, names: list[str]) -> BuyShips:
    founding = state.phase is Phase.FOUNDING
    ships = [Purchase(name, skills=[1] * (2 + state.classes[name].gunners) if founding else []) for name in names]
    return BuyShips(ships, crewed=False)


def _url(viewer: Viewer[Campaign], names: list[str]) -> str:
    """An order in the making is its address: `design` has a line for each ship."""
    return viewer.url("yard", design="\n".join(names) or None)


def _obstacle(state: Campaign, seat: str, name: str) -> str:
    category = state.classes[name].category
    wait = next(wait for each, _, _, wait in record(state, seat) if each is category)
    if wait and state.on_offer(seat)[name].is_limited:
        return f"After {counted(wait, f'more {category}')}."
    refusal = _cheapest(state, [name]).why_not_for_sale(state, seat)
    return refusal.reason if refusal else ""


def context(viewer: Viewer[Campaign]) -> Context:
    state, seat = viewer.state, viewer.seat
    offer = state.on_offer(seat)
    designs = sorted(
        map(state.classes.__getitem__, offer), key=lambda each: (list(Category).index(each.category), each.points)
    )
    wanted = [*viewer.query.get("design", "").splitlines(), viewer.query.get("add", "")]
    if names := [name for name in wanted if name in offer][:LONGEST_ORDER]:
        return _order(viewer, names) | {"others": {each.name: f"{each.name}, {each.points} pts" for each in designs}}
    return {
        "closed": why_not_pending(state, seat, Phase.FOUNDING, Phase.AFTERWARDS),
        "record": record(state, seat),
        "designs": [
            {
                "design": design,
                "access": offer[design.name],
                "obstacle": _obstacle(state, seat, design.name),
                "url": _url(viewer, [design.name]),
            }
            for design in designs
        ],
    }


def _lot(viewer: Viewer[Campaign], names: list[str], name: str) -> Context:
    """An order's ships of one class."""
    design, first = viewer.state.classes[name], names.index(name)
    before, after = names[:first], [other for other in names[first:] if other != name]
    return {
        "design": design,
        "access": viewer.state.on_offer(viewer.seat)[name],
        "counts": [(n, n == names.count(name), _url(viewer, before + [name] * n + after)) for n in COUNTS],
        "without": before + after and _url(viewer, before + after),
        "places": [place for place, other in enumerate(names) if other == name],
        "skills": ["Piloting", "Gunnery", *(f"Gunner {n}" for n in range(1, design.gunners + 1))],
    }


def _order(viewer: Viewer[Campaign], names: list[str]) -> Context:
    state = viewer.state
    return {
        "so_far": "\n".join(names),
        "lots": [_lot(viewer, names, name) for name in dict.fromkeys(names)],
        "founding": state.phase is Phase.FOUNDING,
        "levels": range(1, state.tables.best_starting_skill + 1),
        "usual_skill": min(READY_MADE_SKILL, state.tables.best_starting_skill),
        "hulls": sum(state.classes[name].points for name in names),
        "crewed": BuyShips([Purchase(name) for name in names]).price(state, viewer.seat),
        "purse": state.players[viewer.seat].purse,
        "why_not": viewer.why_not(_cheapest(state, names)),
        "back": _url(viewer, []),
    }
