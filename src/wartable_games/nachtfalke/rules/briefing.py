"""What the players need to put a battle on the table."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable.engine.words import counted, listed
from wartable_games.nachtfalke.rules.battle_state import Battle, Side
from wartable_games.nachtfalke.rules.battles import why_not_at
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import Tables
from wartable_games.nachtfalke.rules.terms import Ability
from wartable_games.nachtfalke.rules.units import Unit


def mapsheets_for(tables: Tables, units: int) -> int:
    return 1 + sum(units > limit for limit in tables.mapsheets_up_to)


def hidden_allowance(defenders: int) -> int:
    return defenders // 2


def suggested_mapsheets(state: Campaign, battle: Battle) -> list[str]:
    """Those used here before, then those that suit the node and the land around it."""
    node = state.nodes[battle.node]
    fitting = state.tables.mapsheets[node.place.type] + state.tables.mapsheets[node.place.terrain]
    sheets = node.mapsheets + [sheet for sheet in fitting if sheet not in node.mapsheets]
    return sheets[: mapsheets_for(state.tables, len(battle.units))]


def has_a_genius(unit: Unit) -> bool:
    return unit.pilot is not None and any(talent.ability is Ability.TACTICAL_GENIUS for talent in unit.pilot.abilities)


def tactical_genius(state: Campaign) -> Modifier:
    return Modifier("Tactical Genius", state.tables.initiative.tactical_genius)


def initiative_modifiers(state: Campaign, battle: Battle, side: Side) -> list[Modifier]:
    modifiers = []
    if any(state.holds(seat, NodeType.HPG) for seat in side.seats):
        modifiers.append(Modifier("HPG", state.tables.initiative.hpg))
    if any(map(has_a_genius, state.fighters_of(battle, side))):
        modifiers.append(tactical_genius(state))
    if any(
        (other in side.seats or state.allied(seat, other)) and not state.same_tech(seat, other)
        for seat in side.seats
        for other in battle.seats
    ):
        modifiers.append(Modifier("Clan and Inner Sphere allied", state.tables.initiative.mixed_alliance))
    return modifiers


def hiding_places(state: Campaign, note: dict[str, str]) -> str:
    return "; ".join(f"{state.units[unit].name}: {where}" for unit, where in note.items()) or "none"


class HideUnits(Order[Campaign]):
    """The defending side's secret note of which units hide, and where. It replaces any earlier one."""

    node: str
    units: dict[str, Name] = {}

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "fight"):
            return refusal
        battle = state.battles[self.node]
        defenders = [unit.id for unit in state.fighters_of(battle, battle.sides[0])]
        allowed = hidden_allowance(len(defenders))
        if seat not in battle.sides[0].seats or not set(self.units) <= set(defenders):
            return Refusal("Only the defender's units may hide.", "nachtfalke.hidden")
        if len(self.units) > allowed:
            force = counted(len(defenders), "unit")
            return Refusal(f"Of {force}, {allowed} may hide, not {len(self.units)}.", "nachtfalke.hidden")
        if battle.filing:
            return Refusal("The battle has been reported, so the note stays as it is.", "nachtfalke.hidden")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        side = state.battles[self.node].sides[0]
        for defender in side.seats:
            state.sealed[defender].hidden[self.node] = dict(self.units)
        table.say("{seat} seals a note of hidden units for {node}.", seat=seat, node=self.node)
        table.whisper(side.seats, "Hidden at {node}: {note}.", node=self.node, note=hiding_places(state, self.units))

    def describe(self, state: Campaign) -> str:
        return f"Hide {listed(state.units[unit].name for unit in self.units) or 'nothing'} at {self.node}"


class RecordMapsheets(Order[Campaign]):
    node: str
    sheets: Annotated[list[Name], Meta(min_length=1, max_length=4)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_at(state, seat, self.node, "fight")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        node = state.nodes[self.node]
        node.mapsheets = self.sheets + node.mapsheets[len(self.sheets) :]
        table.say(
            "{seat} notes the mapsheets of {node}: {sheets}.", seat=seat, node=self.node, sheets=listed(self.sheets)
        )

    def describe(self, state: Campaign) -> str:
        return f"Remember the mapsheets of {self.node}"
