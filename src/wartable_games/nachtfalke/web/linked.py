"""Battles that are fought as Mech Operations, and the cards that units fight them with."""

from typing import Any

from wartable.engine.words import listed
from wartable.web.pages import Context, Tab
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.mechops.web import corrections, fight
from wartable_games.mechops.web.editors import CARD_LABELS
from wartable_games.mechops.web.fight_viewer import FightViewer
from wartable_games.nachtfalke.bridges.agreeing import AgreeToMechops, ResolveNow
from wartable_games.nachtfalke.bridges.fighting import CorrectFight, InFight
from wartable_games.nachtfalke.bridges.games import acting
from wartable_games.nachtfalke.bridges.mechops.card_orders import CorrectCard, SetCard
from wartable_games.nachtfalke.bridges.mechops.going_in import zone_names
from wartable_games.nachtfalke.bridges.mechops.hiding import as_known
from wartable_games.nachtfalke.bridges.mechops.leaving import is_stranded
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.state import Battle, Unit


def _hand_over(viewer: Viewer[Any], battle: Battle) -> list[OrderButton]:
    """The button that leaves the fight to a bot or, once it has begun, takes it back."""
    if viewer.seat not in battle.delegated:
        return viewer.button_if_legal(
            ResolveNow(battle.node), "Resolve it now", then=viewer.url("battles", at=battle.node)
        )
    return viewer.button_if_legal(ResolveNow(battle.node, False), "Fight on myself") if battle.stage == "away" else []


def _concede(ring: FightViewer, link: MechopsLink) -> list[OrderButton]:
    """Its question says what conceding costs."""
    seat = ring.viewer.seat
    if seat not in link.fight.seats:
        return []
    lost = listed(unit.name for unit in link.fight.fighting if unit.seat == seat and is_stranded(link, unit))
    costs = (
        lost and f"{lost} will be left on the field.",
        link.before_any_attack and "Nobody has attacked yet, so you pay the fare of a withdrawal.",
    )
    question = " ".join(["Give up the fight?", *(cost for cost in costs if cost)])
    return ring.button_if_legal(Concede(), confirm=question) + ring.button_if_legal(Concede(False))


def _context(viewer: Viewer[LinkedCampaign]) -> Context:
    links, due = viewer.state.links, acting(viewer.state, viewer.seat)
    by_urgency = sorted(links, key=lambda node: (node not in due, viewer.seat not in links[node].fight.seats))
    if viewer.read_only and viewer.latest:  # a replay or a big screen follows the action
        by_urgency.sort(key=lambda node: links[node].thread != viewer.latest[0]["thread"])
    node = viewer.query["at"] if viewer.query.get("at") in links else by_urgency[0]
    battle = viewer.state.battles.get(node)  # gone, while the correction that ends it waits for real dice
    envelope = {"type": (CorrectFight if viewer.is_organiser else InFight).type_name(), "node": node}
    ring = FightViewer(
        viewer, as_known(viewer.state, node, viewer.seat), FIGHT.slug, links[node].thread, {"at": node}, envelope
    )
    return {
        **(corrections.context(ring) if viewer.is_organiser else {}),
        **fight.context(ring),
        "concede": _concede(ring, links[node]),
        "node": node,
        "fronts": [(each, viewer.url(FIGHT.slug, at=each)) for each in links],
        "due_elsewhere": [(each, viewer.url(FIGHT.slug, at=each)) for each in due if node not in due],
        "report_url": viewer.url("battles", at=node),
        "by_bot": battle and battle.delegated,
        "resolve": battle and _hand_over(viewer, battle),
    }


FIGHT = Tab("fight", "Fight", "dice", "nachtfalke/fight.html", _context, public=True)


def fight_url(viewer: Viewer[Any]) -> str:
    """Of a fight that waits for this seat, if one does."""
    return next((viewer.url(FIGHT.slug, at=node) for node in acting(viewer.state, viewer.seat)), "")


def about_battle(viewer: Viewer[Any], battle: Battle) -> Context:
    there, agreed = viewer.url(FIGHT.slug, at=battle.node), viewer.seat in battle.agreed and not battle.filing
    last = set(battle.seats) - set(battle.agreed) == {viewer.seat}
    by_hand = [seat for seat in battle.agreed if seat not in battle.delegated]
    label = (
        "Take my report back, and fight it as Mech Operations"
        if battle.filing
        else "Take my offer back"
        if agreed
        else "Agree"
        if by_hand
        else "Fight it myself, as Mech Operations"
        if battle.agreed
        else "Offer to fight it as Mech Operations"
    )
    return {
        "fight_url": there if battle.node in viewer.state.links else "",
        "zones": listed(zone_names(viewer.state.nodes[battle.node].place), "or"),
        "agreed": by_hand,
        "by_bot": battle.delegated,
        "resolve": _hand_over(viewer, battle),
        "bridge": viewer.button_if_legal(AgreeToMechops(battle.node, not agreed), label, then=there if last else ""),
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
