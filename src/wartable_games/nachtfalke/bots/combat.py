"""The Combat phase: sides and edges, the fight itself, its report, and falling back."""

from collections.abc import Iterator
from random import Random
from typing import Any

from wartable.bots.bot import Choices, Decision, Ideas
from wartable.engine.orders import Order
from wartable_games.battletech.bots.heuristic import HeuristicBot as BattleTechBot
from wartable_games.battletech.rules import ending, turn
from wartable_games.battletech.rules.units.condition import is_immobile
from wartable_games.mechops.bots.heuristic import HeuristicBot as MechopsBot
from wartable_games.mechops.rules import RULES as MECHOPS
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.moves import Move, StandUp
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.ruleset import PlayersOrder
from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bridges.agreeing import bots_agreement
from wartable_games.nachtfalke.bridges.battletech.bridge import BATTLETECH
from wartable_games.nachtfalke.bridges.fighting import InFight
from wartable_games.nachtfalke.bridges.games import acting, bridge_at
from wartable_games.nachtfalke.bridges.mechops.hiding import as_known
from wartable_games.nachtfalke.bridges.mechops.leaving import is_stranded
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import sides
from wartable_games.nachtfalke.rules.aftermath import FINE
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.battles import free_edges, waiting_in
from wartable_games.nachtfalke.rules.reports import Confirm, Dispute
from wartable_games.nachtfalke.rules.retreats import FallBack, cut_off

LOST_CAUSE = 0.1


def combat(state: LinkedCampaign, seat: str, chance: Random, *, fights_on: bool = False) -> Ideas[LinkedCampaign]:
    """A fight that the player has left to the bot comes first: they may be fighting another by hand."""
    for node in sorted(acting(state, seat), key=lambda node: seat not in state.battles[node].delegated):
        if node in state.links:
            yield from _mechops(state, seat, state.battles[node], chance)
        else:
            yield from _battletech(state, seat, state.battles[node], chance, fights_on)
    for retreat in state.retreats:
        if retreat.seat == seat:
            front = Front(state, seat)
            for to in sorted(state.nodes[retreat.node].routes, key=lambda to: (front.is_wanted(to), -front.worth(to))):
                yield Decision(FallBack(retreat.node, to), f"Of the ways that are open, {to} most needs a guard.")
    for battle in state.battles.values():
        if seat in waiting_in(battle):
            yield from _answer(state, battle) if battle.filing else _prepare(state, seat, battle)


def _give_up(state: LinkedCampaign, seat: str, battle: Battle, concede: Order[Any]) -> Ideas[LinkedCampaign]:
    if battle.side_of(seat).seats == [seat] and len(battle.sides) == 2 and not cut_off(state, battle, seat):
        units = state.units_in(battle)
        ours, theirs = ([unit for unit in units if (unit.owner == seat) == own] for own in (True, False))
        if (odds := Front(state, seat).odds(ours, theirs)) < LOST_CAUSE:
            reason = f"We would win only {odds:.0%} of such fights, so it is better to save the units."
            yield Decision(InFight(battle.node, concede), reason)


def _battletech(
    state: LinkedCampaign, seat: str, battle: Battle, chance: Random, fights_on: bool
) -> Ideas[LinkedCampaign]:
    node, fight = battle.node, BATTLETECH.as_known(state, battle.node, seat)
    if not battle.on_screen:
        yield Decision(InFight(node, turn.Pass()), "A bot can't see the table, so all that it can do is pass.")
        return
    if fight.turn == 1 and not any(is_immobile(unit) for unit in fight.fighting if unit.seat == seat):
        yield from _give_up(state, seat, battle, ending.Concede())
    move = BattleTechBot(chance).decide(fight, Choices(BATTLETECH.rules, fight, seat, fights_on))
    yield Decision(InFight(node, move.order), move.reason)


def _mechops(state: LinkedCampaign, seat: str, battle: Battle, chance: Random) -> Ideas[LinkedCampaign]:
    node, link = battle.node, state.links[battle.node]
    fight = as_known(state, node, seat)
    stranded = any(is_stranded(link, unit) for unit in fight.fighting if unit.seat == seat)
    if fight.round == 1 and not fight.hit and not stranded:
        yield from _give_up(state, seat, battle, Concede())
    if not fight.hit and all(unit.hidden for unit in fight.fighting if fight.are_enemies(fight.actor, unit)):
        steps: list[PlayersOrder] = [StandUp(), *_search(link, fight), Hold()]
        for step in steps:
            yield Decision(InFight(node, step), "Every enemy is hidden, so we have to look for them.")
    move = MechopsBot(chance).decide(fight, Choices(MECHOPS, fight, seat))
    yield Decision(InFight(node, move.order), move.reason)


def _search(link: MechopsLink, fight: Fight) -> Iterator[Move]:
    """Toward the nearest zone that no attacker has entered."""
    unit = fight.actor
    distance = fight.zones[unit.zone].distance
    for zone in sorted(fight.zones, key=lambda zone: (zone != unit.heading, zone in link.searched, distance[zone])):
        yield Move(zone)


def objection(state: LinkedCampaign, battle: Battle) -> Dispute | None:
    """A bot confirms only what happened in a fight that the referee ran."""
    node, filing = battle.node, battle.filing
    assert filing
    if not (bridge := bridge_at(state, node)):
        return Dispute(node, filing.number, "A bot can't see the table, so it leaves this report to the organiser.")
    fought = bridge.report(state, node)
    losses = {unit: report for unit, report in fought.in_full(state).items() if report != FINE}
    winners = [battle.side_of(winner) if winner else None for winner in (fought.winner, filing.winner)]
    if (losses, fought.kills) == (filing.units, filing.kills) and winners[0] is winners[1]:
        return None
    return Dispute(node, filing.number, "That isn't how the fight ended.")


def _answer(state: LinkedCampaign, battle: Battle) -> Ideas[LinkedCampaign]:
    assert battle.filing
    if dispute := objection(state, battle):
        yield Decision(dispute, dispute.complaint)
    else:
        yield Decision(Confirm(battle.node, battle.filing.number), "The report says what happened in the fight.")


def _prepare(state: LinkedCampaign, seat: str, battle: Battle) -> Ideas[LinkedCampaign]:
    node = battle.node
    if battle.stage == "sides":
        for ally in sorted(state.players[seat].allies, key=lambda ally: len(state.nodes_of(ally))):
            yield Decision(sides.TakeSide(node, ally), f"Beside {ally}, neither of us fights alone.")
        yield Decision(sides.TakeSide(node), "There is no ally whose side we could join.")
        yield Decision(sides.StandAside(node), "Our allies are fighting each other.")
    elif battle.stage == "truce":
        for other in [other for other, to in battle.truce_offers if to == seat]:
            yield Decision(sides.OfferTruce(node, other), f"A truce with {other} is better than being turned away.")
        if seat in [late for side in battle.sides[state.tables.sides_limit :] for late in side.seats]:
            for other in battle.undecided:
                yield Decision(sides.OfferTruce(node, other), "We came last, and get no place without a truce.")
        yield Decision(sides.RefuseTruce(node), "We have no need of a truce here.")
    elif battle.stage == "edges":
        for edge in free_edges(battle):
            yield Decision(sides.ChooseEdge(node, edge), "Any free edge is as near to the defender as another.")
    else:
        yield Decision(bots_agreement(state, battle), "A bot can't come to the table, but can fight on the phones.")
