"""Battles that are fought as Mech Operations, and the cards that units fight them with."""

from typing import Any

from wartable.web.pages import Context, Tab
from wartable.web.visit import Offer, Visit
from wartable_games.mechops.rules.sheets import card_in_words
from wartable_games.mechops.web import corrections, fight
from wartable_games.mechops.web.editors import CARD_LABELS
from wartable_games.mechops.web.ringside import Ringside
from wartable_games.nachtfalke.bridges.mechops.orders import AgreeToMechops, CorrectFight, InFight, ResolveNow, SetCard
from wartable_games.nachtfalke.bridges.mechops.ruleset import acting
from wartable_games.nachtfalke.bridges.mechops.state import LinkedCampaign
from wartable_games.nachtfalke.rules.state import Battle, Unit


def _hand_over(visit: Visit[Any], battle: Battle) -> list[Offer]:
    """The button that leaves the fight to a bot or, once it has begun, takes it back."""
    if visit.seat not in battle.delegated:
        return visit.legal(ResolveNow(battle.node), "Resolve it now", then=visit.url("battles", at=battle.node))
    return visit.legal(ResolveNow(battle.node, False), "Fight on myself") if battle.stage == "away" else []


def _context(visit: Visit[LinkedCampaign]) -> Context:
    links, due = visit.state.links, acting(visit.state, visit.seat)
    by_urgency = sorted(links, key=lambda node: (node not in due, visit.seat not in links[node].fight.seats))
    if visit.read_only and visit.latest:  # a replay or a big screen follows the action
        by_urgency.sort(key=lambda node: links[node].thread != visit.latest[0]["thread"])
    node = visit.query["at"] if visit.query.get("at") in links else by_urgency[0]
    battle = visit.state.battles.get(node)  # gone, while the correction that ends it waits for real dice
    envelope = {"type": (CorrectFight if visit.is_organiser else InFight).type_name(), "node": node}
    ring = Ringside(visit, links[node].fight, FIGHT.slug, links[node].thread, {"at": node}, envelope)
    return {
        **(corrections.context(ring) if visit.is_organiser else {}),
        **fight.context(ring),
        "node": node,
        "fronts": [(each, visit.url(FIGHT.slug, at=each)) for each in links],
        "due_elsewhere": [(each, visit.url(FIGHT.slug, at=each)) for each in due if node not in due],
        "report_url": visit.url("battles", at=node),
        "by_bot": battle and battle.delegated,
        "resolve": battle and _hand_over(visit, battle),
    }


FIGHT = Tab("fight", "Fight", "dice", "nachtfalke/fight.html", _context, public=True)


def fight_url(visit: Visit[Any]) -> str:
    """Of a fight that waits for this seat, if one does."""
    return next((visit.url(FIGHT.slug, at=node) for node in acting(visit.state, visit.seat)), "")


def about_battle(visit: Visit[Any], battle: Battle) -> Context:
    there, agreed = visit.url(FIGHT.slug, at=battle.node), visit.seat in battle.agreed
    last = set(battle.seats) - set(battle.agreed) == {visit.seat}
    by_hand = [seat for seat in battle.agreed if seat not in battle.delegated]
    label = (
        "Take my offer back"
        if agreed
        else "Agree"
        if by_hand
        else "Fight it myself, as Mech Operations"
        if battle.agreed
        else "Offer to fight it as Mech Operations"
    )
    return {
        "fight_url": there if battle.node in visit.state.links else "",
        "agreed": by_hand,
        "by_bot": battle.delegated,
        "resolve": _hand_over(visit, battle),
        "bridge": visit.legal(AgreeToMechops(battle.node, not agreed), label, then=there if last else ""),
    }


def about_unit(visit: Visit[Any], unit: Unit) -> Context:
    card = visit.state.card_of(unit)
    return CARD_LABELS | {
        "card": card,
        "card_words": card_in_words(card),
        "own_card": unit.id in visit.state.cards,
        "generic_again": visit.legal(SetCard(unit.id), "Use the generic card"),
    }


def generic_cards(visit: Visit[Any]) -> Context:
    table = visit.state.card_table
    return CARD_LABELS | {
        "card": table.get(visit.query.get("card")),
        "generic_cards": [(name, visit.url("organise", card=name)) for name in table],
    }
