"""A line of a roster, as a spreadsheet or a setup has it, and the organiser's orders that put it in the game."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.parsing import Name, Note
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.words import folded, quoted
from wartable_games.nachtfalke.rules.abilities import ABILITY_RULE
from wartable_games.nachtfalke.rules.blueprints import Blueprint
from wartable_games.nachtfalke.rules.pilot_corrections import AddPilot, CorrectPilot
from wartable_games.nachtfalke.rules.shop import RULE, Buy
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS, TABLES
from wartable_games.nachtfalke.rules.terms import AmmoTons, Damage, Faction, Kind, Rating, Tons
from wartable_games.nachtfalke.rules.unit_corrections import AddUnit, CorrectUnit
from wartable_games.nachtfalke.rules.units import Pilot, Talent

ABILITIES = {folded(row.name): ability for ability, row in TABLES.abilities.items()}
CONDITION = ("damage", "headless", "ballistic", "missile")


class UnitRow(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    player: str | None = None
    name: Name | None = None
    kind: Kind
    tons: Tons | None = None
    chassis: Name | None = None  # with the model, its design's name in MegaMek
    model: Name | None = None
    omni: bool = False
    rides: bool | None = None  # by default, battle armor can
    pilot: Name | None = None
    rating: Rating = Rating.ULTRA_GREEN
    abilities: Annotated[tuple[Note, ...], Meta(max_length=20)] = ()  # "Weapon Specialist (PPC)"
    node: str | None = None
    # Only for the organiser:
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 0
    damage: Damage = Damage.NONE
    headless: bool = False
    ballistic: AmmoTons = 0
    missile: AmmoTons = 0
    built_by: Faction | None = None
    only: Literal["unit", "pilot"] | None = None  # an empty unit, or a spare pilot

    @property
    def talents(self) -> list[Talent]:
        parts = (text.partition("(") for text in self.abilities)
        return [Talent(ABILITIES[folded(name)], weapon.removesuffix(")").strip()) for name, _, weapon in parts]

    def shipped_design(self, state: Campaign, faction: Faction) -> str | None:
        """The one that it is named after, if such a unit can be one."""
        design = state.shipped_design_named(f"{self.chassis} {self.model or ''}" if self.chassis else self.name or "")
        return None if Buy(self.kind, self.tons, design=design).why_not_design(state, faction) else design

    def as_ordered(self, state: Campaign, owner: str) -> dict[str, Any]:
        """The fields that buying a unit and adding one share."""
        fields = {name: getattr(self, name) for name in ("kind", "tons", "name", "pilot", "rating", "omni", "node")}
        design = self.shipped_design(state, self.built_by or state.players[owner].faction)
        blueprint = Blueprint(self.chassis, self.model or "") if self.chassis and not design else None
        return fields | {"design": design, "blueprint": blueprint, "rides": self.rides is not False}

    def why_not(self) -> Refusal | None:
        for name in (text.partition("(")[0] for text in self.abilities):
            if folded(name) not in ABILITIES:
                hint = did_you_mean(name, (row.name for row in TABLES.abilities.values()))
                return Refusal(f"Abilities: there is no {quoted(name)}.{hint}", ABILITY_RULE)
        if self.model and not self.chassis:
            return Refusal("Chassis is empty, and a Model needs one.", RULE)
        if self.tons is None and self.only != "pilot" and self.kind in (Kind.MECH, Kind.VEHICLE):
            return Refusal(f"Tons is empty, and a {self.kind.label} is priced by them.", RULE)
        return None


def why_nowhere(state: Campaign, given: UnitRow, owner: str) -> Refusal | None:
    if given.node or given.only == "pilot" or state.bases_of(owner):
        return None
    return Refusal(f"At is empty, and {owner} has no base.", RULE)


def added(state: Campaign, given: UnitRow, owner: str) -> Iterator[Order[Campaign]]:
    """Each order is to be carried out before the next is asked for."""
    if given.only == "pilot":
        yield AddPilot(owner, given.kind, given.rating, given.pilot)
        yield from _pilot_corrected(state.players[owner].spares[-1], given)
        return
    fields: dict[str, Any] = given.as_ordered(state, owner) | {"node": given.node or state.bases_of(owner)[0]}
    yield AddUnit(**fields, owner=owner, built_by=given.built_by, empty=given.only == "unit")
    unit = state.units_of(owner)[-1]
    if unit.pilot:
        yield from _pilot_corrected(unit.pilot, given)
    if changes := {name: getattr(given, name) for name in CONDITION if getattr(given, name) != getattr(unit, name)}:
        yield CorrectUnit(unit.id, **changes)


def _pilot_corrected(pilot: Pilot, given: UnitRow) -> list[Order[Campaign]]:
    return [CorrectPilot(pilot.id, wounds=given.wounds, abilities=given.talents)] * bool(given.wounds or given.talents)
