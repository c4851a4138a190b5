"""Battles that are fought as Mech Operations, and the cards that units fight them with."""

from typing import Any

from wartable.engine.words import listed
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.mechops.web import corrections, fight
from wartable_games.mechops.web.editors import CARD_LABELS
from wartable_games.mechops.web.fight_viewer import FightViewer
from wartable_games.nachtfalke.bridges.mechops.card_orders import CorrectCard, SetCard
from wartable_games.nachtfalke.bridges.mechops.leaving import is_stranded
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.silhouettes import silhouette


def _concede(view: FightViewer, link: MechopsLink, warning: str) -> list[OrderButton]:
    """Its question says what conceding costs."""
    seat = view.viewer.seat
    if seat not in link.fight.seats:
        return []
    lost = listed(unit.name for unit in link.fight.fighting if unit.seat == seat and is_stranded(link, unit))
    question = " ".join(filter(None, ["Give up the fight?", lost and f"{lost} will be left on the field.", warning]))
    return view.button_if_legal(Concede(), confirm=question) + view.button_if_legal(Concede(False))


def fight_context(view: FightViewer, link: MechopsLink, fare_warning: str) -> Context:
    units = {name: view.viewer.state.units.get(key) for name, key in link.units.items()}
    return {
        **(corrections.context(view) if view.viewer.is_organiser else {}),
        **fight.context(view, {name: silhouette(unit.kind, unit.tons) for name, unit in units.items() if unit}),
        "concede": _concede(view, link, fare_warning),
        "fight_template": "nachtfalke/fight_mechops.html",
    }


def about_unit(viewer: Viewer[Any], unit: Unit) -> Context:
    card = viewer.state.card_of(unit)
    return CARD_LABELS | {
        "card": card,
        "card_words": card_in_words(card),
        "own_card": unit.id in viewer.state.cards,
        "unapproved": card != viewer.state.standard_card(unit),
        "approve": viewer.button_if_legal(CorrectCard(unit=unit.id, card=card), "Approve this card"),
        "generic_again": viewer.button_if_legal(SetCard(unit.id), "Use the generic card"),
    }


def generic_cards(viewer: Viewer[Any]) -> Context:
    table = viewer.state.card_table
    return CARD_LABELS | {
        "card": table.get(viewer.query.get("card")),
        "generic_cards": [(name, viewer.url("organise", card=name)) for name in table],
    }


def awaiting_approval(viewer: Viewer[Any]) -> list[Context]:
    state = viewer.state
    cards = [(unit, state.card_of(unit)) for unit in state.units.values()]
    return [
        {
            "unit": unit,
            "words": card_in_words(card),
            "approve": viewer.button(CorrectCard(unit=unit.id, card=card), f"Approve the card of {unit.name}"),
        }
        for unit, card in cards
        if card != state.standard_card(unit)
    ]
