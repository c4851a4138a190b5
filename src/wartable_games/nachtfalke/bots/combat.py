"""The Combat phase round the fight itself: sides and edges, withdrawing, hiding, the report, and falling back."""

from wartable.bots.bot import Decision, Ideas
from wartable_games.nachtfalke.bots.doctrine import Doctrine
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bots.strength import chance_to_win
from wartable_games.nachtfalke.bridges.agreeing import AS_MECHOPS, bots_agreement, game_for_bots
from wartable_games.nachtfalke.bridges.games import bridge_at
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import sides
from wartable_games.nachtfalke.rules.aftermath import FINE
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.battles import free_edges, waiting_in
from wartable_games.nachtfalke.rules.briefing import HideUnits, hidden_allowance
from wartable_games.nachtfalke.rules.reports import Confirm, Dispute, Withdraw
from wartable_games.nachtfalke.rules.retreats import FallBack, cut_off

WORTH_A_TRY = 0.4  # odds at which it fights, whatever is at stake


def combat(state: LinkedCampaign, seat: str, doctrine: Doctrine) -> Ideas[LinkedCampaign]:
    for battle in state.battles.values():
        if seat in waiting_in(battle):
            yield from _answer(state, battle) if battle.filing else _prepare(state, seat, battle, doctrine)
    for retreat in state.retreats:
        if retreat.seat == seat:
            front = Front(state, seat, doctrine)
            for to in sorted(
                state.nodes[retreat.node].routes, key=lambda to: (to in front.wanted, -front.stakes(to).ours)
            ):
                yield Decision(FallBack(retreat.node, to), f"Of the ways that are open, {to} most needs a guard.")


def why_give_up(state: LinkedCampaign, seat: str, battle: Battle, doctrine: Doctrine, worth_a_try: float) -> str | None:
    """If the node isn't worth the units that it would probably cost, and they can get away."""
    if battle.side_of(seat).seats != [seat] or len(battle.sides) > 2:
        return None
    front = Front(state, seat, doctrine)
    stakes, ours, theirs = front.stakes(battle.node), front.ours[battle.node], front.theirs[battle.node]
    odds = chance_to_win(ours, theirs)
    if odds >= worth_a_try or front.fight(stakes, ours, theirs) >= front.withdrawal(stakes, ours):
        return None
    reason = f"We would win only {odds:.0%} of such fights, so it is better to save the units."
    return None if cut_off(state, battle, seat) else reason


def _ambush(state: LinkedCampaign, seat: str, battle: Battle) -> Ideas[LinkedCampaign]:
    """Units that need short range wait where the enemy comes in. On a board, BattleTech's own bot hides units."""
    defender, attacker, *_ = battle.sides
    if seat not in defender.seats or battle.node in state.sealed[seat].hidden or not attacker.edge:
        return
    units = state.fighters_of(battle, defender)
    short_ranged = [unit for unit in units if unit.owner == seat and state.standard_card(unit).medium in (0, "0*")]
    note = {unit.id: attacker.edge.value for unit in short_ranged[: hidden_allowance(len(units))]}
    if note and game_for_bots(state, battle) == AS_MECHOPS:
        yield Decision(
            HideUnits(battle.node, note), "Units that need short range can lie in wait where the enemy enters."
        )


def objection(state: LinkedCampaign, battle: Battle) -> Dispute | None:
    """A bot confirms only what happened in a fight that the referee ran."""
    node, filing = battle.node, battle.filing
    assert filing
    if not (bridge := bridge_at(state, node)):
        return Dispute(node, filing.number, "A bot can't see the table, so it leaves this report to the organiser.")
    if filing.by not in state.seats:  # the referee's own
        return None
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


def _prepare(state: LinkedCampaign, seat: str, battle: Battle, doctrine: Doctrine) -> Ideas[LinkedCampaign]:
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
        if reason := why_give_up(state, seat, battle, doctrine, WORTH_A_TRY):
            yield Decision(Withdraw(node), reason)
        yield from _ambush(state, seat, battle)
        yield Decision(bots_agreement(state, battle), "A bot can't come to the table, but can fight on the phones.")
