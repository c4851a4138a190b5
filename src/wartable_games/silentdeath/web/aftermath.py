"""Tonight, after the battle: the reckoning, captures, and what needs mending."""

from wartable.engine.table import total
from wartable.web.pages import Context
from wartable.web.visit import Visit
from wartable_games.silentdeath.rules import reckoning
from wartable_games.silentdeath.rules.dockyard import Refit
from wartable_games.silentdeath.rules.ending import why_indefensible
from wartable_games.silentdeath.rules.magazines import Reload
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.web.fleet import improvements, pts, ship_row


def _reckoning(visit: Visit[Campaign]) -> Context:
    night = visit.state.session
    if not night.reckoning:
        return {}
    awards = sorted(night.reckoning.awards.items(), key=lambda item: item[0] != visit.seat)
    return {
        "control": reckoning.control_in_words(night),
        "casualties": list(zip(night.sides, night.reckoning.casualties, strict=True)),
        "awards": [(seat, earned, total(earned)) for seat, earned in awards],
    }


def captures(visit: Visit[Campaign]) -> Context:
    state, night = visit.state, visit.state.session
    assert night.reckoning
    captors = reckoning.captors(night)
    others = {seat: shares for seat, shares in night.shares.items() if seat != visit.seat}
    start = night.shares.get(visit.seat, next(iter(others.values()), dict.fromkeys(night.reckoning.prizes, visit.seat)))
    return _reckoning(visit) | {
        "captors": captors,
        "takers": {**{seat: f"{seat} captures it" for seat in captors}, "": "Destroy it"},
        "prizes": [
            ship_row(visit, state.ships[ship]) | {"taker": start.get(ship, "")} for ship in night.reckoning.prizes
        ],
        "said": [(seat, reckoning.SharePrizes(shares).describe(state)) for seat, shares in others.items()],
    }


def afterwards(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    if seat not in state.pending or state.result:
        return _reckoning(visit)
    refit, reload = Refit(), Reload()
    whole, part = refit.price(state, seat), reload.price(state, seat)
    aboard = {member.id: ship.name for ship in state.ships_of(seat) for member in ship.aboard}
    return _reckoning(visit) | {
        "buying": True,
        "doom": why_indefensible(state, seat),
        "refit": refit.is_needed(state, seat) and visit.offer(refit, f"Reload and repair everything · {pts(whole)}"),
        "reload": visit.legal(reload, f"Only reload · {pts(part)}") if part < whole else [],
        "spares": state.players[seat].spares,
        "rows": [row for ship in state.ships_of(seat) if (row := ship_row(visit, ship))["condition"]],
        "survivors": [
            (member, aboard.get(member.id, "a spare"), offers)
            for member in state.crew_of(seat)
            if (offers := improvements(visit, member))
        ],
    }
