"""What the players' files add to the pages: a unit's values, a battle's lists, and the file that comes back."""

from collections import defaultdict
from typing import Any

from wartable.engine.refusals import Refused
from wartable.engine.words import listed
from wartable.web.pages import Context, Download
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.bridges.mechops.card_orders import SetCard
from wartable_games.nachtfalke.bridges.mechops.cards import blueprint_card, card_from
from wartable_games.nachtfalke.files.megamek import going_out, pilot_options
from wartable_games.nachtfalke.files.megamek.coming_back import draft_report
from wartable_games.nachtfalke.files.megamek.matching import NOBODY
from wartable_games.nachtfalke.files.megamek.mul import read_one_list
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.catalogue import catalogue_of
from wartable_games.nachtfalke.web.force_lists import uploaded_list

SLUG = "unit-list"


def about_unit(viewer: Viewer[Any], unit: Unit) -> Context:
    """Values that have come into the catalogue since the unit was bought are on offer."""
    design = catalogue_of(viewer.site).find(unit.catalogue_name)
    card = design and design.kind is unit.kind and card_from(design.name, design.values, design.tons)
    is_new = card and card != viewer.state.card_of(unit)
    offers: Context = {
        "from_catalogue": viewer.button_if_legal(SetCard(unit.id, card), "Use the catalogue's values")
        if card and is_new
        else []
    }
    if not blueprint_card(unit):
        return offers
    return offers | {
        "has_values": True,
        "generic_again": viewer.button_if_legal(SetCard(unit.id), "Use its design's values"),
    }


def about_battle(viewer: Viewer[Any], battle: Battle) -> Context:
    if battle.stage != "fight" or battle.filing:
        return {}
    cautions = defaultdict(list)
    for unit, caution in going_out.cautions(going_out.sent_from(viewer.state, battle, catalogue_of(viewer.site))):
        cautions[caution].append(unit)
    for unit in viewer.state.units_in(battle):
        for line in pilot_options.advice(unit.pilot, viewer.state.tables) if unit.pilot else ():
            cautions[line].append(unit)
    return {
        "unit_lists": [
            (listed(side.seats), viewer.url(f"download/{SLUG}", at=battle.node, side=side.seats[0]))
            for side in battle.sides
        ],
        "cautions": list(cautions.items()),
    }


def download(viewer: Viewer[Any]) -> Download | None:
    battle, seat = viewer.state.battles.get(viewer.query.get("at", "")), viewer.query.get("side")
    if not battle or seat not in battle.seats:
        return None
    side = battle.side_of(seat)
    content = going_out.unit_list(viewer.state, battle, side, catalogue_of(viewer.site))
    return Download(f"{battle.node} - turn {viewer.state.turn} - {listed(side.seats)[:80]}.mul", content)


def about_report(viewer: Viewer[Any], battle: Battle) -> Context:
    """Nothing, unless a file has come."""
    try:
        record = uploaded_list(viewer, read_one_list)
    except Refused as refused:
        return {"refused": refused}
    if not record:
        return {}
    answers = {place: answer for place in range(len(record.units)) if (answer := viewer.query.get(f"is.{place}"))}
    draft = draft_report(viewer.state, battle, record, catalogue_of(viewer.site), answers)
    matching = draft.matching
    free = {each.unit.id: f"{each.unit.owner}'s {each.unit.name}, {each.entity.pilot}" for each in matching.free[::-1]}
    unsettled = [at for at in matching.strangers if answers.get(at) != NOBODY and at not in matching.pairs.values()]
    return {
        "draft": draft,
        "upload": viewer.query["upload"],
        "strangers": [(place, record.units[place], answers.get(place)) for place in matching.strangers],
        "candidates": {"": "Choose…", **dict(reversed(free.items())), NOBODY: "None of the campaign's"},
        "must_match": bool(unsettled and free),
        "taken_twice": any(place in answers for place in unsettled),
    }
