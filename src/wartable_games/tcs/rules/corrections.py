"""The organiser's corrections."""

from operator import gt
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.tabletop.companion import why_not_placed
from wartable.tabletop.shapes import Inches
from wartable_games.tcs.rules import tape, turn
from wartable_games.tcs.rules.checks import why_no_unit
from wartable_games.tcs.rules.deployment import Heading, base_for
from wartable_games.tcs.rules.profiles import Amount
from wartable_games.tcs.rules.state import Altitude, Battle


def why_not_now(state: Battle, name: str) -> Refusal | None:
    if state.shot or state.acting:
        return Refusal("Wait until the activation or attack that is under way has been settled.", RULE)
    if refusal := why_no_unit(state, name):
        return refusal
    unit = state.units[name]
    if unit.status in ("reserve", "carried") or (state.on_screen and not unit.base):
        return Refusal(f"{name} hasn't been on the table.", RULE)
    return None


class CorrectUnit(Correction[Battle]):
    """An aircraft that is brought back sits out the rest of the turn's flying."""

    unit: str
    status: Literal["active", "removed"] | UnsetType = UNSET
    alive: list[Amount] | UnsetType = UNSET
    shields: Amount | UnsetType = UNSET
    hull: Amount | UnsetType = UNSET
    altitude: Altitude | UnsetType = UNSET
    stress: Amount | UnsetType = UNSET
    focus: Amount | UnsetType = UNSET
    evade: Amount | UnsetType = UNSET
    broken: bool | UnsetType = UNSET

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_now(state, self.unit):
            return refusal
        old = state.units[self.unit]
        new, profile = replace(old, **self.changes(old)), old.profile
        full = [group.count for group in profile.personnel]
        if new == old:
            return changes_nothing(old.name)
        too_many = len(new.alive) != len(full) or any(map(gt, new.alive, full))
        if too_many or new.shields > profile.shields or new.hull > profile.hull:
            return Refusal(f"That is more than {old.name}'s profile has.", RULE)
        if new.status == "active" and not (sum(new.alive) if old.is_infantry else new.hull):
            return Refusal(f"With nothing left, {old.name} would be out of the fight.", RULE)
        has_altitude = old.is_aerial and state.mode == "ground"
        if (new.broken and not old.is_infantry) or (new.altitude != old.altitude and not has_altitude):
            return Refusal("Only infantry break, and only aircraft over the ground have an altitude.", RULE)
        if new.status != old.status and old.is_aerial and state.phase in ("planning", "ground"):
            return Refusal("Dials are set for this turn. Wait until the aircraft fly.", RULE)
        if new.base and new.status == "active" and (new.status, new.altitude) != (old.status, old.altitude):
            return tape.why_no_room(state, new, new.base)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        if self.status == "removed":
            state.destroy(unit)
        self.amend(table, unit, unit.name)


class PlaceUnit(Correction[Battle]):
    unit: str
    x: Inches
    y: Inches
    heading: Heading

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_placed(state.on_screen, tape.RULE, self.x, self.y) or why_not_now(state, self.unit):
            return refusal
        unit = state.units[self.unit]
        return tape.why_no_room(state, unit, base_for(unit, self.x, self.y, self.heading))

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.base = base_for(unit, self.x, self.y, self.heading)
        if unit.name in state.as_it_was:
            state.as_it_was[unit.name].base = unit.base
        self.announce(table, f"{unit} {unit:is} put in another place")


class CorrectTurn(Correction[Battle]):
    """End the turn as it stands, and start this one from its dials."""

    turn: Annotated[int, Meta(ge=1, le=1000)]

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return None if state.turn else Refusal("Wait until both forces are deployed.", RULE)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        self.announce(table, f"play goes on from the start of turn {self.turn}")
        turn.end_phase(state, table)
        turn.begin_turn(state, table, self.turn)
