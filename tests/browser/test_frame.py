"""What every game's pages share: one phone for two, undo, refusals, live updates and the keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.overlaps import covered_by
from tests.browser.phone import LAPTOP
from tests.installed import needs
from tests.serving import serving

pytestmark = needs("nachtfalke")

SETUP = {"players": [{"name": "Red"}, {"name": "Blue"}]}


def mustering(served):
    game_id, referee = served.start("nachtfalke", SETUP)
    for base in ("Eisenwacht", "Sturmholm"):
        referee.submit(referee.seat_view(None).waiting[0], {"type": "choose_base", "node": base})
    return game_id, referee


def test_one_phone_shows_no_secret_between_two_players(served, phone):
    _, referee = mustering(served)
    for seat in referee.seats:
        referee.submit(seat, {"type": "buy", "kind": "vtol", "name": f"{seat}bird"})
        referee.submit(seat, {"type": "done"})
    first, second = referee.seat_view(None).state.pending
    host = (
        phone(served.host_path, **LAPTOP)
        .tap("Seats and codes")
        .fill("Red", True, "#share")
        .fill("Blue", True, "#share")
    )
    link = host.tap("Make a shared code").look("seats-laptop").page.get_by_label("Link for Red and Blue").input_value()

    shared = phone(link).sees(first, "#handover summary").is_told("Your move")
    shared.open(f"{first}bird").tap(f"I am {first}").tap_on_board("Nifleheim").sees(second, "#handover summary")
    assert "to Nifleheim" not in shared.is_told("Your move").page.content()
    shared.page.go_back()
    assert "Nifleheim" not in shared.sees(f"I am {first}").look("pass").page.content()
    shared.tap(f"I am {first}").sees("to Nifleheim", "#queued").tap(f"Pass to {second}")
    assert "to Nifleheim" not in shared.is_told("Your move").page.content()


def test_a_half_filled_form_survives_a_live_update_and_a_refusal(served, phone):
    game_id, referee = mustering(served)
    red = phone(served.join_path(game_id, "Red")).tab("Shop").open("100 t")
    red.fill("Pilot, and the price", "Green 6/5: 230 WP").fill("Name or model", "Atl")
    referee.submit("organiser", {"type": "correct_treasury", "player": "Red", "change": 5})
    red.sees("205 WP", ".tally").page.keyboard.type("as")
    red.tap("Buy it").sees("That costs 230 WP, and you have 205.", "#notice").look("refusal")
    red.page.evaluate("scrollTo(0, 0)")
    assert covered_by(red.page, "#notice") == []
    expect(red.page.get_by_label("Name or model")).to_have_value("Atlas")
    red.tap("Construction", "#notice").sees("Prices in WP", "dialog").look("rule")
    red.page.keyboard.press("Escape")
    expect(red.page.locator("dialog")).to_have_count(0)
    expect(red.page.get_by_label("Name or model")).to_have_value("Atlas")

    red.page.goto(red.page.get_by_role("alert").get_by_role("link").evaluate("link => link.href"))
    red.sees("Prices in WP", ".rule:target")
    red.fill("Search the rules", "ransom")
    expect(red.page.get_by_text("Prices in WP")).to_have_count(0)


def test_a_double_tap_buys_once_and_undo_takes_it_back(served, phone):
    game_id, referee = mustering(served)
    red = phone(served.join_path(game_id, "Red")).tab("Shop").open("15 t")
    red.page.get_by_role("button", name="Buy it").dblclick()
    red.settle().sees("170 WP", ".tally")
    referee.submit("Blue", {"type": "buy", "kind": "vtol"})
    red.tap(re.compile("Undo: Buy")).sees("200 WP", ".tally")
    assert [unit.owner for unit in referee.seat_view(None).state.units.values()] == ["Blue"]


def test_the_second_half_of_a_double_tap_presses_nothing_on_the_next_page(served, phone):
    game_id, referee = mustering(served)
    for seat in referee.seats:
        referee.submit(seat, {"type": "buy", "kind": "vtol"})
    red = phone(served.join_path(game_id, "Red"))
    referee.submit("Red", {"type": "buy", "kind": "vtol"})
    red.page.wait_for_selector(f"body[data-seq='{referee.seq}']")
    undo = red.page.get_by_role("button", name="Undo").bounding_box()
    red.page.context.new_cdp_session(red.page).send("Animation.setPlaybackRate", {"playbackRate": 0})  # time stands
    red.page.mouse.click(undo["x"] + 9, undo["y"] + 9)
    red.page.wait_for_selector("html:not(.busy)")
    red.page.evaluate("new Promise(requestAnimationFrame)")
    red.page.mouse.click(undo["x"] + 9, undo["y"] + 9)
    red.settle()
    assert len(referee.seat_view(None).state.units) == 2


def test_going_further_back_needs_consent(served, phone):
    game_id, referee = mustering(served)
    for seat in referee.seats:
        referee.submit(seat, {"type": "done"})
    red, blue = (phone(served.join_path(game_id, seat)) for seat in referee.seats)
    red.tab("Log").tap("Go further back…").look("rewind")
    red.tap("Ask to go back to before this", red.page.get_by_role("listitem").filter(has_text="Red is done."))
    blue.sees("asks to undo everything from “Red is done.”").look("consent").tap("Agree")
    red.is_told("Buy your starting forces").sees("Red is done.", "del >> nth=-1")


def test_a_page_recovers_when_the_server_is_back(served, phone, tmp_path):
    with serving(tmp_path / "evening") as evening:
        game_id, _ = mustering(evening)
        red = phone("/").visit(f"http://club.test:{evening.port}{evening.join_path(game_id, 'Red')}")
    expect(red.page.get_by_text("Reconnecting")).to_be_visible()
    red.tap("Done").sees("can't be reached")
    with serving(tmp_path / "evening", evening.port) as morning:
        morning.data_folder.game(game_id).submit("organiser", {"type": "correct_treasury", "player": "Red", "wp": 7})
        red.sees("7 WP", ".tally")
        expect(red.page.get_by_text("Reconnecting")).to_be_hidden()


def test_the_map_pans_and_zooms_and_works_by_keyboard(served, phone):
    game_id, _ = mustering(served)
    red = phone(served.join_path(game_id, "Red"), **LAPTOP).look("map-laptop")
    page = red.page

    def window():
        return [float(number) for number in page.locator("#map").get_attribute("viewBox").split()]

    width = window()[2]
    red.tap("Zoom in")
    left = window()[0]
    assert window()[2] < width
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(450, 400, steps=3)
    page.mouse.up()
    assert window()[0] < left
    page.locator("#map").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    red.sees("Military Base", "#node")


def test_a_toast_covers_no_button(served, phone):
    game_id, _ = mustering(served)
    red = phone(served.join_path(game_id, "Red")).tab("Shop").open("20 t").tap("Buy it")
    expect(red.part("#toast")).to_be_in_viewport()
    assert covered_by(red.look("toast").page, "#toast") == []


def test_the_first_tab_stop_skips_to_the_controls(served, phone):
    game_id, _ = mustering(served)
    page = phone(served.join_path(game_id, "Red")).page

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page.locator("#panel")).to_be_focused()
