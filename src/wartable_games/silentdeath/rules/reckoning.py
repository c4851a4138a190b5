"""After the reports: control of the field, stranded ships and captures."""

from typing import Literal

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import BATTLE, Table
from wartable.engine.words import listed, quoted
from wartable_games.silentdeath.rules.battle import WEAK_DRIVES, has_own_pilot, on_map, report_of
from wartable_games.silentdeath.rules.checks import why_not_in
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.state import Campaign, Crew, Phase, Reckoning, Session, Ship

RULE = "silentdeath.ruling.12"
PRIORITY = (None, Operation.OFFENSIVE, Operation.SWEEP, Operation.DEFENSIVE)

Outcome = Literal["home", "rescued", "captured", "killed", "lost"]  # of a battle, for one of a crew


def _has_pilot(night: Session, ship: Ship) -> bool:
    return has_own_pilot(night, ship) or report_of(night, ship).relief_pilot


def _drive(state: Campaign, ship: Ship) -> int:
    """Old damage counts, though nothing was marked or reported in this battle."""
    return display_of(state, ship).reported_drive


def _is_adrift(state: Campaign, ship: Ship) -> bool:
    return not _has_pilot(state.session, ship) or _drive(state, ship) == 0


def _claim(state: Campaign, side: list[str]) -> Operation | None:
    night = state.session
    claims = [night.operations[seat] for seat in side if on_map(state, seat)]
    return max(claims, key=PRIORITY.index, default=None)


def _control(night: Session, claims: list[Operation | None]) -> int | None:
    if any(claims):
        return None if claims[0] is claims[1] else claims.index(max(claims, key=PRIORITY.index))
    sides = [[night.reports[ship] for seat in side for ship in night.forces[seat]] for side in night.sides]
    survived = [any(report.fate == "left" for report in side) for side in sides]
    if survived[0] != survived[1]:
        return survived.index(True)
    last = [max(report.turn or night.turn for report in side) for side in sides]
    return None if last[0] == last[1] else last.index(max(last))


def _why_stranded(state: Campaign, ship: Ship) -> str | None:
    """For a ship that is still on the map, on a side that doesn't control the field."""
    operation = state.session.operations[ship.owner]
    if operation is Operation.OFFENSIVE:
        return "an Offensive ship that is still on the map"
    if operation is Operation.SWEEP and (not _has_pilot(state.session, ship) or _drive(state, ship) in WEAK_DRIVES):
        return "a Sweep ship that can't disengage"
    return None


def captors(night: Session) -> list[str]:
    control = night.reckoning.control if night.reckoning else None
    side = [] if control is None else night.sides[control]
    return [seat for seat in side if night.operations[seat] is Operation.DEFENSIVE]


def control_in_words(night: Session) -> str:
    assert night.reckoning
    control, claims = night.reckoning.control, [claim.label if claim else "none" for claim in night.reckoning.claims]
    if control is None:
        return f"Neither side controls the field: both claims are {claims[0]}."
    if not night.reckoning.claims[control]:
        return f"The field is controlled by {listed(night.sides[control])}, who outlasted the enemy."
    beaten = f"beats {claims[1 - control]}" if night.reckoning.claims[1 - control] else "is the only one left"
    return f"The field is controlled by {listed(night.sides[control])}: a claim of {claims[control]} {beaten}."


def reckon(state: Campaign, table: Table) -> None:
    night = state.session
    claims = [_claim(state, side) for side in night.sides]
    control = _control(night, claims)
    reckoning = night.reckoning = Reckoning(control, claims, lost=[], prizes=[], casualties=[0, 0])
    table.record(BATTLE, "{control}", control=control_in_words(night))
    for ship in map(state.ships.__getitem__, night.values):
        side, fate = night.side_of(ship.owner), report_of(night, ship).fate
        stranded = _why_stranded(state, ship) if fate == "on_map" and side != control else None
        if stranded:
            reckoning.tell(table, "{seat}'s {ship} is lost, as {why}.", seat=ship.owner, ship=ship.name, why=stranded)
        elif fate == "destroyed":
            reckoning.notes.append(f"{ship.owner}'s {ship.name} was destroyed in the battle.")
        if stranded or fate == "destroyed":
            reckoning.lost.append(ship.id)
            reckoning.casualties[side] += night.values[ship.id]
        if stranded and _is_adrift(state, ship) and captors(night):
            reckoning.prizes.append(ship.id)


def fate_of(night: Session, ship: Ship, member: Crew) -> Outcome:
    """Those who stayed aboard a lost ship are lost with it, and life pods go to the side that controls the field."""
    assert night.reckoning
    fate = report_of(night, ship).crew.get(member.id, "fine")
    if fate == "ejected":
        return "rescued" if night.reckoning.control in (None, night.side_of(ship.owner)) else "captured"
    return "killed" if fate == "killed" else "lost" if ship.id in night.reckoning.lost else "home"


def agreed_captor(night: Session, prize: str) -> str | None:
    named = {night.shares[seat].get(prize) for seat in captors(night)}
    return named.pop() if len(named) == 1 else None


class SharePrizes(Order[Campaign]):
    """Who should capture each prize. One that is left out, or on which the captors differ, is destroyed."""

    prizes: dict[str, str] = {}

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.CAPTURES):
            return refusal
        night = state.session
        assert night.reckoning
        for named in (seat, *self.prizes.values()):
            if named not in captors(night):
                return Refusal(f"Only {listed(captors(night), 'or')} may capture, not {named[:80]}.", RULE)
        if others := [ship for ship in self.prizes if ship not in night.reckoning.prizes]:
            return Refusal(f"{quoted(others[0])} is not an enemy ship that is adrift.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.session.shares[seat] = dict(self.prizes)
        state.pending = [other for other in state.pending if other != seat]
        table.say("{seat} says: {shares}.", seat=seat, shares=self.describe(state))

    def describe(self, state: Campaign) -> str:
        taken = ((seat, state.ships[ship]) for ship, seat in self.prizes.items())
        shares = listed(f"{seat} takes {ship.owner}'s {ship.name}" for seat, ship in taken)
        return shares or "Destroy every prize"
