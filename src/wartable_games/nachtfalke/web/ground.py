"""A node's mapsheets for battles on screen, and the organiser's choice of a board from the shelf."""

from typing import Any

from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.battletech.web.map_view import empty_map
from wartable_games.battletech.web.shelf_boards import BOARDS
from wartable_games.nachtfalke.bridges.battletech.battlefields import CorrectMapsheets, ground_of, sheets_needed
from wartable_games.nachtfalke.rules.battle_state import Battle


def about_battle(viewer: Viewer[Any], battle: Battle) -> Context:
    board = ground_of(viewer.state, battle.node, sheets_needed(viewer.state, battle))
    return {"ground": empty_map(board, f"The ground at {battle.node}")}


def about_node(viewer: Viewer[Any], node: str) -> Context:
    """As many sheets as its largest battle has had, or the board that the organiser is looking at."""
    state, may_choose = viewer.state, viewer.is_organiser and not viewer.read_only
    shelf = BOARDS.everything(viewer.site.data_folder.shelf) if may_choose and viewer.site else {}
    chosen = shelf.get(viewer.query.get("board", ""))
    board = chosen.board if chosen else ground_of(state, node, max(map(int, state.used_boards.get(node, ["1"]))))
    back = viewer.url("map", node=node)
    return {
        "ground": empty_map(board, f"The ground at {node}"),
        "shelf_boards": list(shelf),
        "chosen_board": chosen and chosen.name,
        "use_board": chosen and viewer.button(CorrectMapsheets(node, [board]), f"Use it for {node}", then=back),
        "drop_board": viewer.button_if_legal(CorrectMapsheets(node), "Back to generated sheets", then=back),
    }
