"""What is typed into a form outlives the page."""

import json

from playwright.sync_api import expect

from tests.installed import needs


def stored(phone):
    return phone.page.evaluate("JSON.stringify(sessionStorage)")


@needs("tcs")
def test_a_half_built_force_outlives_a_visit_to_the_shelf(served, phone):
    host = phone(served.host_path).visit("/new/tcs?scenario=space").fill("Name of unit 1", "Goldie", "#force-1")
    host.open("Make or edit").tap("New force").fill("Name of the force", "Rogues").tap("Save as a draft")
    host.sees("No game can use it").look("force-draft").tap("The shelf").sees("Rogues draft").look("shelf-with-draft")
    host.open("Rogues").page.get_by_label("Unit 1", exact=True).select_option(index=3)
    host.tap("Save the force").tap("Start a game").sees("What you had typed here is back")
    expect(host.page.locator("[name='forces.1.units.0.name']")).to_have_value("Goldie")
    expect(host.page.locator("[name='forces.0.shelved']")).to_have_value("Rogues")
    host.look("new-game-with-shelved-force", whole=True).tap("Start afresh")
    expect(host.page.locator("[name='forces.1.units.0.name']")).not_to_have_value("Goldie")


@needs("operators")
def test_rows_that_a_refusal_added_come_back_after_a_reload(served, phone):
    host = phone(served.host_path).visit("/shelf/operators/operators-forces").fill("Name", "Ours").fill("Race", "Union")
    host.fill("Model", "Scout", "#model-0").tap("Save the force").sees("Scout", "#notice")
    host.tap("Add a model", "#model-3").fill("Model", "Sniper", "#model-3").page.reload()
    expect(host.page.locator("[name='models.3.name']")).to_have_value("Sniper")
    expect(host.page.locator("[name='models.0.name']")).to_have_value("Scout")


@needs("nachtfalke")
def test_an_unfinished_map_outlives_a_reload_and_is_dropped_from_the_browser_once_saved(served, phone):
    host = phone(served.host_path).visit("/shelf/nachtfalke/nachtfalke-maps").fill("Name of the map", "Isles")
    host.page.locator("#map-editor").press("Enter")
    host.page.reload()
    expect(host.page.locator("#map-nodes .site")).to_have_count(1)
    host.tap("Save as a draft").sees("Isles is saved as a draft").look("map-draft")
    expect(host.page.locator("#map-nodes .site")).to_have_count(1)
    assert json.loads(stored(host)) == {}


@needs("tcs")
def test_a_notice_address_is_never_stored(served, phone):
    game_id, _ = served.start("tcs")
    host = phone(served.host_path).visit(f"/games/{game_id}/notices")
    host.page.locator("#add [name=url]").fill("mailtos://me:hunter2@club.test")
    assert "hunter2" not in stored(host)


@needs("operators")
def test_back_brings_back_what_was_typed(served, phone):
    host = phone(served.host_path).visit("/new/operators").fill("Name of the game", "Thursdays").look("opponents")
    host.open("Build your own force").sees("New force").page.go_back()
    expect(host.page.get_by_label("Name of the game")).to_have_value("Thursdays")
