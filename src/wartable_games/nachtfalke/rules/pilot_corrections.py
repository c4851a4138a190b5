"""The organiser's corrections to pilots."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules.abilities import why_not_together
from wartable_games.nachtfalke.rules.careers import every_pilot
from wartable_games.nachtfalke.rules.checks import why_no_player, why_too_many_fighters
from wartable_games.nachtfalke.rules.pilots import hire
from wartable_games.nachtfalke.rules.reconciling import take_stock
from wartable_games.nachtfalke.rules.state import Campaign, Prisoner
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS
from wartable_games.nachtfalke.rules.terms import Kind, Rating
from wartable_games.nachtfalke.rules.units import Pilot, Talent


class AddPilot(Correction[Campaign]):
    """A new spare, or one who was wrongly reported killed."""

    owner: str
    kind: Kind = Kind.MECH
    rating: Rating = Rating.ULTRA_GREEN
    name: Name | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_no_player(state, self.owner)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        pilot = hire(state, self.owner, self.kind, self.rating, self.name)
        state.players[self.owner].spares.append(pilot)
        self.announce(table, f"{self.owner} has a spare pilot, {pilot.name}, {pilot.skills}")


class PilotCorrection(Correction[Campaign]):
    pilot: str

    def find(self, state: Campaign) -> tuple[str, Pilot]:
        return next(found for found in every_pilot(state) if found[1].id == self.pilot)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if any(pilot.id == self.pilot for _, pilot in every_pilot(state)):
            return None
        return Refusal(f"There is no pilot {self.pilot[:80]!r}.", RULE)


class CorrectPilot(PilotCorrection):
    name: Name | UnsetType = UNSET
    rating: Rating | UnsetType = UNSET
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] | UnsetType = UNSET
    abilities: list[Talent] | UnsetType = UNSET

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := super().why_not(state, seat):
            return refusal
        _, pilot = self.find(state)
        if refusal := why_not_together(state, self.abilities or [], pilot.abilities):
            return refusal
        if (self.wounds or 0) >= (lethal := state.tables.lethal_wounds):
            return Refusal(f"A living pilot has {counted(lethal - 1, 'wound')} at most.", "nachtfalke.ruling.25")
        return None if self.changes(pilot) else changes_nothing(pilot.name)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _, pilot = self.find(state)
        self.amend(table, pilot, pilot.name)


class PlacePilot(PilotCorrection):
    """Put a pilot in a `unit`, in the hands of a `captor`, among the spares, or among the dead."""

    unit: str | None = None
    captor: str | None = None
    dead: bool = False

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := super().why_not(state, seat):
            return refusal
        owner, pilot = self.find(state)
        if (self.unit is not None) + (self.captor is not None) + self.dead > 1:
            return Refusal("A pilot can be in one place only.", RULE)
        if self.captor is not None:
            return (
                Refusal(f"{pilot.name} is {owner}'s own pilot.", RULE)
                if self.captor == owner
                else why_no_player(state, self.captor)
            )
        if self.unit is None:
            return None
        unit = state.units.get(self.unit)
        if not unit or unit.pilot or (unit.owner, unit.kind) != (owner, pilot.kind):
            return Refusal(f"{pilot.name} needs an empty {pilot.kind.label} of {owner}'s.", "nachtfalke.ruling.24")
        adds_one = not unit.wrecked and all(each.pilot is not pilot for each in state.force(owner))
        return why_too_many_fighters(state, owner) if adds_one else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        owner, pilot = self.find(state)
        player = state.players[owner]
        touched = [unit for unit in state.units_of(owner) if unit.pilot is pilot or unit.id == self.unit]
        for unit in touched:
            unit.pilot = pilot if unit.id == self.unit else None
        player.spares = [spare for spare in player.spares if spare is not pilot]
        state.prisoners.pop(pilot.id, None)
        if self.unit:
            place = f"in {state.units[self.unit].name}"
        elif self.captor:
            state.prisoners[pilot.id] = Prisoner(pilot, owner, self.captor)
            place = f"a prisoner of {self.captor}"
        elif self.dead:
            place = "dead"
        else:
            player.spares.append(pilot)
            place = "a spare"
        self.announce(table, f"{owner}'s pilot {pilot.name} is {place}")
        take_stock(state, table, [unit.node for unit in touched if not unit.wrecked])
