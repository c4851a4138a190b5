"""A record sheet under a thumb, and on paper."""

import re

from playwright.sync_api import expect

from tests.games.battletech.helpers import blue, mech, red, setup, tank

ARCHER = mech(("Large Laser", "RA"), ("LRM 10", "LT"), ("LRM 10 Ammo", "LT"), ("ultra_ac_5", "RT"))


def test_boxes_are_marked_by_tapping_them_and_the_marks_are_printed(served, phone):
    units = red("Ace", ARCHER), red("Tread", tank()), blue("Brute")
    game_id, _ = served.start("battletech", setup(*units) | {"dice": "server"})
    player = phone(served.join_path(game_id, "Red")).tab("Sheets")
    page = player.page

    player.tap(re.compile("^Left torso: armor 16 of 16")).tap("−5", "#marking").sees("Armor 11 of 16").look(
        "sheet-marking"
    )
    player.tap("Done").open("LRM 10 Ammo", ".lists").tap("−1", "#marking").sees("11 of 12", ".lists")
    player.tap("Done").open("Ultra AC/5", ".lists").tap("Mark as jammed").sees("jammed", ".lists").look("sheet-jam")
    player.tap("Done").open("Large Laser", ".criticals")
    scrolled = page.evaluate("scrollY")
    player.tap("Mark as hit").sees("Large Laser destroyed", ".lists").look("sheet-slot")
    assert abs(page.evaluate("scrollY") - scrolled) < 50 < scrolled
    player.tap("Done").tap("Mark heat").tap("+5").sees("Heat 5 −1 MP").tap("Done")

    player.open("Tread", "#sheet-list").open("Sensors", ".record").tap("+1").sees("Hits 1 of 4").tap("Done")
    player.open("Brute", "#sheet-list")
    expect(page.locator(".record a[href]")).to_have_count(0)

    player.visit(page.locator("body").get_attribute("data-home") + "print/sheets").look("sheet-print", whole=True)
    expect(page.get_by_role("img", name="Left torso: armor 11 of 16")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2
