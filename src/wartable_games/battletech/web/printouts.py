"""BattleTech on paper."""

from msgspec.structs import replace

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.web.hexes.view import STYLESHEET as MAP_STYLESHEET
from wartable.web.hexes.view import HexMap
from wartable.web.printouts.printer import Printer, Printout, Section, house_rules
from wartable.web.viewer import Viewer
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.tables import tables_with
from wartable_games.battletech.web.crib import crib
from wartable_games.battletech.web.map_view import empty_map
from wartable_games.battletech.web.sheet import STYLESHEET, Record, record_in_battle


def printed(title: str, seat: str, record: Record) -> Printout:
    """A record sheet as a page of its own."""
    return Printout(title, seat, [Section(figure={"template": "battletech/sheet_printed.html", "record": record})])


def printed_map(title: str, drawn: HexMap) -> Printout:
    about = f"{drawn.columns} by {drawn.rows} hexes. A figure is a level, D a depth, and H a building's height."
    return Printout(title, about, [Section(figure={"template": "battletech/map_printed.html", "map": drawn})])


class BattlePrinter(Printer[Battle]):
    no_battle = "This battle is fought on your own map."
    kinds = ("briefing", "roster", "sheets", "reference")
    stylesheets = (STYLESHEET, MAP_STYLESHEET)

    def briefings(self, viewer: Viewer[Battle]) -> list[Printout]:
        if not (board := viewer.state.board):
            return []
        edges = [(force.seats[0], force.edge) for force in viewer.state.forces]
        return [printed_map("The map", replace(empty_map(board), home_edges=edges))]

    def record_sheets(self, viewer: Viewer[Battle], seat: str) -> list[Printout]:
        units = [unit for unit in viewer.state.units.values() if unit.seat == seat]
        return [printed(unit.name, seat, record_in_battle(unit)) for unit in units]

    def reference_with(self, rules: RuleSet[Battle], state: Battle | None, changes: Changes) -> list[Section]:
        return (house_rules(state.options) if state else []) + crib(tables_with(changes))


PRINTER = BattlePrinter()
