"""Giving a design to a unit that was bought without one."""

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.nachtfalke.bridges.battletech import designs
from wartable_games.nachtfalke.bridges.battletech.designs import RULE
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.blueprints import Blueprint, Design
from wartable_games.nachtfalke.rules.checks import why_not_own


class SetDesign(Order[LinkedCampaign]):
    """The `blueprint` brings MegaMek's name and slots, if the unit lacks them."""

    unit: str
    design: Design
    blueprint: Blueprint | None = None

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if refusal := why_not_own(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        if unit.design_key:
            return Refusal(f"{unit.name} has a design already: {state.design_of(unit).name}.", RULE)
        battle = state.battles.get(unit.node)
        if battle and unit.id in battle.units and (battle.filing or set(battle.agreed) - {seat}):
            return Refusal(f"Others have agreed to the fight at {unit.node}, so its designs stay as they are.", RULE)
        return state.why_not_design(self.design, unit.kind, unit.tons, unit.tech)

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.design_key = state.keep_design(self.design)
        if self.blueprint and not (unit.blueprint and unit.blueprint.build):
            known = unit.blueprint or replace(self.blueprint, values=None, in_catalogue=None)
            unit.blueprint = replace(known, build=self.blueprint.build)
        if not unit.blueprint or any(scar.element == "tally" for scar in unit.scars):  # they were a stand-in's
            unit.scars = ()
        name = state.design_of(unit).name
        table.say("{seat}'s {unit} has the record sheet of the {design}.", seat=seat, unit=unit.name, design=name)

    def describe(self, state: LinkedCampaign) -> str:
        return f"Give {state.units[self.unit].name} the sheet of the {designs.read(self.design).name}"
