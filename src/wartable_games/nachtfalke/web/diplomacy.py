"""Alliances, prisoners, and leaving the campaign."""

from wartable.web.pages import Context
from wartable.web.visit import Visit
from wartable_games.nachtfalke.rules import alliances, ending, prisoners
from wartable_games.nachtfalke.rules.state import Campaign, Prisoner


def has_offers(state: Campaign, seat: str) -> bool:
    ransoms = any(each.owner == seat and each.ransom is not None for each in state.prisoners.values())
    return ransoms or any(seat in player.offers for player in state.players.values())


def context(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    warning = "Resign for good? Your units leave the planet, and your nodes turn neutral."
    continuing = ending.wishing_to_continue(state)
    decisive = seat in continuing and 2 * (len(continuing) - 1) < len(state.seats)
    last_word = "Your vote ends the campaign now. Go on?"
    return {
        "others": [_dealings(visit, other) for other in state.playing if other != seat],
        "prisoners": [_prisoner(visit, each) for each in state.prisoners.values() if seat in (each.owner, each.captor)],
        "continuing": continuing,
        "stopping": [other for other in state.playing if other not in continuing],
        "vote": visit.legal(ending.WishToStop(seat in continuing), confirm=last_word if decisive else ""),
        "resign": visit.legal(ending.Resign(), confirm=warning),
    }


def _dealings(visit: Visit[Campaign], other: str) -> Context:
    state, seat = visit.state, visit.seat
    me, they = state.players[seat], state.players[other]
    card: Context = {"name": other, "player": they, "mixed": not state.same_tech(seat, other)}
    if state.allied(seat, other):
        permit = visit.offer(alliances.Permit(other, other not in me.passage))
        end = visit.offer(alliances.EndAlliance(other), "End alliance", confirm=f"End the alliance with {other}?")
        return card | {"allied": True, "lets_me_in": seat in they.passage, "actions": [permit, end]}
    if seat in they.offers:
        answers = [(alliances.AcceptAlliance(other), "Accept"), (alliances.DeclineAlliance(other), "Decline")]
        return card | {"offered": True, "terms": they.offers[seat], "actions": [visit.offer(*each) for each in answers]}
    if other in me.offers:
        take_back = visit.offer(alliances.DeclineAlliance(other), "Take back my offer")
        return card | {"asked": True, "terms": me.offers[other], "actions": [take_back]}
    return card | {"may_offer": True, "why_no_offer": visit.why_not(alliances.OfferAlliance(other))}


def _prisoner(visit: Visit[Campaign], prisoner: Prisoner) -> Context:
    pilot, ransom = prisoner.pilot, prisoner.ransom
    actions = visit.legal(prisoners.Execute(pilot.id), "Execute", confirm=f"Execute {pilot.name}?")
    if prisoner.owner == visit.seat and ransom is not None:
        actions.append(visit.offer(prisoners.PayRansom(pilot.id, ransom), f"Pay {ransom} WP"))
        actions.append(visit.offer(prisoners.DeclineRansom(pilot.id), "Decline"))
    return {"held": prisoner, "actions": actions}
