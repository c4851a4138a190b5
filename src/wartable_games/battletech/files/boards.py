"""MegaMek's .board files."""

from wartable.formats.text import decode, too_large
from wartable_games.battletech.rules.board_text import MAX_CHARACTERS, RULE, BoardFile, parse_board

MAX_BYTES = MAX_CHARACTERS


def read_board(data: bytes, name: str) -> BoardFile:
    if len(data) > MAX_BYTES:
        raise too_large(name, MAX_BYTES, RULE)
    return parse_board(decode(data, name), name)
