"""A table as a line drawing, for a briefing."""

from collections.abc import Sequence

from wartable.tabletop.shapes import Field
from wartable.web.pages import Context
from wartable.web.printouts.printer import Section
from wartable.web.tabletop.scenery import GRID, scenery


def table_plan(field: Field, areas: list[Context], lines: Sequence[str], on_screen: bool) -> Section:
    """With `drawn_areas` on it. Beside real miniatures, the terrain is the players' own."""
    figure = scenery(field) | {"template": "printing/table_plan.html", "areas": areas}
    size = f"The table is {field.width:g} by {field.height:g} inches, drawn in squares of {GRID}."
    if not on_screen:
        figure["pieces"] = []
    key = " Dotted shapes are woods, and grey ones block." if figure["pieces"] else ""
    return Section("Setting up", [size + key, *lines], figure=figure)
