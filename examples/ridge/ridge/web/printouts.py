"""A sheet on which to run the race with a pencil."""

from ridge.rules import Hill
from wartable.engine.sheets import Sheet
from wartable.web.printouts.printer import Printer, Printout, Section, boxes
from wartable.web.viewer import Viewer


class RidgePrinter(Printer[Hill]):
    def briefings(self, viewer: Viewer[Hill]) -> list[Printout]:
        state = viewer.state
        rows = [
            (seat, boxes(state.summit, min(height, state.summit)), boxes(1, seat in state.winded))
            for seat, height in state.height.items()
        ]
        race = Section("The race", ["Tick a box for each pace."], [Sheet("", ("Company", "Height", "Winded"), rows)])
        return [Printout("The Ridge", f"The summit is at {state.summit}", [race])]


PRINTER = RidgePrinter()
