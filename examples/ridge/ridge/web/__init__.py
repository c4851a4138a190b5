"""One tab, which shows the race and the odds of each climb. Its templates/ and static/ lie beside this file."""

from typing import Any

from ridge.rules import Climb, Hill, chance_to_get_through
from wartable.web.pages import GamePages, Tab
from wartable.web.viewer import Viewer


def hill(viewer: Viewer[Hill]) -> dict[str, Any]:
    state = viewer.state
    return {
        "race": [(seat, state.height[seat], seat in state.winded) for seat in state.seats],
        "moves": [
            (viewer.button(order), chance_to_get_through(order.paces) if isinstance(order, Climb) else None)
            for order in viewer.seat_view.choices
        ],
    }


class RidgePages(GamePages[Hill]):
    stylesheets = ("ridge/hill.css",)

    def tabs(self, viewer: Viewer[Hill]) -> list[Tab]:
        return [Tab("hill", "Hill", "peak", "ridge/hill.html", hill, public=True)]

    def tally(self, viewer: Viewer[Hill]) -> str:
        height = viewer.state.height.get(viewer.seat)  # the organiser has none
        return "" if height is None else f"Height {height}"


PAGES = RidgePages()
