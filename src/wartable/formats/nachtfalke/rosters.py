"""Units with their pilots: a player buys them, and the organiser adds them as they are."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.parsing import Name, Note
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.state import ORGANISER
from wartable.engine.words import quoted
from wartable.formats.layouts import Entry, Roster
from wartable.formats.spelling import respelt
from wartable.formats.tables import Row, folded
from wartable.rulesets.nachtfalke.blueprints import Blueprint
from wartable.rulesets.nachtfalke.corrections import AddPilot, AddUnit, CorrectPilot, CorrectUnit, PlacePilot
from wartable.rulesets.nachtfalke.pilots import ABILITY_RULE, BuyAbility
from wartable.rulesets.nachtfalke.shop import RULE, Buy
from wartable.rulesets.nachtfalke.state import Campaign, Pilot, Talent, Unit
from wartable.rulesets.nachtfalke.tables import TABLES
from wartable.rulesets.nachtfalke.terms import AmmoTons, Damage, Faction, Kind, Rating, Tons

ABILITIES = {folded(row.name): ability for ability, row in TABLES.abilities.items()}
CONDITION = ("damage", "headless", "ballistic", "missile")


class UnitRow(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    player: Name | None = None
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
    wounds: Annotated[int, Meta(ge=0, le=5)] = 0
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


class Rosters(Roster[UnitRow, Campaign]):
    kind, noun, shape = "nachtfalke-roster", "unit", UnitRow
    headings = {
        "Player": "player",
        "Unit": "name",
        "Kind": "kind",
        "Tons": "tons",
        "Chassis": "chassis",
        "Model": "model",
        "Omni": "omni",
        "Can ride": "rides",
        "Pilot": "pilot",
        "Rating": "rating",
        "Abilities": "abilities",
        "At": "node",
        "Wounds": "wounds",
        "Damage": "damage",
        "Headless": "headless",
        "Ballistic spent": "ballistic",
        "Missiles spent": "missile",
        "Built by": "built_by",
        "Only the": "only",
    }
    synonyms = {"Type": "Kind", "Tonnage": "Tons", "MechWarrior": "Pilot", "Owner": "Player"}
    words = {Kind.MECH: "Mech", **{rating: row.name for rating, row in TABLES.ratings.items()}}

    def examples(self) -> Iterable[object]:
        return [
            {"name": "Ferret", "kind": "mech", "tons": 20, "pilot": "Bo", "rating": "green", "abilities": ["Dodge"]},
            {"name": "First squad", "kind": "battle_armor"},
        ]

    def why_not(self, record: UnitRow) -> Refusal | None:
        for name in (text.partition("(")[0] for text in record.abilities):
            if folded(name) not in ABILITIES:
                hint = did_you_mean(name, (row.name for row in TABLES.abilities.values()))
                return Refusal(f"Abilities: there is no {quoted(name)}.{hint}", ABILITY_RULE)
        if record.model and not record.chassis:
            return Refusal("Chassis is empty, and a Model needs one.", RULE)
        if record.tons is None and record.only != "pilot" and record.kind in (Kind.MECH, Kind.VEHICLE, Kind.VTOL):
            return Refusal(f"Tons is empty, and a {record.kind.label} is priced by them.", RULE)
        return None

    def orders(
        self, state: Campaign, seat: str, entries: list[Entry[UnitRow]]
    ) -> Iterator[tuple[Row, Order[Campaign]]]:
        for entry in entries:
            for order in (_added if seat == ORGANISER else _bought)(state, entry):
                yield entry.row, order


def _as_ordered(state: Campaign, unit: UnitRow) -> dict[str, Any]:
    fields = {name: getattr(unit, name) for name in ("kind", "tons", "name", "pilot", "rating", "omni")}
    fields["blueprint"] = Blueprint(unit.chassis, unit.model or "") if unit.chassis else None
    return fields | {"rides": unit.rides is not False, "node": unit.node and respelt(unit.node, state.nodes)}


def _bought(state: Campaign, entry: Entry[UnitRow]) -> Iterator[Order[Campaign]]:
    unit, new = entry.record, UnitRow(kind=entry.record.kind)
    for heading, field in Rosters.headings.items():
        if field in (*CONDITION, "wounds", "built_by", "only") and getattr(unit, field) != getattr(new, field):
            raise entry.row.wrong(f"the shop sells new units. Clear {heading}, or have the organiser add this one.")
    yield Buy(**_as_ordered(state, unit))
    pilot = state.units_of(entry.owner)[-1].pilot
    assert pilot
    yield from (BuyAbility(pilot.id, talent.ability, talent.weapon or None) for talent in unit.talents)


def _added(state: Campaign, entry: Entry[UnitRow]) -> Iterator[Order[Campaign]]:
    given, owner = entry.record, entry.owner
    if given.only == "pilot":
        yield AddPilot(owner, given.kind, given.rating, given.pilot)
        yield from _pilot_corrected(state.players[owner].spares[-1], given)
        return
    if not (node := given.node or next(iter(state.bases_of(owner)), None)):
        raise entry.row.wrong(f"At is empty, and {owner} has no base.")
    yield AddUnit(**_as_ordered(state, replace(given, node=node)), owner=owner, built_by=given.built_by)
    unit = state.units_of(owner)[-1]
    assert unit.pilot
    yield from [PlacePilot(unit.pilot.id, dead=True)] if given.only else _pilot_corrected(unit.pilot, given)
    if changes := {name: getattr(given, name) for name in CONDITION if getattr(given, name) != getattr(unit, name)}:
        yield CorrectUnit(unit.id, **changes)


def _pilot_corrected(pilot: Pilot, given: UnitRow) -> list[Order[Campaign]]:
    return [CorrectPilot(pilot.id, wounds=given.wounds, abilities=given.talents)] * bool(given.wounds or given.talents)


def rows_of(state: Campaign, seat: str) -> list[UnitRow]:
    spares = [UnitRow(kind=each.kind, only="pilot", **_pilot_cells(each)) for each in state.players[seat].spares]
    return [*(_unit_row(state, unit) for unit in state.units_of(seat)), *spares]


def _unit_row(state: Campaign, unit: Unit) -> UnitRow:
    cells = {name: getattr(unit, name) for name in ("name", "kind", "tons", "omni", "node", *CONDITION)}
    return UnitRow(
        **cells,
        **(_pilot_cells(unit.pilot) if unit.pilot else {}),
        chassis=unit.blueprint.chassis if unit.blueprint else None,
        model=(unit.blueprint.model or None) if unit.blueprint else None,
        rides=unit.rides if unit.kind is Kind.BATTLE_ARMOR else None,
        built_by=None if unit.tech is state.players[unit.owner].faction.tech else Faction(unit.tech),
        only=None if unit.pilot else "unit",
    )


def _pilot_cells(pilot: Pilot) -> dict[str, Any]:
    abilities = tuple(map(str, pilot.abilities))
    return {"pilot": pilot.name, "rating": pilot.rating, "wounds": pilot.wounds, "abilities": abilities}


ROSTERS = Rosters()
