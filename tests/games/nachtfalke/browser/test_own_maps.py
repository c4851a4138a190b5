"""A club draws its own map, or brings it in a spreadsheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import choose
from tests.pictures import png
from wartable_games.nachtfalke.web.editors import MAPS


def test_a_map_is_drawn_on_a_picture_and_played_on(phone, served):
    host = phone(served.host_path).tap("Edit maps").tap("New map").fill("Name of the map", "The <strait>")
    page, board = host.page, host.page.locator("#map-editor")

    def tap_node(name):
        page.get_by_role("button", name=name, exact=True).locator(".token").tap()

    for name, x, y in ("Northport", 90, 120), ("Southport", 280, 250), ("Ford", 180, 190):
        board.tap(position={"x": x, "y": y})
        host.fill("Node", name, "#map-node").fill("River Crossing" if name == "Ford" else "Military Base", True)
        tap_node(name)  # lets go of it, so that no route is drawn
    host.fill("Link nodes", True)
    for name in "Northport", "Ford":
        tap_node(name)
    host.sees("No route on the map leads to Southport.", "#map-verdict").look("map-cut-off")
    for name in "Southport", "Ford":
        tap_node(name)
    host.sees("3 nodes and 2 routes, with bases for 2 players", "#map-verdict").tap("Background picture")
    choose(host, "picture of up to", "a.svg", b"<svg/>", "image/svg+xml").sees("a.svg is not a PNG, JPEG or WebP")
    choose(host, "picture of up to", "ours.png", png(2400, 1800), "image/png")
    expect(page.locator("#map-picture[href]")).to_have_attribute("width", "2000")
    host.fill("Move", True, ".map-editor .segments")
    page.get_by_role("button", name="Ford").locator(".token").drag_to(board, target_position={"x": 270, "y": 110})
    host.tap("Save as a draft").sees("saved as a draft").page.reload()
    host.tap("Save the map").sees("The <strait> is saved").look("map-saved", whole=True)

    north, south, ford = MAPS.everything(served.data_folder.shelf)["The <strait>"].nodes
    assert (ford.type, north.y < south.y, ford.y < north.y) == ("RC", True, True)
    assert ford.x == pytest.approx(2000 * 270 / board.bounding_box()["width"], abs=20)
    expect(page.locator("#map-nodes .site")).to_have_count(3)

    host.tap("Start a game").tap("Start the game").sees("Red")
    with page.expect_response("**/picture?*") as fetched:
        host.visit(served.join_path(served.data_folder.ids()[0], "Red")).sees("Northport")
    assert fetched.value.headers["content-type"] == "image/jpeg"
    host.look("map-in-play")


def test_a_file_in_a_new_game_form_is_previewed_before_the_game_starts(phone, served):
    host = phone(served.host_path).visit("/new/nachtfalke").tap("Use a map file of your own")
    chart = "Node;Type;X;Y;Terrain;Routes to;Drawn by\nOst;MB;0;0;plains;West;Bo\nWest;MB;90;x;plains\n"
    choose(host, "Map file", "ours.csv", chart.encode()).sees("ours.csv, row 3: Y: 'x' isn't a number.")
    choose(host, "Map file", "ours.csv", chart.replace("x", "40").encode()).sees("1 map, as read")
    host.sees("Columns that were not read: 'Drawn by'").sees("West", "#own-map table").look("setup-file", whole=True)
    expect(host.page.locator("[data-file-preview]")).to_have_count(1)
    assert not served.data_folder.ids()

    host.tap("Start the game").sees("Red")
    assert list(served.data_folder.game(served.data_folder.ids()[0]).seat_view(None).state.nodes) == ["Ost", "West"]
