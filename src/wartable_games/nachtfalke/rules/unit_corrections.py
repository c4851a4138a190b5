"""The organiser's corrections to units."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from wartable.engine.corrections import Correction, changes_nothing
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import why_no_node, why_no_player, why_no_unit, why_too_many_fighters
from wartable_games.nachtfalke.rules.control import tell_apart, unseat
from wartable_games.nachtfalke.rules.reconciling import take_stock
from wartable_games.nachtfalke.rules.shop import NewUnit
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import AmmoTons, Damage, Faction, Kind
from wartable_games.nachtfalke.rules.units import Unit


class AddUnit(NewUnit, kw_only=True):
    by_organiser = True
    owner: str
    node: str
    built_by: Faction | None = None  # by default, the owner's faction
    empty: bool = False  # it has no pilot

    def _faction(self, state: Campaign) -> Faction:
        return self.built_by or state.players[self.owner].faction

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return self.why_impossible(state) or (None if self.empty else why_too_many_fighters(state, self.owner))

    def why_impossible(self, state: Campaign) -> Refusal | None:
        return (
            why_no_player(state, self.owner)
            or why_no_node(state, self.node)
            or costs.why_not_sold_to(self._faction(state), self.kind, self.tons, starred_for_all=True)
            or self.why_not_omni()
            or self.why_not_design(state, self._faction(state))
        )

    def place(self, state: Campaign, table: Table) -> Unit:
        unit = self.build(state, self.owner, self.node, self._faction(state))
        if self.empty:
            unit.pilot = None
        template = "Correction: {owner} has {unit} ({design}) at {node}" + (", without a pilot." if self.empty else ".")
        table.say(template, owner=self.owner, unit=unit.name, design=unit.design, node=self.node)
        return unit

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        self.place(state, table)
        take_stock(state, table, [self.node])


class RemoveUnit(Correction[Campaign]):
    """Take a unit out of the game. Its pilot becomes a spare."""

    unit: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_no_unit(state, self.unit)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units.pop(self.unit)
        fought = [unit.node] if unit.can_fight and unit.node in state.battles else []
        unseat(state, unit)
        self.announce(table, f"{unit.owner}'s {unit.name} is out of the game")
        take_stock(state, table, fought)


class CorrectUnit(Correction[Campaign]):
    """A unit that changes owner leaves its pilot behind, as a spare."""

    unit: str
    name: Name | UnsetType = UNSET
    owner: str | UnsetType = UNSET
    node: str | UnsetType = UNSET
    damage: Damage | UnsetType = UNSET
    headless: bool | UnsetType = UNSET
    ballistic: AmmoTons | UnsetType = UNSET
    missile: AmmoTons | UnsetType = UNSET
    omni: bool | UnsetType = UNSET
    rides: bool | UnsetType = UNSET
    moves: Annotated[int, Meta(ge=0, le=100)] | UnsetType = UNSET

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit):
            return refusal
        old = state.units[self.unit]
        new = replace(old)
        for field, value in self.changes(old).items():
            setattr(new, field, value)
        if new == old:
            return changes_nothing(old.name)
        if new.kind is not Kind.MECH and (new.omni or new.headless or new.damage is Damage.CRIPPLED):
            return Refusal("Only a 'Mech can be an OmniMech, headless or crippled.", "nachtfalke.repairs")
        if new.headless and new.damage in (Damage.NONE, Damage.DAMAGED):
            return Refusal("A headless 'Mech is crippled or destroyed.", "nachtfalke.ruling.19")
        revived = new.can_fight and not old.can_fight and new.owner == old.owner
        return (
            why_no_player(state, new.owner)
            or why_no_node(state, new.node)
            or (why_too_many_fighters(state, new.owner) if revived else None)
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        old, changes = replace(unit), self.changes(unit)
        if "owner" in changes:
            unseat(state, unit)
        if "node" in changes:
            state.clock += 1
            unit.came_from, unit.arrived = None, state.clock
        if changes.keys() & {"node", "moves"}:
            unit.halted = False
        self.amend(table, unit, unit.name)
        tell_apart(state, unit)
        moved = old.can_fight != unit.can_fight or (unit.can_fight and old.node != unit.node)
        take_stock(state, table, [old.node, unit.node] if moved else [])
