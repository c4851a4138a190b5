"""A battle that is being fought on the phones, in which the battle game's own bots give the orders."""

from collections.abc import Callable, Iterator
from typing import Any

from wartable.bots.bot import Bot, Choices, Decision, Ideas
from wartable.engine.orders import Order
from wartable_games.battletech.rules import ending, turn
from wartable_games.battletech.rules.units.condition import is_immobile
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.moves import Move, StandUp
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.ruleset import PlayersOrder
from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bots.combat import why_give_up
from wartable_games.nachtfalke.bots.doctrine import Doctrine
from wartable_games.nachtfalke.bridges.fighting import InFight
from wartable_games.nachtfalke.bridges.games import acting
from wartable_games.nachtfalke.bridges.mechops.leaving import is_stranded
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.state import LinkedCampaign

LOST_CAUSE = 0.1  # odds below which it concedes a fight that a player has left to it

FightBot = Callable[[LinkedCampaign, str, str], Bot[Any]]  # for a seat, at a node


def fight_on(
    state: LinkedCampaign,
    choices: Choices[LinkedCampaign],
    doctrine: Doctrine,
    bot_for: FightBot,
) -> Ideas[LinkedCampaign]:
    """A fight that the player has left to the bot comes first: they may be fighting another by hand."""
    seat = choices.seat
    for node, bridge in sorted(
        acting(state, seat).items(), key=lambda due: seat not in state.battles[due[0]].delegated
    ):
        battle, fight, link = state.battles[node], bridge.as_known(state, node, seat), state.links.get(node)
        if not link and not battle.on_screen:
            yield Decision(InFight(node, turn.Pass()), "A bot can't see the table, so all that it can do is pass.")
            continue
        has_players_cards = not state.cards.keys().isdisjoint(battle.units)  # which it doesn't rate
        may_judge = seat in battle.delegated and not has_players_cards
        concede = _way_out(link, fight, seat) if may_judge else None
        if concede and (reason := why_give_up(state, seat, battle, doctrine, LOST_CAUSE)):
            yield Decision(InFight(node, concede), reason)
        for step in _looking_for_them(link, fight) if link else ():
            yield Decision(InFight(node, step), "Every enemy is hidden, so we have to look for them.")
        move = bot_for(state, seat, node).decide(fight, Choices(bridge.rules, fight, seat, choices.fights_on))
        yield Decision(InFight(node, move.order), move.reason)


def _way_out(link: MechopsLink | None, fight: Any, seat: str) -> Order[Any] | None:
    """Conceding, while the fight has only just begun and no unit would be left behind."""
    own = [unit for unit in fight.fighting if unit.seat == seat]
    if not link:
        return ending.Concede() if fight.turn == 1 and not any(map(is_immobile, own)) else None
    is_early = fight.round == 1 and not fight.hit
    return Concede() if is_early and not any(is_stranded(link, unit) for unit in own) else None


def _looking_for_them(link: MechopsLink, fight: Fight) -> Iterator[PlayersOrder]:
    """Toward the nearest zone that no attacker has entered, if every enemy is hidden."""
    unit = fight.actor
    if fight.hit or not all(other.hidden for other in fight.fighting if fight.are_enemies(unit, other)):
        return
    distance = fight.zones[unit.zone].distance
    yield StandUp()
    for zone in sorted(fight.zones, key=lambda zone: (zone != unit.heading, zone in link.searched, distance[zone])):
        yield Move(zone)
    yield Hold()
