"""A unit's BattleTech record sheets, on its page and on paper."""

from typing import Any

from wartable.engine.parsing import plain
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.battletech.web.sheet import Record, record_of
from wartable_games.nachtfalke.bridges.battletech.design_orders import SetDesign
from wartable_games.nachtfalke.bridges.battletech.designs import fits
from wartable_games.nachtfalke.bridges.battletech.going_in import pilot_of
from wartable_games.nachtfalke.bridges.battletech.sheets import sheets_of
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.catalogue import catalogue_of


def records(state: LinkedCampaign, unit: Unit) -> list[tuple[str, Record]]:
    """Each with its title: one, or one for each ProtoMech of a point."""
    design, pilot = state.design_of(unit), pilot_of(state, unit.pilot) if unit.pilot else None
    first, *others = sheets_of(unit, design)
    if not others:
        return [(unit.name, record_of(design, first, pilot))]
    return [
        (f"{unit.name} ({number})", record_of(design, sheet, pilot if number == 1 else None))
        for number, sheet in enumerate([first, *others], 1)
    ]


def _designs_on_offer(viewer: Viewer[Any], unit: Unit) -> list[OrderButton]:
    """The catalogue's of the unit's name, or else the shipped ones that it could be."""
    found = catalogue_of(viewer.site).find(unit.catalogue_name)
    if found and (sheet := found.sheet):
        order = SetDesign(unit.id, plain(sheet), found.blueprint)
        return viewer.button_if_legal(order, f"Use the catalogue's sheet: {sheet.name}")
    names = [name for name, design in shipped_designs().items() if fits(design, unit.kind, unit.tons)]
    return [
        offer
        for name in ([] if unit.blueprint else names)
        for offer in viewer.button_if_legal(SetDesign(unit.id, name), name, confirm=f"Make it a {name} for good?")
    ]


def about_unit(viewer: Viewer[Any], unit: Unit) -> Context:
    may_choose = unit.owner == viewer.seat and not unit.design_key
    return {
        "records": records(viewer.state, unit),
        "sheet_design": viewer.state.design_of(unit).name,
        "is_stand_in": not unit.design_key,
        "designs_on_offer": _designs_on_offer(viewer, unit) if may_choose else [],
    }
