"""The new-game form's choice of a table or the screen, and of mapsheets."""

from collections.abc import Mapping
from typing import Any

from wartable.engine.fields import fields_of
from wartable.engine.parsing import parse, plain
from wartable.engine.refusals import Refused, enforce, why_unknown
from wartable.store.shelf import Shelf
from wartable.web.forms import unreadable
from wartable.web.pages import Context
from wartable_games.battletech.rules.ground.mapsheets import MOST_SHEETS, RULE, Mapsheets
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.web.map_view import empty_map
from wartable_games.battletech.web.shelf_boards import BOARDS, generator_choices

PLAY = "options.play"


def context(form: Mapping[str, Any], shelf: Shelf, units: int) -> Context:
    play = next(field for field in fields_of(Options) if field.name == "play")
    against_bots = bool(form.get("_bots"))  # which can't see a real table
    wanted = {name: value for name in ("site", "terrain", "seed", "sheets") if (value := form.get(f"mapsheets.{name}"))}
    chosen = [name for number in range(MOST_SHEETS) if (name := form.get(f"mapsheets.boards.{number}"))]
    fields = [
        (f"mapsheets.boards.{number}", f"Board {number + 1}", name, "None" if number else "Generated sheets")
        for number, name in enumerate([*chosen, ""][:MOST_SHEETS])
    ]
    found = generator_choices() | {
        "places": () if against_bots else play.choices,
        "play": "screen" if against_bots else form.get(PLAY, "screen"),
        "wanted": wanted,
        "is_generated": not chosen,
        "sheet_counts": range(1, MOST_SHEETS + 1),
        "shelf_boards": list(shelf.read(BOARDS.kind)),
        "board_fields": fields,
    }
    if found["play"] != "screen":
        return found
    try:
        sheets = parse(read(wanted | {"boards": chosen}, shelf), Mapsheets, "The map", RULE, from_text=True)
        return found | {"map": empty_map(sheets.board(units))}
    except Refused as refused:
        return found | {"map_trouble": refused}


def read(fields: Any, shelf: Shelf) -> dict[str, Any]:
    """With the shelf's boards in place of their names."""
    own = BOARDS.everything(shelf)
    try:
        names = [str(name) for name in fields.get("boards", []) if name]
    except (TypeError, AttributeError):
        raise unreadable(RULE) from None
    for name in names:
        enforce(why_unknown(name, own, "board", RULE))
    return dict(fields, boards=[plain(own[name].board) for name in names])
