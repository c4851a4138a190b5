"""BattleTech on its map, on phones."""

import re

from playwright.sync_api import expect

from tests.browser.overlaps import clashes, fills_the_width
from tests.browser.phone import LAPTOP
from tests.games.battletech.helpers import blue, red, tank
from tests.games.battletech.pages import SIX_WEAPONS, on_screen, play_until, state_of
from wartable.hexes.grid import rectangle
from wartable.web.hexes.grid import centre
from wartable_games.battletech.rules.state import Place

ON_THE_GLASS = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("hexes").getScreenCTM());
    return [point.x, point.y];
}"""
COUNT_TAPS = "window.taps = 0; window.counts ??= addEventListener('pointerdown', () => (window.taps += 1)) ?? true"


def tap_hex(phone, place):
    phone.page.touchscreen.tap(*phone.page.evaluate(ON_THE_GLASS, centre(place)))
    return phone.settle()


def test_a_move_takes_four_taps_and_a_volley_two(served, phone):
    units = [red("Tank", tank(), hex="0503"), red("Ace", SIX_WEAPONS, gunnery=0, hex="0804", facing=3)]
    units += [blue("Brute", hex="0812", facing=0), blue("Bully", hex="0313", facing=0)]
    game_id, referee = served.start("battletech", on_screen(*units, ground={"0808": "0l", "0806": "0u"}))
    play_until(referee, "movement", "Red")
    mover, other = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))
    mover.page.evaluate(COUNT_TAPS)

    mover.tap("Ace", "#panel").look("map-reach")
    tap_hex(mover, "0806").look("map-hex").tap("Face south-east")
    # 1 MP for the clear hex, 2 for the rubble and 1 to turn; Piloting 5 passes on 30 of the 36 rolls.
    mover.sees("2 hexes, 4 of 4 MP").sees("Roll 5+ (83.3%) for entering rubble").look("map-facing")
    expect(mover.part("#route-apart")).to_be_in_viewport(ratio=1)
    mover.tap("Jump")
    assert mover.page.evaluate("window.taps") == 4
    assert state_of(referee).units["Ace"].place == Place("0806", 2)
    other.sees("Ace jumps 2 hexes to 0806", "#captions").look("map-trail")
    expect(other.part(".hex-line.trail")).to_have_count(1)

    play_until(referee, "weapons", "Red")
    expect(mover.part("body")).to_have_attribute("data-seq", str(referee.seq))
    mover.look("map-targets").page.evaluate(COUNT_TAPS)
    tap_hex(mover, "0812").sees("6 hexes, at its front. +1 for light woods in 0808.").look("map-volley")
    assert fills_the_width(mover.page)
    mover.tap(re.compile(r"^Fire \d"))
    assert mover.page.evaluate("window.taps") == 2
    for each, name in ((mover, "fired"), (other, "fired-at")):
        each.sees(re.compile(r"\d of \d hit\s+Ace\s+→\s+Brute"), "#attacks").look(f"map-{name}")
        expect(each.part("#map")).to_be_in_viewport(ratio=1)
        assert not clashes(each.page)
    assert mover.tap("Unfold the attacks").part("#attacks a.term[href$='battletech.range']").count()
    big = phone(served.join_path(game_id), **LAPTOP | {"viewport": {"width": 1920, "height": 1080}}).look("map-screen")
    card, board, panel = (big.part(each).bounding_box() for each in ("#attacks", "#map", "#initiative"))
    assert card["x"] >= board["x"] + board["width"]
    assert board["y"] < card["y"] + card["height"] <= panel["y"]


def test_from_the_form_to_the_first_move_against_a_bot(served, phone):
    host = phone(served.host_path).tap("New game", "#battletech")
    host.fill("Opponents", "Normal bot").fill("May hide half its units", True, "#side-0")
    host.look("map-new-game", whole=True).tap("Start the game").sees("You may still hide 2 units").look("map-setup")
    referee = served.data_folder.game(host.page.url.split("/")[4])
    board = state_of(referee).board
    clear = [place for place in rectangle(board.width, board.height) if board[place].ground == "clear"]
    frame = host.part("#board").bounding_box()
    spots = ((place, *host.page.evaluate(ON_THE_GLASS, centre(place))) for place in clear)
    hideout = next(place for place, x, y in spots if 90 < x < 300 and 90 < y - frame["y"] < frame["height"] - 90)

    tap_hex(host, hideout).tap("Face south-west").look("map-hide").tap("Hide here").tap("Set up the rest for me")
    assert list(referee.seat_view("Red").state.sealed["Red"].values()) == [Place(hideout, 4)]
    host.is_told("Move ").look("map-first-move").tap("Stand still").look("map-stood")
