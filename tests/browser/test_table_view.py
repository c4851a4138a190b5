"""The shared table and its terrain editor, on a stand-in page lent to an installed game."""

import json
from itertools import combinations

import msgspec
import pytest
from django.template import engines
from playwright.sync_api import expect

from tests.browser.overlaps import boxes, clashes, labels_shown, overlap
from tests.browser.phone import LAPTOP
from tests.browser.slides import NOTE_SLIDES
from tests.browser.table import drag_to, face, on_screen, pull
from tests.installed import needs
from wartable.tabletop.shapes import Base, Field, Piece
from wartable.tabletop.zones import Zone
from wartable.web.pages import Tab, pages_of
from wartable.web.seat_styles import SeatStyle
from wartable.web.silhouettes import Silhouette
from wartable.web.tabletop.contents import Drag, Ghost, Reach, Shot, Token
from wartable.web.tabletop.editors import Fields
from wartable.web.tabletop.view import table_view

pytestmark = needs("mechops")

BIG_SCREEN = LAPTOP | {"viewport": {"width": 1920, "height": 1080}}
RED, BLUE = SeatStyle("red", "disc"), SeatStyle("blue", "square")
OUTPOST = Field(
    "Outpost",
    48,
    36,
    (
        Piece("woods", ((5, 17), (9, 14), (14, 15), (16, 20), (12, 24), (7, 23))),
        Piece("woods", ((33, 9), (38, 7), (43, 10), (41, 15), (35, 14))),
        Piece("blocking", ((22, 16), (28, 16), (28, 22), (25, 22), (25, 19), (22, 19))),
        Piece("blocking", ((34, 23), (37, 21), (41, 23), (40, 27), (36, 28))),
    ),
)
SQUAD, WING = Base(20, 8, 0, 1.57), Base(30, 11, 315, 1.57, square=True)
SCENES = {
    "move": {"drag": Drag(SQUAD, RED, "move", inches=6)},
    "deploy": {"drag": Drag(Base(24, 3, 0, 1.57), RED, "move", zones=[Zone(0, 0, 48, 6)])},
    "fire": {"reach": Reach(SQUAD, (8, 16, 24), 180)},
    "shots": {"shots": [Shot(SQUAD.centre, (19, 28), hit=True), Shot(WING.centre, (29, 30), hit=False)]},
    "space": {
        "space": True,
        "reach": Reach(WING, (6, 12, 18), 90),
        "ghosts": [
            Ghost(Base(30, 17, 0, 1.57, square=True), RED, ((30, 11), (30, 17))),
            Ghost(Base(24, 11, 270, 1.57, square=True), RED, ((30, 11), (24, 11)), bad=True),
        ],
    },
}
PAGE = """{% extends "wartable/seat.html" %}{% block layout %}with-board{% endblock %}{% block main %}
{% include "tabletop/table.html" %}<div class="panel" id="panel"><p id="seq">Order {{ viewer.seat_view.seq }}</p>
<form id="move"><input type="hidden" name="x"><input type="hidden" name="y">
<label>Heading <input name="heading" type="number"></label></form></div>{% endblock %}"""


