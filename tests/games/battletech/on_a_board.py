"""A battle on a small board, 9 hexes by 9. Red's home edge is north, and Blue's south."""

from tests.games.battletech.helpers import Skirmish, setup
from wartable.engine.parsing import plain
from wartable_games.battletech.rules.ground.boards import Board


def on_board(*units, terrain=None, sides=None, tables=None):
    """`terrain` gives the codes of the hexes that aren't clear."""
    codes = [(terrain or {}).get(f"{column:02}{row:02}", "0") for row in range(1, 10) for column in range(1, 10)]
    board = plain(Board(9, 9, " ".join(codes)))
    chosen = setup(*units, sides=sides, play="screen")
    return Skirmish(chosen | {"mapsheets": {"boards": [board]}, "tables": tables or {}})


def where(game, name):
    place = game[name].place
    return place and (place.hex, place.facing)
