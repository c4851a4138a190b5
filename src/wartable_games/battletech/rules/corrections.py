"""The organiser's corrections. The boxes of a record sheet are put right with `correct_sheet`."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable.hexes.grid import COMPASS, Facing, Hex
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.harm.piloting import end_of_phase
from wartable_games.battletech.rules.moving import deployment, hiding
from wartable_games.battletech.rules.phases import begin_turn
from wartable_games.battletech.rules.setup import Skill, Wounds
from wartable_games.battletech.rules.state import Battle, PilotFate, Status, Unit
from wartable_games.battletech.rules.tape import Hexes
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.turn import why_no_unit
from wartable_games.battletech.rules.units.condition import is_destroyed, is_stopped


class CorrectUnit(Correction[Battle]):
    unit: str
    seat: str | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    heat: Annotated[int, Meta(ge=0, le=200)] | UnsetType = UNSET
    prone: bool | UnsetType = UNSET
    shut_down: bool | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit):
            return refusal
        old = state.units[self.unit]
        if not (changes := self.changes(old)):
            return changes_nothing(old.name)
        new = replace(old, **changes)
        if new.seat not in (seats := state.force_of(old.seat).seats):
            return Refusal(f"{old.name} can be played by {listed(seats, 'or')}, not by {quoted(new.seat)}.", RULE)
        if new.design.kind != "mech" and (new.prone or new.heat or new.shut_down):
            return Refusal("Only a 'Mech can be prone, hot or shut down.", RULE)
        if state.board and changes.get("hidden"):
            return Refusal("On screen, only its player hides a unit, while setting up.", RULE)
        return _why_cant_return(state, new) if changes.get("status") == "fighting" else None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        if "status" in self.changes(unit):
            unit.phase.acted = True  # one that returns joins in with the next phase
        emerges = state.board and unit.hidden and self.changes(unit).keys() & {"status", "hidden"}
        self.amend(table, unit, unit.name)
        if emerges:
            unit.hidden = True  # until `come_out` has put it on the board
            hiding.come_out(state, table, unit)
        if unit.status == "withdrawn":
            positions.take_off(unit)


def _why_cant_return(battle: Battle, unit: Unit) -> Refusal | None:
    if is_destroyed(unit.design, unit.sheet):
        return Refusal(f"By its sheet, {unit.name} is destroyed. Put the sheet right first.", RULE)
    if battle.board and battle.phase != "setup":
        old = battle.units[unit.name]
        if not old.place or positions.in_the_way(battle, old, old.place):
            return Refusal(f"{unit.name} needs a free hex. Put it on the map first.", RULE)
    if unit.pilot.fate != "aboard":
        return Refusal(f"{unit.name} has nobody aboard. Put its pilot right first.", RULE)
    return Refusal(f"{unit.name}'s side has conceded.", RULE) if battle.force_of(unit.seat).conceded else None


class CorrectPilot(Correction[Battle]):
    unit: str
    gunnery: Skill | UnsetType = UNSET
    piloting: Skill | UnsetType = UNSET
    wounds: Wounds | UnsetType = UNSET
    conscious: bool | UnsetType = UNSET
    fate: PilotFate | UnsetType = UNSET
    captor: str | UnsetType | None = UNSET

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit):
            return refusal
        unit = state.units[self.unit]
        if not (changes := self.changes(unit.pilot)):
            return changes_nothing(unit.pilot.name)
        new = replace(unit.pilot, **changes)
        if "fate" in changes and new.fate != "aboard" and unit.status == "fighting":
            return Refusal(f"{unit.name} can't fight on without its pilot. Change its status first.", RULE)
        if new.fate == "captured" and not (new.captor in state.seats and state.are_enemies(unit.seat, new.captor)):
            return Refusal("A captured pilot needs an enemy player as captor.", RULE)
        if new.fate != "captured" and changes.get("captor"):
            return Refusal("Only a captured pilot has a captor.", RULE)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        pilot = state.units[self.unit].pilot
        self.amend(table, pilot, pilot.name)
        place = state.units[self.unit].place
        pilot.hex = (pilot.hex or (place.hex if place else None)) if pilot.fate == "ejected" else None
        if pilot.fate != "captured":
            pilot.captor = None


class CorrectMove(Correction[Battle]):
    """How a unit moved in this turn, for the numbers of the attacks that are still to come."""

    unit: str
    moved: Moved | UnsetType = UNSET
    hexes: Hexes | UnsetType = UNSET

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit):
            return refusal
        return None if self.changes(state.units[self.unit].turn) else changes_nothing(self.unit)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        self.amend(table, state.units[self.unit].turn, self.unit)


class CorrectPlace(Correction[Battle]):
    """Put a unit in any hex that it could stand in. That reveals it, and whatever hides there."""

    unit: str
    hex: Hex
    facing: Facing = 0

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if not state.board:
            return Refusal("At a table, move the miniature.", RULE)
        if refusal := why_no_unit(state, self.unit):
            return refusal
        place = deployment.Deploy(self.unit, self.hex, self.facing).place(state)
        return deployment.why_cant_stand_in(state, state.units[self.unit], place)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit, place = state.units[self.unit], deployment.Deploy(self.unit, self.hex, self.facing).place(state)
        hiding.come_out(state, table, unit)
        hiding.uncover(state, table, place.hex)
        if other := positions.in_the_way(state, unit, place):
            self.announce(table, f"{unit.name} stays where it is, as {other.name} is in {place.hex}")
            return
        positions.put(state, unit, replace(place, elevation=0) if is_stopped(unit.sheet) else place)
        self.announce(table, f"{unit.name} is now in {place.hex}, facing {COMPASS[place.facing]}")


class CorrectTurn(Correction[Battle]):
    """Start a turn from its initiative."""

    turn: Annotated[int, Meta(ge=1, le=10_000)]

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return Refusal("Some units have yet to be set up.", RULE) if deployment.yet_to_deploy(state) else None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        self.announce(table, f"play goes on from the start of turn {self.turn}")
        end_of_phase(state, table)
        shift = self.turn - max(state.turn, 1)  # so that the count of quiet turns, and MASC, keep their age
        state.last_damage += shift
        for unit in state.units.values():
            unit.masc_turn = unit.masc_turn and max(0, unit.masc_turn + shift)
        if state.fighting:
            begin_turn(state, table, self.turn)


ORDERS = (CorrectUnit, CorrectPilot, CorrectMove, CorrectPlace, CorrectTurn)
