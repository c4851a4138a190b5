"""Alliances, prisoners, and leaving the campaign."""

from wartable.web.pages import Context
from wartable.web.tags import signed
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules import alliances, ending, prisoners
from wartable_games.nachtfalke.rules.state import Campaign, Prisoner


def has_offers(state: Campaign, seat: str) -> bool:
    ransoms = any(each.owner == seat and each.ransom is not None for each in state.prisoners.values())
    return ransoms or any(seat in player.offers for player in state.players.values())


def context(viewer: Viewer[Campaign]) -> Context:
    state, seat = viewer.state, viewer.seat
    warning = "Resign for good? Your units leave the planet, and your nodes turn neutral."
    continuing = ending.wishing_to_continue(state)
    decisive = seat in continuing and ending.too_few(state, len(continuing) - 1)
    last_word = "Your vote ends the campaign now. Go on?"
    return {
        "mixed_initiative": signed(state.tables.initiative.mixed_alliance),
        "others": [_dealings(viewer, other) for other in state.playing if other != seat],
        "prisoners": [
            _prisoner(viewer, each) for each in state.prisoners.values() if seat in (each.owner, each.captor)
        ],
        "continuing": continuing,
        "stopping": [other for other in state.playing if other not in continuing],
        "vote": viewer.button_if_legal(ending.WishToStop(seat in continuing), confirm=last_word if decisive else ""),
        "resign": viewer.button_if_legal(ending.Resign(), confirm=warning),
    }


def _dealings(viewer: Viewer[Campaign], other: str) -> Context:
    state, seat = viewer.state, viewer.seat
    me, they = state.players[seat], state.players[other]
    card: Context = {"name": other, "player": they, "mixed": not state.same_tech(seat, other)}
    if state.result:
        return card | {"allied": state.allied(seat, other), "lets_me_in": seat in they.passage}
    if state.allied(seat, other):
        permit = viewer.button(alliances.Permit(other, other not in me.passage))
        end = viewer.button(alliances.EndAlliance(other), "End alliance", confirm=f"End the alliance with {other}?")
        card |= {"may_share": True, "why_no_share": viewer.why_not(alliances.Share(other, 1))}
        return card | {"allied": True, "lets_me_in": seat in they.passage, "actions": [permit, end]}
    if seat in they.offers:
        answers = [(alliances.AcceptAlliance(other), "Accept"), (alliances.DeclineAlliance(other), "Decline")]
        return card | {
            "offered": True,
            "terms": they.offers[seat],
            "actions": [viewer.button(*each) for each in answers],
        }
    if other in me.offers:
        take_back = viewer.button(alliances.DeclineAlliance(other), "Take back my offer")
        return card | {"asked": True, "terms": me.offers[other], "actions": [take_back]}
    return card | {"may_offer": True, "why_no_offer": viewer.why_not(alliances.OfferAlliance(other))}


def _prisoner(viewer: Viewer[Campaign], prisoner: Prisoner) -> Context:
    pilot, ransom = prisoner.pilot, prisoner.ransom
    actions = viewer.button_if_legal(prisoners.Execute(pilot.id), "Execute", confirm=f"Execute {pilot.name}?")
    if prisoner.owner == viewer.seat and ransom is not None and not viewer.state.result:
        actions.append(viewer.button(prisoners.PayRansom(pilot.id, ransom), f"Pay {ransom} WP"))
        actions.append(viewer.button(prisoners.DeclineRansom(pilot.id), "Decline"))
    only_free = prisoners.why_only_free(viewer.state, pilot.id)
    if only_free and ransom != 0:
        actions[:0] = viewer.button_if_legal(prisoners.DemandRansom(pilot.id, 0), "Offer to set free")
    may_demand = prisoner.captor == viewer.seat and not (only_free or viewer.state.result)
    return {"held": prisoner, "actions": actions, "only_free": only_free, "may_demand": may_demand}
