"""The author changes a rule, plays games before and after, and reads a typical one."""

import re

from playwright.sync_api import expect

from tests.installed import needs

PATIENCE_MS = 90_000


@needs("mechops")
def test_an_author_tries_a_house_rule(phone, served, monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.NICENESS", 0)  # or it would wait for all the other tests
    host = phone(served.host_path).look("start").tap("Playtest", "#mechops").look("lab-start", whole=True)
    host.page.get_by_label("Search the options").press_sequentially("round lim")
    host.sees("1 found.").page.keyboard.press("Tab")
    host.page.keyboard.press("ArrowDown")
    host.sees("Now: 30.")
    expect(host.page.get_by_label("Round limit: 30")).to_be_focused()
    host.tap("Play on a Dask cluster")
    host.page.get_by_label("Try", exact=True).fill("3")
    host.fill("How many games", 12).look("lab-form", whole=True).tap("Play").look("lab-progress")

    expect(host.page.get_by_label("Verdict")).to_be_visible(timeout=PATIENCE_MS)
    host.sees("Games are shorter", ".verdict").look("lab-report", whole=True)
    with host.page.expect_download() as download:
        host.tap("The report")
    assert "Games are shorter" in download.value.path().read_text(encoding="utf-8")

    expect(host.page.get_by_role("link", name="Replay it")).to_have_attribute("href", re.compile(r"/1/games/1/\d+/$"))
    host.fill("Game no.", 5).tap("Replay")
    expect(host.page.get_by_role("link", name="Bastion")).to_be_visible(timeout=PATIENCE_MS)
    assert host.page.url.endswith("/games/0/4/")
    host.sees("Game 5 (seed 4) · Mech Operations demo").look("lab-replay").tap("Report").sees("Verdict")

    asked = []
    host.page.on("dialog", lambda dialog: asked.append(dialog.message))
    host.tap("Delete this run").page.wait_for_url(re.compile(r"/lab/mechops$"))
    assert asked == ["Delete this run, with its report and its games?"]


@needs("mechops")
def test_going_back_to_a_search_keeps_the_number_of_games_that_was_typed_last(phone, served):
    host = phone(served.host_path).visit("/lab/mechops")
    search, games = host.page.get_by_label("Search the options"), host.page.get_by_label("How many games")
    for words, found, typed in (("round lim", "1 found.", "12"), ("no such thing", "Nothing", "50")):
        search.fill(words)
        host.sees(found)
        games.fill(typed)

    search.fill("round lim")

    host.sees("1 found.")
    expect(games).to_have_value("50", timeout=2000)


@needs("mechops")
def test_a_value_to_try_outlasts_a_reload_and_stays_with_its_own_option(phone, served):
    host = phone(served.host_path).visit("/lab/mechops")
    search, last = host.page.get_by_label("Search the options"), host.page.get_by_label("Up to")
    search.fill("round lim")
    host.sees("1 found.").page.get_by_label("Round limit: 30").check()
    last.fill("9")

    host.page.reload()
    expect(last).to_have_value("9")

    search.fill("melee specialist extra")
    host.page.get_by_label("Melee Specialist, extra damage").check()
    host.sees("Now: 1.")
    expect(last).to_have_value("")
