"""What the players' files add to the pages: a unit's values, a battle's lists, and the file that comes back."""

from collections import defaultdict
from typing import Any

from wartable.engine.refusals import Refused
from wartable.engine.words import listed
from wartable.web.pages import Context, Download
from wartable.web.visit import Visit
from wartable_games.nachtfalke.bridges.mechops.cards import blueprint_card, card_from
from wartable_games.nachtfalke.bridges.mechops.orders import SetCard
from wartable_games.nachtfalke.files.megamek import going_out
from wartable_games.nachtfalke.files.megamek.coming_back import draft_report
from wartable_games.nachtfalke.files.megamek.matching import NOBODY
from wartable_games.nachtfalke.rules.state import Battle, Campaign, Unit
from wartable_games.nachtfalke.web.catalogue import catalogue_of
from wartable_games.nachtfalke.web.force_lists import uploaded_list

SLUG = "unit-list"


def about_unit(visit: Visit[Any], unit: Unit) -> Context:
    """Values that have come into the catalogue since the unit was bought are on offer."""
    design = catalogue_of(visit.site).find(unit.blueprint.name if unit.blueprint else unit.name)
    card = design and design.kind is unit.kind and card_from(design.name, design.values, design.tons)
    is_new = card and card != visit.state.card_of(unit)
    offers: Context = {
        "from_catalogue": visit.legal(SetCard(unit.id, card), "Use the catalogue's values") if card and is_new else []
    }
    if not blueprint_card(unit):
        return offers
    return offers | {"has_values": True, "generic_again": visit.legal(SetCard(unit.id), "Use its design's values")}


def about_battle(visit: Visit[Campaign], battle: Battle) -> Context:
    if battle.stage != "fight" or battle.filing:
        return {}
    cautions = defaultdict(list)
    for unit, caution in going_out.cautions(going_out.sent_from(visit.state, battle, catalogue_of(visit.site))):
        cautions[caution].append(unit)
    return {
        "unit_lists": [
            (listed(side.seats), visit.url(f"download/{SLUG}", at=battle.node, side=side.seats[0]))
            for side in battle.sides
        ],
        "cautions": list(cautions.items()),
    }


def download(visit: Visit[Campaign]) -> Download | None:
    battle, seat = visit.state.battles.get(visit.query.get("at", "")), visit.query.get("side")
    if not battle or seat not in battle.seats:
        return None
    side = battle.side_of(seat)
    content = going_out.unit_list(visit.state, battle, side, catalogue_of(visit.site))
    return Download(f"{battle.node} - turn {visit.state.turn} - {listed(side.seats)[:80]}.mul", content)


def about_report(visit: Visit[Campaign], battle: Battle) -> Context:
    """Nothing, unless a file has come."""
    try:
        record = uploaded_list(visit)
    except Refused as refused:
        return {"refused": refused}
    if not record:
        return {}
    answers = {place: answer for place in range(len(record.units)) if (answer := visit.query.get(f"is.{place}"))}
    draft = draft_report(visit.state, battle, record, catalogue_of(visit.site), answers)
    matching = draft.matching
    free = {each.unit.id: f"{each.unit.owner}'s {each.unit.name}, {each.entity.pilot}" for each in matching.free[::-1]}
    unsettled = [at for at in matching.strangers if answers.get(at) != NOBODY and at not in matching.pairs.values()]
    return {
        "draft": draft,
        "upload": visit.query["upload"],
        "strangers": [(place, record.units[place], answers.get(place)) for place in matching.strangers],
        "candidates": {"": "Choose…", **dict(reversed(free.items())), NOBODY: "None of the campaign's"},
        "must_match": bool(unsettled and free),
        "taken_twice": any(place in answers for place in unsettled),
    }
