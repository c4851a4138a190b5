"""Objections that many orders share."""

from decimal import Decimal

from wartable.engine.campaigns import no_such_player, why_anothers
from wartable.engine.refusals import Refusal
from wartable.engine.words import listed, quoted
from wartable_games.silentdeath.rules.purse import in_points
from wartable_games.silentdeath.rules.state import Campaign, Phase


def why_not_in(state: Campaign, *phases: Phase) -> Refusal | None:
    if state.phase in phases:
        return None
    when = listed((phase.label for phase in phases), "or")
    return Refusal(f"That belongs to {when}, and the campaign is at {state.phase.label}.", "silentdeath.session")


def why_not_pending(state: Campaign, seat: str, *phases: Phase) -> Refusal | None:
    if state.phase not in phases:
        return why_not_in(state, *phases)
    return None if seat in state.pending else Refusal("You have no more to do in this phase.", "silentdeath.session")


def why_no_part(state: Campaign, seat: str, *phases: Phase) -> Refusal | None:
    if state.phase not in phases:
        return why_not_in(state, *phases)
    return None if seat in state.session.players else Refusal("You have no part in this battle.", "silentdeath.session")


def why_not_in_battle(state: Campaign, seat: str, *phases: Phase) -> Refusal | None:
    """For what is told to the referee about a battle on the table."""
    if state.session.fight and state.phase in phases:
        return Refusal("The referee runs this battle, and writes its reports.", "silentdeath.ruling.13")
    return why_no_part(state, seat, *phases)


def why_no_player(state: Campaign, seat: str) -> Refusal | None:
    if seat not in state.players:
        return no_such_player(state, seat)
    return Refusal(f"{seat} is out of the campaign.", "silentdeath.ruling.19") if state.players[seat].out else None


def why_no_ship(state: Campaign, ship: str) -> Refusal | None:
    return None if ship in state.ships else Refusal(f"There is no ship {quoted(ship)}.", "referee.orders")


def why_not_own(state: Campaign, seat: str, ship: str) -> Refusal | None:
    return why_anothers(state.ships.get(ship), seat) or why_no_ship(state, ship)


def why_not_refitting(state: Campaign, seat: str, *ships: str | None) -> Refusal | None:
    """For what is done after a battle, to ships of one's own."""
    refusal = why_not_pending(state, seat, Phase.AFTERWARDS)
    for ship in ships:
        if not refusal and ship is not None:
            refusal = why_not_own(state, seat, ship)
    return refusal


def why_cant_pay(state: Campaign, seat: str, price: Decimal | int, rule: str) -> Refusal | None:
    purse = state.players[seat].purse
    if price <= purse:
        return None
    return Refusal(
        f"That costs {in_points(price)}, and you have {in_points(purse)}: {in_points(price - purse)} short.", rule
    )
