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
    host.tap("Start a game").look("bt-new-game-map").tap("Start the game").sees("Red")
    (game_id,) = served.data_folder.ids()
    board = served.data_folder.game(game_id).seat_view(None).state.board
    assert (board.width, board.height) == (16, 17)
    assert board["0807"].level < 0
    home = host.visit(served.join_path(game_id, "Red")).page.locator("body").get_attribute("data-home")
    host.visit(f"{home}print/briefing").sees("16 by 17 hexes", ".paper").look("bt-map-printed")


def test_a_setup_file_joins_board_files(tmp_path):
    (tmp_path / "pond.board").write_bytes(POND)
    sides = "".join(f'[[sides]]\nseats = ["{seat}"]\nunits = [{{ design = "Farrier FRR-3C" }}]\n' for seat in "AB")
    chosen = '[options]\nplay = "screen"\n[mapsheets]\nboards = ["pond.board", "pond.board"]\n'
    (tmp_path / "setup.toml").write_text(sides + chosen)
    board = wartable.new("battletech", setup=tmp_path / "setup.toml").view("A")["board"]
    assert (board["width"], board["height"]) == (4, 2)
