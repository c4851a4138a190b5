"""The organiser's corrections to ships and crew."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed, quoted
from wartable_games.silentdeath.rules import crews
from wartable_games.silentdeath.rules.checks import why_no_player, why_no_ship
from wartable_games.silentdeath.rules.corrections import Level, Tally, why_not_between_battles
from wartable_games.silentdeath.rules.shipyard import launch
from wartable_games.silentdeath.rules.state import Boxes, Campaign, Ship


class AddShip(Correction[Campaign]):
    """It is free, counts as no purchase, and has a crew of skill `skill`, of the skills given one by one, or none."""

    owner: str
    ship_class: str
    name: Name | None = None
    skill: Level | None = None
    piloting: Level | None = None
    gunnery: Level | None = None
    gunners: Annotated[tuple[Level, ...], Meta(max_length=30)] = ()
    damage: Boxes = 0

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if self.ship_class not in state.classes:
            return Refusal(f"There is no class {quoted(self.ship_class)}.", RULE)
        design = state.classes[self.ship_class]
        if (self.piloting is None) != (self.gunnery is None):
            return Refusal("A pilot needs both Piloting and Gunnery.", RULE)
        if self.skill and (self.piloting or self.gunners):
            return Refusal("Give either one skill for all, or each member's.", RULE)
        if len(self.gunners) > design.gunners:
            return Refusal(f"A {design.name} has {counted(design.gunners, 'gunner')}.", RULE)
        if self.damage >= design.boxes:
            return Refusal(f"A {design.name} has {design.boxes} boxes, so that would destroy it.", RULE)
        return why_no_player(state, self.owner) or why_not_between_battles(state)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.forget_fleets()
        ship = launch(state, self.owner, state.classes[self.ship_class], self.name)
        if self.skill:
            crews.man(state, ship, [self.skill] * (1 + len(ship.crew)))
        if self.piloting and self.gunnery:
            ship.crew[0] = crews.enlist(state, self.owner, self.gunnery, self.piloting, state.design(ship).frame_name)
        for post, gunnery in enumerate(self.gunners, 1):
            ship.crew[post] = crews.enlist(state, self.owner, gunnery)
        ship.damage = self.damage
        crew = f", crew {listed(member.skills for member in ship.aboard)}" if ship.aboard else ""
        self.announce(table, f"{self.owner} has {ship.name}{crew}" + (f", {ship.damage} damage" if ship.damage else ""))


class CorrectShip(Correction[Campaign]):
    """A ship that changes owner or is `removed` leaves its crew behind, as spares."""

    ship: str
    name: Name | UnsetType = UNSET
    owner: str | UnsetType = UNSET
    damage: Boxes | UnsetType = UNSET
    hulk: bool | UnsetType = UNSET
    fought: bool | UnsetType = UNSET
    carries: dict[str, Tally] = {}  # ammunition
    removed: bool = False

    def _ammunition(self, state: Campaign) -> dict[str, int]:
        return state.ships[self.ship].ammunition | self.carries

    def _upsets_the_night(self, state: Campaign, ship: Ship) -> bool:
        """Damage and ammunition are no part of a TPV, so they can change until the ship is on the table."""
        only_its_condition = not self.removed and self.changes(ship).keys() <= {"name", "damage"}
        return not (only_its_condition and state.number) or ship.id in state.session.values

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_ship(state, self.ship):
            return refusal
        old = state.ships[self.ship]
        if self._upsets_the_night(state, old) and (refusal := why_not_between_battles(state)):
            return refusal
        new, design = replace(old, **self.changes(old), ammunition=self._ammunition(state)), state.design(old)
        if new == old and not self.removed:
            return changes_nothing(old.name)
        if new.damage >= design.boxes:
            return Refusal(f"{old.name} has {design.boxes} boxes, so that would destroy it.", RULE)
        for name, count in self.carries.items():
            if name not in design.magazines or count > design.magazines[name].count:
                return Refusal(f"{old.name} can't carry {count} of {name[:80]}.", RULE)
        return None if new.owner == old.owner else why_no_player(state, new.owner)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.forget_fleets()
        ship = state.ships[self.ship]
        changes = self.changes(ship)
        if self.removed or "owner" in changes:
            state.players[ship.owner].spares += ship.aboard
            ship.crew = [None] * len(ship.crew)
        if changes:
            self.amend(table, ship, ship.name)
        if self.carries:
            ship.ammunition = self._ammunition(state)
            self.announce(
                table, f"{ship.name} carries " + ", ".join(f"{n} × {name}" for name, n in self.carries.items())
            )
        if self.removed:
            del state.ships[ship.id]
            self.announce(table, f"{ship.name} is out of the game")


class AddCrew(Correction[Campaign]):
    """A spare: a pilot if there is a `piloting`, or else a gunner."""

    owner: str
    gunnery: Level
    piloting: Level | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_no_player(state, self.owner)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        member = crews.enlist(state, self.owner, self.gunnery, self.piloting or 0)
        state.players[self.owner].spares.append(member)
        self.announce(table, f"{self.owner} has a spare, {member.name} ({member.skills})")


class CorrectCrew(Correction[Campaign]):
    crew: str
    name: Name | UnsetType = UNSET
    piloting: Level | UnsetType = UNSET
    gunnery: Level | UnsetType = UNSET
    removed: bool = False

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if not (found := state.find_crew(self.crew)):
            return Refusal(f"There is no crew member {quoted(self.crew)}.", RULE)
        _, member = found
        if self.piloting is not UNSET and not member.is_pilot:
            return Refusal(f"{member.name} is a gunner, and has no Piloting.", "silentdeath.ruling.2")
        if not self.changes(member) and not self.removed:
            return changes_nothing(member.name)
        return why_not_between_battles(state)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.forget_fleets()
        found = state.find_crew(self.crew)
        assert found
        owner, member = found
        if self.removed:
            crews.release(state, owner, member)
            self.announce(table, f"{owner}'s {member.name} is out of the game")
        else:
            self.amend(table, member, f"{owner}'s {member.name}")
