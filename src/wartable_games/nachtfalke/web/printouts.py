"""Operation: Nachtfalke on paper."""

from typing import Any

from msgspec.structs import astuple

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.table import total
from wartable.engine.words import counted, listed
from wartable.web.printouts.printer import (
    Printer,
    Printout,
    Section,
    UnitCard,
    blank,
    boxes,
    choices,
    house_rules,
    joined,
)
from wartable.web.tags import signed
from wartable.web.viewer import Viewer
from wartable_games.battletech.web.printouts import printed
from wartable_games.battletech.web.sheet import STYLESHEET
from wartable_games.nachtfalke.rules import briefing, sheets
from wartable_games.nachtfalke.rules.battle_state import Battle, Side
from wartable_games.nachtfalke.rules.options import Options
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import tables_with
from wartable_games.nachtfalke.rules.terms import in_tons
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.crib import crib
from wartable_games.nachtfalke.web.record_sheets import records

DAMAGE = ("damaged", "crippled", "destroyed")
FATES = ("escaped", "captured", "killed")


def _design(unit: Unit) -> str:
    return joined(unit.blueprint and unit.blueprint.name, unit.design, unit.omni and "Omni")


def _wounds(state: Campaign, unit: Unit) -> str:
    return boxes(state.tables.lethal_wounds, unit.pilot.wounds if unit.pilot else 0)


def _abilities(state: Campaign, unit: Unit) -> list[str]:
    talents = unit.pilot.abilities if unit.pilot else []
    return [f"{talent}: {state.tables.abilities[talent.ability].effect}" for talent in talents]


def _cutout(state: Campaign, unit: Unit) -> UnitCard:
    pilot = unit.pilot
    skills = {"Piloting": pilot.skills.piloting, "Gunnery": pilot.skills.gunnery} if pilot else {"Pilot": "none"}
    tracks = {
        "Damage": choices(*DAMAGE, ticked=unit.damage),
        "Also": choices("head lost", "left on the field", ticked="head lost" * unit.headless),
        "Wounds": _wounds(state, unit),
        "Pilot": choices(*FATES),
        "Ballistic": blank(f"{in_tons(unit.ballistic)} spent, and" if unit.ballistic else "tons spent"),
        "Missiles": blank(f"{in_tons(unit.missile)} spent, and" if unit.missile else "tons spent"),
    }
    values = {**skills, "Moves": state.move_limit(unit), "Worth": f"{state.sale_value(unit)} WP"}
    about = joined(_design(unit), pilot and f"{pilot.name}, {pilot.skills.name}")
    return UnitCard(unit.owner, unit.name, about, values, tracks, _abilities(state, unit))


def _side(state: Campaign, battle: Battle, side: Side) -> Section:
    """With room for what the report will ask."""
    units, modifiers = state.fighters_of(battle, side), briefing.initiative_modifiers(state, battle, side)
    rows = [
        (
            joined(unit.name, len(side.seats) > 1 and unit.owner),
            joined(_design(unit), unit.pilot and f"{unit.pilot.name}, {unit.pilot.skills}", *sheets.condition(unit)),
            choices(*DAMAGE, "head lost", "left behind"),
            _wounds(state, unit),
            joined(choices(*FATES), len(battle.seats) - len(side.seats) > 1 and blank("Captor")),
            blank(),
        )
        for unit in units
    ]
    why = ", ".join(f"{each.label} {signed(each.value)}" for each in modifiers)
    return Section(
        "defends, and sets up anywhere" if side is battle.sides[0] else f"enters from the {side.edge}",
        [
            f"Initiative {signed(total(modifiers))}{f': {why}' * bool(why)}.",
            *(f"In {unit.name}, {ability}" for unit in units for ability in _abilities(state, unit)),
        ],
        [Sheet("", ("Unit", "Goes in as", "Comes out", "Wounds", "Pilot", "Tons spent"), rows)],
        side.seats,
    )


def _briefing(state: Campaign, battle: Battle) -> Printout:
    place, mapsheets = state.nodes[battle.node].place, briefing.suggested_mapsheets(state, battle)
    hidden = briefing.hidden_allowance(len(state.fighters_of(battle, battle.sides[0])))
    lines = [
        f"{counted(len(mapsheets), 'mapsheet')}: {listed(mapsheets)}.",
        f"The defender may hide {counted(hidden, 'unit')}." if hidden else "Too few defend for any to hide.",
        blank("The field is held by"),
    ]
    field = Section("The field", lines, figure={"template": "nachtfalke/printed_edges.html", "sides": battle.sides})
    about = joined(state.tables.nodes[place.type].name, place.terrain)
    return Printout(f"Battle of {battle.node}", about, [field, *(_side(state, battle, side) for side in battle.sides)])


class CampaignPrinter(Printer[Campaign]):
    kinds = ("briefing", "roster", "cards", "sheets", "reference")
    stylesheets = (STYLESHEET,)
    no_battle = "No battle is waiting. A briefing is ready once a battle's sides and edges are settled."

    def briefings(self, viewer: Viewer[Campaign]) -> list[Printout]:
        return [
            _briefing(viewer.state, each) for each in viewer.state.battles.values() if each.stage in ("fight", "away")
        ]

    def roster(self, viewer: Viewer[Campaign], seat: str) -> Printout:
        state, player = viewer.state, viewer.state.players[seat]
        units = [
            (u.name, _design(u), u.node, sheets.about_pilot(u.pilot) if u.pilot else "", listed(sheets.condition(u)))
            for u in sorted(state.units_of(seat), key=lambda unit: unit.node)
        ]
        pilots = [(sheets.about_pilot(pilot), pilot.kind.label, "spare") for pilot in player.spares] + [
            (sheets.about_pilot(held.pilot), held.pilot.kind.label, f"held by {held.captor}")
            for held in state.prisoners.values()
            if held.owner == seat
        ]
        nodes = [(n.place.name, state.tables.nodes[n.place.type].name, state.tax(n)) for n in state.nodes_of(seat)]
        tables = [
            Sheet("Units", ("Unit", "Design", "At", "Pilot", "Condition"), units),
            Sheet("Pilots without a unit", ("Pilot", "Crews", "Where"), pilots),
            Sheet("Nodes", ("Node", "Type", "Tax"), nodes),
        ]
        allies = player.allies and f"allied to {listed(player.allies)}"
        about = joined(player.faction.label, f"{player.treasury} WP", f"{state.taxes(seat)} WP in tax", allies)
        return Printout(seat, about, [Section(lines=[] if units else ["No units."], sheets=tables)])

    def cards(self, viewer: Viewer[Campaign], seat: str) -> list[UnitCard]:
        return [_cutout(viewer.state, unit) for unit in viewer.state.units_of(seat)]

    def record_sheets(self, viewer: Viewer[Any], seat: str) -> list[Printout]:
        units = viewer.state.units_of(seat)
        return [printed(title, seat, record) for unit in units for title, record in records(viewer.state, unit)]

    def reference_with(self, rules: RuleSet[Campaign], state: Campaign | None, changes: Changes) -> list[Section]:
        own = house_rules(Options(*astuple(state.options))) if state else []
        return own + crib(tables_with(changes))


PRINTER = CampaignPrinter()
