"""The shipyard: what a House may buy, and why it can't."""

from wartable.rulesets.silentdeath.catalogue import Category
from wartable.rulesets.silentdeath.checks import why_not_pending
from wartable.rulesets.silentdeath.shipyard import STARTING_SKILLS, BuyShips, Purchase
from wartable.rulesets.silentdeath.state import Campaign, Phase
from wartable.web.common_tabs import whole_number
from wartable.web.pages import Context
from wartable.web.silentdeath.fleet import record
from wartable.web.visit import Visit

MOST_AT_ONCE = 5


def _cheapest(state: Campaign, name: str, count: int = 1) -> BuyShips:
    skills = [1] * (2 + state.classes[name].gunners) if state.phase is Phase.FOUNDING else []
    return BuyShips([Purchase(name, skills=skills)] * count, crewed=False)


def context(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    offer = state.on_offer(seat)
    closed = why_not_pending(state, seat, Phase.FOUNDING, Phase.AFTERWARDS)
    if not closed and (name := visit.query.get("design")) in offer:
        return _purchase(visit, str(name))
    designs = sorted(
        map(state.classes.__getitem__, offer), key=lambda each: (list(Category).index(each.category), each.points)
    )
    return {
        "closed": closed,
        "record": record(state, seat),
        "designs": [
            {
                "design": design,
                "access": offer[design.name],
                "why_not": _cheapest(state, design.name).why_not_for_sale(state, seat),
                "url": visit.url("yard", design=design.name),
            }
            for design in designs
        ],
    }


def _purchase(visit: Visit[Campaign], name: str) -> Context:
    state, design = visit.state, visit.state.classes[name]
    count = min(whole_number(visit.query.get("count")) or 1, MOST_AT_ONCE)
    return {
        "chosen": design,
        "access": state.on_offer(visit.seat)[name],
        "counts": [(n, n == count, visit.url("yard", design=name, count=n)) for n in range(1, MOST_AT_ONCE + 1)],
        "count": count,
        "founding": state.phase is Phase.FOUNDING,
        "levels": STARTING_SKILLS,
        "skills": ["Piloting", "Gunnery", *(f"Gunner {n}" for n in range(1, design.gunners + 1))],
        "hulls": design.points * count,
        "crewed": BuyShips([Purchase(name)] * count).price(state, visit.seat),
        "purse": state.players[visit.seat].purse,
        "why_not": _cheapest(state, name, count).why_not_for_sale(state, visit.seat),
        "back": visit.url("yard"),
    }
