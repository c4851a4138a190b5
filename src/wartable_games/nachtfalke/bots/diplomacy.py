"""Alliances and prisoners. The bot allies with whoever trails the leader, for as long as both do."""

from collections import Counter

from wartable.bots.bot import Decision, Ideas
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import alliances, prisoners
from wartable_games.nachtfalke.rules.ending import standing
from wartable_games.nachtfalke.rules.proposals import fair_ransom

CLEAR_LEAD = 3  # nodes
PATIENCE = 3  # turns, before it asks the same player again


def _leader(state: LinkedCampaign) -> str:
    held = Counter(node.owner for node in state.nodes.values())
    most = max(held[seat] for seat in state.playing)
    first, *level = [seat for seat in state.playing if held[seat] == most]
    return max([first, *level], key=lambda seat: standing(state, seat)) if level else first


def review_alliances(state: LinkedCampaign, seat: str) -> Ideas[LinkedCampaign]:
    for ally in state.players[seat].allies:
        if (leader := _leader(state)) in (seat, ally):
            yield Decision(alliances.EndAlliance(ally), f"{leader} leads now, and only one of us can win.")


def negotiate(state: LinkedCampaign, seat: str) -> Ideas[LinkedCampaign]:
    player = state.players[seat]
    if state.turn < state.tables.first_alliance_turn and not player.allies:
        return
    leader = _leader(state)
    lead = len(state.nodes_of(leader)) - len(state.nodes_of(seat))
    for other in state.playing:
        both_trail = leader not in (seat, other) and other != seat
        if seat in state.players[other].offers and both_trail:
            yield Decision(alliances.AcceptAlliance(other), f"{other} trails {leader} too, so we have a common enemy.")
        elif seat in state.players[other].offers:
            yield Decision(alliances.DeclineAlliance(other), f"{leader} leads, and only one of us can win.")
        elif other in player.allies:
            yield Decision(alliances.Permit(other), f"{other} needs a way through to the enemy.")
        elif both_trail and lead >= CLEAR_LEAD and state.turn - player.approached.get(other, -PATIENCE) >= PATIENCE:
            reason = f"{leader} is {lead} nodes ahead of us, and has to be stopped."
            yield Decision(alliances.OfferAlliance(other, f"Until {leader} is caught"), reason)


def ransoms(state: LinkedCampaign, seat: str) -> Ideas[LinkedCampaign]:
    for pilot, prisoner in state.prisoners.items():
        name, wp = prisoner.pilot.name, prisoner.ransom
        if prisoner.captor == seat and not prisoner.demanded and not prisoners.why_only_free(state, pilot):
            demand = prisoners.DemandRansom(pilot, fair_ransom(state, prisoner.pilot))
            yield Decision(demand, f"{name} is worth more to {prisoner.owner} than to us.")
        elif prisoner.owner == seat and wp is not None:
            if wp <= state.tables.ratings[prisoner.pilot.rating].wp:
                yield Decision(prisoners.PayRansom(pilot, wp), f"A new pilot as good as {name} would cost no less.")
            yield Decision(prisoners.DeclineRansom(pilot), f"{wp} WP is more than we can give for {name}.")
