"""Tonight, after the battle: the reckoning, captures, and what needs mending."""

from wartable.engine.table import total
from wartable.engine.words import listed
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules import reckoning
from wartable_games.silentdeath.rules.dockyard import Refit
from wartable_games.silentdeath.rules.ending import why_indefensible
from wartable_games.silentdeath.rules.improvement import may_rise
from wartable_games.silentdeath.rules.magazines import Reload
from wartable_games.silentdeath.rules.state import Campaign, Crew
from wartable_games.silentdeath.web.fleet import odds_of_rising, pts, ship_row


def _reckoning(viewer: Viewer[Campaign]) -> Context:
    night = viewer.state.session
    if not night.reckoning:
        return {}
    awards = sorted(night.reckoning.awards.items(), key=lambda item: item[0] != viewer.seat)
    return {
        "control": reckoning.control_in_words(night),
        "casualties": list(zip(night.sides, night.reckoning.casualties, strict=True)),
        "awards": [(seat, earned, total(earned)) for seat, earned in awards],
    }


def _takers(prize: str, captors: list[str], said: dict[str, dict[str, str]]) -> dict[str, str]:
    takers = {}
    for captor in captors:
        against = listed(seat for seat, shares in said.items() if shares.get(prize) != captor)
        takers[captor] = f"{captor}, against the word of {against}: destroyed" if against else f"{captor} captures it"
    return takers | {"": "Destroy it"}


def captures(viewer: Viewer[Campaign]) -> Context:
    state, night = viewer.state, viewer.state.session
    assert night.reckoning
    captors = reckoning.captors(night)
    others = {seat: shares for seat, shares in night.shares.items() if seat != viewer.seat}
    start = night.shares.get(
        viewer.seat, next(iter(others.values()), dict.fromkeys(night.reckoning.prizes, viewer.seat))
    )
    return _reckoning(viewer) | {
        "captors": captors,
        "question": f"Any ship on which {listed(captors)} don't name the same captor is destroyed. Is that your word?"
        if captors[1:]
        else "Any ship that you don't capture is destroyed. Is that your word?",
        "prizes": [
            ship_row(viewer, state.ships[ship])
            | {"taker": start.get(ship, ""), "takers": _takers(ship, captors, others)}
            for ship in night.reckoning.prizes
        ],
        "said": [(seat, reckoning.SharePrizes(shares).describe(state)) for seat, shares in others.items()],
    }


def _rolls(member: Crew) -> list[tuple[str, str]]:
    """The skills that they may roll for, Piloting first, each with its label."""
    skills = sorted(may_rise(member), reverse=True)
    return [(skill, f"{skill.capitalize()} · {odds_of_rising(getattr(member, skill))}") for skill in skills]


def _survivors(state: Campaign, seat: str) -> Context:
    aboard = {member.id: ship.name for ship in state.ships_of(seat) for member in ship.aboard}
    crew = [(member, aboard.get(member.id, "a spare")) for member in state.crew_of(seat)]
    return {
        "survivors": [(each, post, _rolls(each), skills[0]) for each, post in crew if (skills := may_rise(each))],
        "rises": [(member, post, getattr(member, member.may_improve)) for member, post in crew if member.may_improve],
        "a_rise": pts(state.tables.improvement),
    }


def afterwards(viewer: Viewer[Campaign]) -> Context:
    state, seat = viewer.state, viewer.seat
    if seat not in state.pending or state.result:
        return _reckoning(viewer)
    refit, reload = Refit(), Reload()
    whole, part = refit.price(state, seat), reload.price(state, seat)
    return _reckoning(viewer) | {
        "buying": True,
        "doom": why_indefensible(state, seat),
        "refit": refit.is_needed(state, seat) and viewer.button(refit, f"Reload and repair everything · {pts(whole)}"),
        "reload": viewer.button_if_legal(reload, f"Only reload · {pts(part)}") if part < whole else [],
        "spares": state.players[seat].spares,
        "rows": [row for ship in state.ships_of(seat) if (row := ship_row(viewer, ship))["condition"]],
        **_survivors(state, seat),
    }
