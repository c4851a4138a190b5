"""The club's boards, from a file to the shelf, to paper and into a game."""

import wartable

POND = b'size 2 2\nhex 0101 0 "water:2" ""\nhex 0201 3 "woods:2" ""\nhex 0102 0 "swamp:1" ""\nhex 0202 0 "" ""\nend\n'


def test_read_describes_a_board(tmp_path):
    (tmp_path / "pond.board").write_bytes(POND)
    assert wartable.read(tmp_path / "pond.board")["board"] == {
        "width": 2,
        "height": 2,
        "levels": [0, 3],
        "terrain": {"clear": 2, "water": 1, "heavy_woods": 1},
        "unplayed": {"swamp": ["0102"]},
    }


def test_boards_are_previewed_shelved_printed_and_offered(served, phone):
    host = phone(served.host_path).visit("/shelf/battletech")
    files = {"Pond.board": POND, "Torn.board": POND.replace(b"0201 3", b"0201 x")}
    host.page.get_by_label(".board files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    host.tap("Preview them").sees("Torn.board, line 3: the level must be a whole number", "#trouble")
    host.sees("Swamp, in 0102", "#preview").look("bt-boards-preview", whole=True)
    host.tap("Put 1 board on the shelf").open("Pond").fill("Colours of the ground", "Desert").tap("Save the board")
    host.sees("Pond is saved").tap("Print it").sees("2 by 2 hexes", ".paper")
    host.page.wait_for_function("() => document.querySelector('#hex-scenery use').getBBox().width > 100")

    host.visit("/shelf/battletech").tap("New board").fill("Name", "Pit").fill("Site", "Mine").settle()
    host.tap("Save the board").sees("Pit is saved").look("bt-board-editor", whole=True)
