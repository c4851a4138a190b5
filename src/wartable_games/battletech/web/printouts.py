"""BattleTech on paper."""

from wartable.web.hexes.view import HexMap
from wartable.web.printouts.printer import Printer, Printout, Section
from wartable.web.viewer import Viewer
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.web.sheet import STYLESHEET, Record, record_in_battle


def printed(title: str, seat: str, record: Record) -> Printout:
    """A record sheet as a page of its own."""
    return Printout(title, seat, [Section(figure={"template": "battletech/sheet_printed.html", "record": record})])


def printed_map(title: str, drawn: HexMap) -> Printout:
    about = f"{drawn.columns} by {drawn.rows} hexes. A figure is a level, D a depth, and H a building's height."
    return Printout(title, about, [Section(figure={"template": "battletech/map_printed.html", "map": drawn})])


class BattlePrinter(Printer[Battle]):
    kinds = ("roster", "sheets", "reference")
    stylesheets = (STYLESHEET,)

    def record_sheets(self, viewer: Viewer[Battle], seat: str) -> list[Printout]:
        units = [unit for unit in viewer.state.units.values() if unit.seat == seat]
        return [printed(unit.name, seat, record_in_battle(unit)) for unit in units]


PRINTER = BattlePrinter()
