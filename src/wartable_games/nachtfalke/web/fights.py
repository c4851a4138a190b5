"""Agreeing to fight a battle on the phones, and the tab in which it is fought."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from wartable.engine.words import listed
from wartable.web.pages import Context, Miniature, Tab
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.battletech.web import battle as battletech
from wartable_games.battletech.web import corrections
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.on_screen.field import is_hiding
from wartable_games.mechops.web.fight_viewer import FightViewer
from wartable_games.nachtfalke.bridges.agreeing import (
    Agreement,
    AgreeToBattletech,
    AgreeToMechops,
    ResolveNow,
    game_for_bots,
    on_offer,
)
from wartable_games.nachtfalke.bridges.fighting import CorrectFight, InFight
from wartable_games.nachtfalke.bridges.games import acting, bridge_at, fights
from wartable_games.nachtfalke.bridges.mechops.going_in import zone_names
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.web import mechops

FARE_WARNING = "Nobody has attacked yet, so you pay the fare of a withdrawal."


def _hand_over(viewer: Viewer[Any], battle: Battle) -> list[OrderButton]:
    """The button that leaves the fight to a bot or, once it has begun, takes it back."""
    if viewer.seat not in battle.delegated:
        is_last = {*battle.delegated, *viewer.seat_view.bots, viewer.seat} >= {*battle.seats}
        question = "Bots will fight the battle to its end at once. Go on?" if is_last else ""
        return viewer.button_if_legal(
            ResolveNow(battle.node), "Resolve it now", confirm=question, then=viewer.url("battles", at=battle.node)
        )
    return viewer.button_if_legal(ResolveNow(battle.node, False), "Fight on myself") if battle.stage == "away" else []


def _game_context(viewer: Viewer[LinkedCampaign], node: str) -> Context:
    bridge, link = fights(viewer.state)[node]
    envelope = {"type": (CorrectFight if viewer.is_organiser else InFight).type_name(), "node": node}
    place = (bridge.as_known(viewer.state, node, viewer.seat), FIGHT.slug, link.thread, {"at": node}, envelope)
    warning = FARE_WARNING if link.before_any_attack else ""
    if node in viewer.state.links:
        return mechops.fight_context(FightViewer(viewer, *place), viewer.state.links[node], warning)

    def battle_in(state: LinkedCampaign) -> Any:
        return bridge.as_known(state, node, viewer.seat) if node in state.battletech_links else None

    view = BattleViewer(viewer, *place, battle_in)
    page = (corrections.context(view) if viewer.is_organiser else {}) | battletech.context(view)
    concede = [replace(offer, confirm=f"{offer.confirm} {warning}".strip()) for offer in page.get("concede", ())]
    return page | {"concede": concede, "fight_template": "nachtfalke/fight_battletech.html"}


def _context(viewer: Viewer[LinkedCampaign]) -> Context:
    links, due = {node: link for node, (_, link) in fights(viewer.state).items()}, acting(viewer.state, viewer.seat)
    by_urgency = sorted(links, key=lambda node: (node not in due, viewer.seat not in links[node].fight.seats))
    if viewer.read_only and viewer.latest:  # a replay or a big screen follows the action
        by_urgency.sort(key=lambda node: links[node].thread != viewer.latest[0]["thread"])
    node = viewer.query["at"] if viewer.query.get("at") in links else by_urgency[0]
    battle = viewer.state.battles.get(node)  # gone, while the correction that ends it waits for real dice
    return _game_context(viewer, node) | {
        "node": node,
        "fight_thread": links[node].thread,
        "fight_result": links[node].fight.result,
        "fronts": [(each, viewer.url(FIGHT.slug, at=each)) for each in links],
        "due_elsewhere": [(each, viewer.url(FIGHT.slug, at=each)) for each in due if node not in due],
        "report_url": viewer.url("battles", at=node),
        "by_bot": battle and battle.delegated,
        "resolve": battle and _hand_over(viewer, battle),
    }


def _hides_a_unit(viewer: Viewer[LinkedCampaign]) -> bool:
    return any(is_hiding(link.fight, viewer.seat) for link in viewer.state.battletech_links.values())


FIGHT = Tab("fight", "Fight", "dice", "nachtfalke/fight.html", _context, public=True, takes_secret=_hides_a_unit)


def miniatures(state: LinkedCampaign) -> Iterator[Miniature]:
    """A unit keeps its photo in a fight, under the name that it has there."""
    fighting = {
        key: (bridge, link, name) for bridge, link in fights(state).values() for name, key in link.units.items()
    }
    for key, unit in state.units.items():
        if key in fighting:
            bridge, link, name = fighting[key]
            side = bridge.rules.teammates(link.fight, unit.owner) if link.fight.units[name].hidden else None
            yield Miniature(key, unit.name, unit.owner, side, (link.thread, name))
        else:
            yield Miniature(key, unit.name, unit.owner)


def fight_url(viewer: Viewer[Any]) -> str:
    """Of a fight that waits for this seat, if one does."""
    return next((viewer.url(FIGHT.slug, at=node) for node in acting(viewer.state, viewer.seat)), "")


def _agreement(viewer: Viewer[Any], battle: Battle, order: Agreement) -> list[OrderButton]:
    game = order.game
    agreed = battle.agreed if on_offer(battle) == game else []
    takes_back = viewer.seat in agreed and not battle.filing
    if battle.filing:
        label = f"Take my report back, and fight it as {game.title}"
    elif takes_back:
        label = "Take my offer back"
    elif agreed:
        label = "Agree" if set(agreed) - set(battle.delegated) else f"Fight it myself, as {game.title}"
    else:
        label = f"Offer {game.title} instead" if battle.agreed else f"Offer to fight it as {game.title}"
    is_last = set(battle.seats) - set(agreed) == {viewer.seat}
    then = viewer.url(FIGHT.slug, at=battle.node) if is_last else ""
    return viewer.button_if_legal(replace(order, agree=not takes_back), label, then=then)


def about_battle(viewer: Viewer[Any], battle: Battle) -> Context:
    state, node = viewer.state, battle.node
    against_a_bot = not set(battle.seats).isdisjoint(viewer.seat_view.bots)  # which can't come to the table
    return {
        "fight_url": viewer.url(FIGHT.slug, at=node) if bridge_at(state, node) else "",
        "zones": listed(zone_names(state.nodes[node].place), "or"),
        "agreed": [seat for seat in battle.agreed if seat not in battle.delegated],
        "offered": battle.agreed and ("screen" if battle.on_screen else battle.game),
        "fought_on_screen": battle.on_screen and node in state.battletech_links,
        "bots_game": game_for_bots(state, battle).title,
        "by_bot": battle.delegated,
        "resolve": _hand_over(viewer, battle),
        "bridge": _agreement(viewer, battle, AgreeToMechops(node)),
        "battletech": [] if against_a_bot else _agreement(viewer, battle, AgreeToBattletech(node)),
        "on_screen": _agreement(viewer, battle, AgreeToBattletech(node, on_screen=True)),
        "stand_ins": [
            f"{unit.name} as a {state.design_of(unit).name}"
            for unit in state.units_in(battle)
            if not unit.design_key and unit.owner == viewer.seat
        ],
    }