def stand_in(viewer):
    def token(label, base, seat_style, **more):
        url = f"{viewer.home}table?unit={label}"
        return Token(base, seat_style, label, f"{label}, a unit", url, chosen=label == chosen, **more)

    chosen = viewer.query.get("unit", "Rebels")
    trail = () if viewer.query.get("scene") == "before" else ((16, 4), (16, 8), SQUAD.centre)
    squad = SQUAD if trail else Base(16, 4, 0, SQUAD.size)
    tokens = [
        token("X-Wing", WING, RED, badge="Low", aloft=True, silhouette=Silhouette.FIGHTER),
        token("Rebels", squad, RED, badge="7", silhouette=Silhouette.TROOPER, troopers=7, trail=trail),
        token("Scouts", Base(10, 6, 30, 1.57), RED, badge="4", faded=True),
        token("Troopers", Base(19, 28, 180, 1.57), BLUE, badge="4", silhouette=Silhouette.TROOPER, troopers=4),
        token("Gunners", Base(16, 28, 180, 1.57), BLUE),
        token("Walker", Base(29, 30, 200, 3.15, square=True), BLUE, silhouette=Silhouette.BIPED_WALKER, health=0.5),
    ]
    if viewer.query.get("scene") == "crowd":
        places = [Base(3 + 2.2 * (number % 6), 30 + 2 * (number // 6), 0, 1) for number in range(18)]
        tokens += [
            token(f"Rifleman {number}", base, BLUE, badge="2", silhouette=Silhouette.TROOPER)
            for number, base in enumerate(places)
        ]
    if viewer.query.get("scene") == "tight":
        tokens.append(token("Gunship", Base(19.2, 28, 0, 1.57, square=True), RED, aloft=True))
        tokens += [token(f"Captive {x}", Base(x, 33, 0, 1), BLUE, group="Captives") for x in (20, 21, 22)]
    return table_view(OUTPOST, tokens, **SCENES.get(viewer.query.get("scene"), {}))


@pytest.fixture(autouse=True)
def lent_pages(served, monkeypatch):
    pages, engine = pages_of("mechops"), engines["django"].engine
    find, page = engine.find_template, engine.from_string(PAGE)
    monkeypatch.setattr(engine, "find_template", lambda n, **k: (page, None) if n == "stand-in" else find(n, **k))
    monkeypatch.setattr(pages, "tabs", lambda viewer: [Tab("table", "Table", "map", "stand-in", stand_in)])
    monkeypatch.setattr(pages, "stylesheets", ("tabletop/table.css",))
    monkeypatch.setattr(pages, "collections", (Fields(),))
    monkeypatch.setattr(Fields, "shipped", lambda _: {"Outpost": OUTPOST})


def seated(served, phone, **settings):
    game_id, referee = served.start("mechops")
    return phone(served.join_path(game_id, referee.seats[0]), **settings), referee


def scene(player, name):
    return player.visit(player.page.get_attribute("body", "data-home") + f"table?scene={name}")


def placed(page):
    values = [float(page.input_value(f"#move [name={name}]")) for name in ("x", "y", "heading")]
    return pytest.approx(values, abs=0.03)


def test_a_move_is_dragged_turned_and_measured_and_survives_a_live_update(served, phone):
    player, referee = seated(served, phone)
    page = scene(player, "move").page
    assert placed(page) == [20, 8, 0]
    page.touchscreen.tap(*on_screen(page, 27, 7))
    player.sees("Too far: 7.", "#drag-readout").look("table-too-far")
    drag_to(page, 26.2, 8)
    player.sees("6.0″ of 6″ · facing 90°", "#drag-readout")
    face(page, 315)
    drag_to(page, 17, 12)
    assert placed(page) == [17, 12, 315]

    seat = referee.seat_view(None).waiting[0]
    seq = referee.submit(seat, msgspec.to_builtins(referee.seat_view(seat).choices[0]))
    player.sees(f"Order {seq}", "#seq")
    assert placed(page) == [17, 12, 315]
    page.press("#drag-base", "Shift+ArrowRight")
    page.press("#drag-handle", "ArrowRight")
    assert placed(page) == [18, 12, 320]
    player.fill("Heading", 45).sees("facing 45°", "#drag-readout")

    player.tap("Ruler")
    pull(page, on_screen(page, 10, 10), on_screen(page, 18.97, 21.97))
    player.sees("15.0″", "#ruler-readout").look("table-ruler").tap("Ruler")
    assert placed(page) == [18, 12, 45]
    player.tap_on_board("Walker")
    expect(page.get_by_role("link", name="Walker, a unit")).to_have_attribute("aria-current", "true")


def test_a_finger_drags_the_base_and_two_pinch_the_table(served, phone):
    page = scene(seated(served, phone)[0], "move").page
    screen = page.context.new_cdp_session(page)

    def stroke(*fingers):
        ends = [[dict(zip("xy", on_screen(page, *finger[end]), strict=True)) for finger in fingers] for end in (0, 1)]
        for kind, points in zip(("touchStart", "touchMove", "touchEnd"), (*ends, []), strict=True):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    view = page.get_attribute("#tabletop", "viewBox")
    stroke([(20, 8), (23, 11)])
    assert placed(page) == [23, 11, 45]
    assert page.get_attribute("#tabletop", "viewBox") == view
    stroke([(16, 15), (14, 17)], [(18, 13), (20, 11)])
    expect(page.locator("#tabletop")).not_to_have_attribute("viewBox", view)
    assert placed(page) == [23, 11, 45]


@pytest.mark.parametrize("settings", [{}, LAPTOP], ids=["phone", "laptop"])
def test_zones_bands_and_ghosts_fit_the_screen(served, phone, settings):
    player, _ = seated(served, phone, **settings)
    width = player.page.viewport_size["width"]
    for name, scheme in (("fire", "light"), ("space", "light"), ("move", "dark"), ("deploy", "dark")):
        player.page.emulate_media(color_scheme=scheme)
        scene(player, name).look(f"table-{name}-{width}")
    drag_to(player.page, 5, 9)
    player.sees("Outside the zone", "#drag-readout")
    assert placed(player.page) == [5, 9, 0]


@pytest.mark.parametrize("settings", [{}, BIG_SCREEN], ids=["phone", "big"])
def test_on_a_crowded_table_nothing_covers_a_unit_or_a_label(served, phone, settings):
    player, _ = seated(served, phone, **settings)
    page = scene(player, "crowd").look(f"table-crowd-{len(settings)}").page
    assert clashes(page) == []
    page.click("[data-zoom=fit]")
    assert clashes(page) == []
    assert len(labels_shown(page)) > 15
    assert "Rebels" in labels_shown(page)
    assert page.get_by_label("Scouts, a unit").locator(".plinth").bounding_box()["width"] >= 26
    player.look(f"table-crowd-whole-{len(settings)}")
    page.keyboard.press("Shift")
    page.get_by_label("Rifleman 5, a unit").focus()
    for _ in range(8):
        page.click("[aria-label='Zoom in']")
        assert clashes(page) == []


def test_an_aircraft_hides_no_squad_and_a_group_has_one_name(served, phone):
    player, _ = seated(served, phone)
    page = scene(player, "tight").tap("Show the whole table").look("table-tight").page

    bodies = ":is([aria-label^=Gunship], [aria-label^=Troopers]) [data-body]"
    assert not any(overlap(*pair) for pair in combinations(boxes(page, bodies), 2))
    assert [name for name in labels_shown(page) if "Captive" in name] == ["Captives"]
    assert clashes(page) == []


def test_the_turning_handle_keeps_off_the_units(served, phone):
    player, _ = seated(served, phone)
    page = scene(player, "move").page
    for y in (21, 23, 25):
        drag_to(page, 19.5, y)
        (knob,) = boxes(page, "#drag-handle .knob")
        assert not any(overlap(knob, body) for body in boxes(page, ".miniature [data-body]"))


def test_a_phone_zooms_to_an_attack_and_keeps_both_its_ends_in_view(served, phone):
    player, _ = seated(served, phone)
    page = scene(player, "shots").look("table-shots").page
    frame = page.locator("#tabletop").bounding_box()
    assert frame["width"] == 390
    assert page.locator("#tabletop").evaluate("svg => svg.viewBox.baseVal.width") < OUTPOST.width * 0.7
    for name in ("Rebels", "Troopers"):
        expect(page.get_by_label(f"{name}, a unit")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Rebels, a unit").locator("[href$='#trooper']")).to_have_count(7)


def test_a_big_screen_keeps_the_whole_table_in_view_when_it_has_less_room(served, phone):
    page = scene(seated(served, phone, **BIG_SCREEN)[0], "fire").page
    page.set_viewport_size({"width": 1920, "height": 900})
    expect(page.locator("#mat .cloth")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("motion", "ways"), [("no-preference", [["-4px 4px", "-4px", "0px"]]), ("reduce", [])])
def test_a_move_slides_along_its_trail(served, phone, motion, ways):
    player, _ = seated(served, phone, reduced_motion=motion)
    page = scene(player, "before").page
    page.evaluate(NOTE_SLIDES)
    player.tap_on_board("Walker")
    assert page.evaluate("slides") == ways


def test_the_host_lays_out_terrain_and_loses_nothing_to_a_refusal(served, phone):
    host = phone(served.host_path).visit("/shelf/mechops").sees("2 woods and 2 blocking pieces")
    page = host.visit("/shelf/mechops/tabletop-fields").fill("Name", "Ford").fill("Width", 36).page

    def move(start, end):
        page.locator("#board").scroll_into_view_if_needed()
        pull(page, on_screen(page, *start), on_screen(page, *end))

    host.fill("Ground", "Snow").tap("Building")
    move((18, 18), (8, 8))
    move((11, 10), (2, 8))
    crossed = page.input_value("[name=pieces]")
    host.tap("Save the table").sees("cross", "#notice").look("terrain-refused").tap("Dismiss")
    assert page.input_value("[name=pieces]") == crossed

    move((2, 8), (14, 12))
    host.tap("Add a corner").tap("Woods").tap("Rock").tap("Delete piece").tap("Save the table").sees("Ford is saved")
    page.reload()
    building, woods = json.loads(page.input_value("[name=pieces]"))
    assert building["points"] == [pytest.approx(at, abs=0.1) for at in ([5, 6], [11, 6], [14, 12], [9.5, 11], [5, 10])]
    assert woods["kind"] == "woods"
    expect(page.locator("#board.snow")).to_be_visible()
    host.page.get_by_label("Piece 2, woods").click()
    host.look("terrain-editor", whole=True)
