"""MegaMek's .board files."""

from collections import Counter
from pathlib import Path
from typing import Any

from wartable.formats.text import decode, read_bytes, too_large
from wartable_games.battletech.rules.ground.board_text import MAX_CHARACTERS, RULE, BoardFile, parse_board

SUFFIX = ".board"
MAX_BYTES = MAX_CHARACTERS


def read_board(data: bytes, name: str) -> BoardFile:
    if len(data) > MAX_BYTES:
        raise too_large(name, MAX_BYTES, RULE)
    return parse_board(decode(data, name), name)


def read_board_at(path: Path) -> BoardFile:
    return read_board(read_bytes(path, MAX_BYTES), str(path))


def described(file: BoardFile) -> dict[str, Any]:
    """As `wartable read` gives it."""
    board, hexes = file.board, file.board.terrain.values()
    roads = ("road" if here.bridge is None else "bridge" for here in hexes if here.road)
    return {
        "width": board.width,
        "height": board.height,
        "levels": [min(here.level for here in hexes), max(here.level for here in hexes)],
        "terrain": dict(Counter([*(here.ground for here in hexes), *roads]).most_common()),
        "unplayed": file.unplayed,
    }
