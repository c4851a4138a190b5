"""Units with their pilots: a player buys them, and the organiser adds them as they are."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.formats.layouts import Entry, Roster
from wartable.formats.spelling import respelt
from wartable.formats.tables import Row
from wartable_games.nachtfalke.rules.abilities import BuyAbility
from wartable_games.nachtfalke.rules.roster import CONDITION, UnitRow, added, why_nowhere
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.rules.terms import Faction, Kind
from wartable_games.nachtfalke.rules.units import Pilot, Unit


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
    all_for = ("position.units",)
    synonyms = {"Type": "Kind", "Tonnage": "Tons", "MechWarrior": "Pilot", "Owner": "Player"}
    words = {Kind.MECH: "Mech", **{rating: row.name for rating, row in TABLES.ratings.items()}}

    def examples(self) -> Iterable[object]:
        return [
            {"name": "Ferret", "kind": "mech", "tons": 20, "pilot": "Bo", "rating": "green", "abilities": ["Dodge"]},
            {"name": "First squad", "kind": "battle_armor"},
        ]

    def why_not(self, record: UnitRow) -> Refusal | None:
        return record.why_not()

    def orders(
        self, state: Campaign, seat: str, entries: list[Entry[UnitRow]]
    ) -> Iterator[tuple[Row, Order[Campaign]]]:
        for entry in entries:
            unit = replace(entry.record, node=entry.record.node and respelt(entry.record.node, state.nodes))
            for order in (_added if seat == ORGANISER else _bought)(state, replace(entry, record=unit)):
                yield entry.row, order


def _bought(state: Campaign, entry: Entry[UnitRow]) -> Iterator[Order[Campaign]]:
    unit, new = entry.record, UnitRow(kind=entry.record.kind)
    for heading, field in Rosters.headings.items():
        if field in (*CONDITION, "wounds", "built_by", "only") and getattr(unit, field) != getattr(new, field):
            raise entry.row.wrong(f"the shop sells new units. Clear {heading}, or have the organiser add this one.")
    yield Buy(**unit.as_ordered(state, entry.owner))
    pilot = state.units_of(entry.owner)[-1].pilot
    assert pilot
    yield from (BuyAbility(pilot.id, talent.ability, talent.weapon or None) for talent in unit.talents)


def _added(state: Campaign, entry: Entry[UnitRow]) -> Iterator[Order[Campaign]]:
    if refusal := why_nowhere(state, entry.record, entry.owner):
        raise entry.row.wrong(refusal.reason)
    return added(state, entry.record, entry.owner)


def rows_of(state: Campaign, seat: str) -> list[UnitRow]:
    spares = [UnitRow(kind=each.kind, only="pilot", **_pilot_cells(each)) for each in state.players[seat].spares]
    return [*(_unit_row(state, unit) for unit in state.units_of(seat)), *spares]


def _unit_row(state: Campaign, unit: Unit) -> UnitRow:
    cells = {name: getattr(unit, name) for name in ("kind", "tons", "omni", "node", *CONDITION)}
    return UnitRow(
        name=unit.given_name,
        **cells,
        **(_pilot_cells(unit.pilot) if unit.pilot else {}),
        chassis=unit.blueprint.chassis if unit.blueprint else state.design_name(unit),
        model=(unit.blueprint.model or None) if unit.blueprint else None,
        rides=unit.rides if unit.kind is Kind.BATTLE_ARMOR else None,
        built_by=None if unit.tech is state.players[unit.owner].faction.tech else Faction(unit.tech),
        only=None if unit.pilot else "unit",
    )


def _pilot_cells(pilot: Pilot) -> dict[str, Any]:
    abilities = tuple(map(str, pilot.abilities))
    return {"pilot": pilot.name, "rating": pilot.rating, "wounds": pilot.wounds, "abilities": abilities}


ROSTERS = Rosters()
