"""Boards, and MegaMek's .board files."""

import msgspec
import pytest

from wartable.engine.refusals import Malformed
from wartable_games.battletech.files.boards import read_board
from wartable_games.battletech.rules.ground.boards import Board, Terrain, joined

FILE = """# A ford
size 2 3
tag "Café #1"
hex 0101 0 "road:1" ""
hex 0201 -1 "woods:2;foliage_elev:2;fluff:3" "snow"
hex 0102 0 "water:2;bridge:1:09;bridge_cf:40;bridge_elev:1" ""
hex 0202 1 "building:2;bldg_cf:40;bldg_elev:3;pavement:1" ""
hex 0103 0 "swamp:1" ""
hex 0203 0 "jungle:1" ""
end
"""


def read(text, encoding="utf-8"):
    return read_board(text.encode(encoding), "ford.board")


def test_a_file_gives_its_terrain_and_names_what_is_not_played():
    file = read(FILE)

    assert list(file.board.terrain.values()) == [
        Terrain(road=8),
        Terrain(-1, "heavy_woods"),
        Terrain(0, "water", depth=2, road=9, bridge=1),
        Terrain(1, "building", height=3),
        Terrain(),
        Terrain(0, "light_woods"),
    ]
    assert file.unplayed == {"swamp": ["0103"], "jungle (played as light woods)": ["0203"]}


def test_a_file_from_windows_reads_the_same():
    assert read(FILE.upper().replace("\n", " \r\n").replace(" ", "\t"), "utf-16") == read(FILE)


def test_hexes_go_by_their_names_or_if_those_are_wrong_by_their_order():
    assert read("size 2 1\nhex 0201 5\nhex 0101 4").board.codes == "4 5"
    assert read("size 2 1\nhex 1701 5\nhex 1801 4").board.codes == "5 4"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("size 2 3", "size 2 300", "line 2: the height must be a whole number from 1 to 98"),
        ("size 2 3", "", "line 4: a line such as size 16 17 must come before"),
        ("size 2 3", "size 2 2", "line 8: a board of 2 by 2 has only 4 hexes"),
        ("0201 -1", "0201 low", "line 5: the level must be"),
        ("swamp:1", "swamp", "line 8: terrain is written like"),
        ("water:2", "water:-2", "line 6: water must be"),
        ('"snow"', '"snow', "line 5: a quotation mark"),
        ("hex 0103", "hx 0103", "line 8: .* begins with size, hex or end"),
        ("hex 0103", "# hex 0103", "line 10: .* 5 of its 6 hexes, without 0103"),
    ],
)
def test_a_wrong_file_gets_its_line_and_the_cause(old, new, message):
    with pytest.raises(Malformed, match=f"ford.board, {message}"):
        read(FILE.replace(old, new))


def test_a_saved_board_is_checked_when_it_is_read():
    board = read(FILE).board

    assert msgspec.json.decode(msgspec.json.encode(board), type=Board) == board
    with pytest.raises(msgspec.ValidationError, match="has 2 hexes, not 1"):
        msgspec.convert({"width": 2, "height": 1, "codes": "0"}, Board)


def test_sheets_join_into_one_board():
    low, high = Board(2, 1, "0 1"), Board(2, 1, "2 3")

    board = joined([[low, high], [high, low]])

    assert (board.codes, board.edge("east")) == ("0 1 2 3 2 3 0 1", ("0401", "0402"))
