"""Objections that the battle's orders share."""

from wartable.engine.refusals import Refusal
from wartable.engine.words import listed
from wartable.hexes.grid import Hex
from wartable_games.silentdeath.rules.checks import why_not_own
from wartable_games.silentdeath.rules.fight.board import is_on_map
from wartable_games.silentdeath.rules.fight.state import Fight, Step
from wartable_games.silentdeath.rules.state import Campaign

RULE = "silentdeath.ruling.20"
DOING = {"setup": "setting up", "movement": "moving", "fire": "firing"}


def fight_of(state: Campaign) -> Fight:
    assert state.session.fight
    return state.session.fight


def why_not_now(state: Campaign, seat: str, step: Step, ship: str | None = None) -> Refusal | None:
    if not (fight := state.fight):
        return Refusal("No battle is being fought in the referee.", RULE)
    if fight.step != step:
        return Refusal(f"The ships are {DOING[fight.step]} now, not {DOING[step]}.", RULE)
    if seat not in state.pending:
        return Refusal(f"It is {listed(state.pending)}'s turn.", "silentdeath.initiative")
    return None if ship is None or ship in state.session.forces[seat] else _why_not_in_force(state, seat, ship)


def _why_not_in_force(state: Campaign, seat: str, ship: str) -> Refusal:
    return why_not_own(state, seat, ship) or Refusal(f"{state.ships[ship].name} isn't in this battle.", RULE)


def why_cant_stop(state: Campaign, ship: str, place: Hex, rule: str) -> Refusal | None:
    if not is_on_map(state.tables.fight, place):
        return Refusal(f"Hex {place} isn't on the map.", rule)
    other = fight_of(state).ship_at(place)
    return Refusal(f"{state.ships[other].name} is in hex {place}.", rule) if other and other != ship else None
