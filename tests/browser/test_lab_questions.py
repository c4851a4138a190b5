"""The author asks what an ability is worth, and which bot is best."""

import pytest
from playwright.sync_api import expect

from tests.installed import needs

PATIENCE_MS = 90_000


@pytest.fixture(autouse=True)
def usual_priority(monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.NICENESS", 0)  # or a run would wait for all the other tests


@needs("nachtfalke")
def test_an_author_prices_an_ability(phone, served):
    host = phone(served.host_path).tap("Playtest", "#nachtfalke").look("lab-start").tap("What is it worth?")
    host.fill("Battles are fought as", "BattleTech (slow)").sees("fight as BattleTech")
    host.fill("Battles are fought as", "Mech Operations (quick)").sees("fight as Mech Operations")
    host.fill("What to price", "Weapon Specialist: 60 WP").fill("Games, at most", 12)
    host.look("worth-form", whole=True).tap("Price it")

    expect(host.page.get_by_label("Verdict")).to_be_visible(timeout=PATIENCE_MS)
    host.sees("Weapon Specialist", ".verdict").sees("Costs 60", ".priced").look("worth-report", whole=True)

    host.fill("Matchup", "Weapon Specialist for Blue (6 games)").fill("Game no.", 3).tap("Replay")
    expect(host.page.locator("#caption")).to_be_visible(timeout=PATIENCE_MS)
    host.sees("Game 3 (seed 2) · Weapon Specialist for Blue", "#caption").look("worth-replay")


@needs("nachtfalke")
def test_choosing_other_terms_keeps_what_was_just_chosen(phone, served):
    host = phone(served.host_path).visit("/lab/nachtfalke/worth")
    for thing, games in (("Dodge: 20 WP", 40), ("Brawler: 20 WP", 30)):
        host.visit("/lab/nachtfalke/worth").fill("What to price", thing).fill("Games, at most", games)
        host.fill("Battles are fought as", "BattleTech (slow)").sees("fight as BattleTech")
        expect(host.page.get_by_label("What to price")).to_have_value(thing.split(":")[0], timeout=2000)
        expect(host.page.get_by_label("Games, at most")).to_have_value(str(games))
        host.fill("Games, at most", games + 2)


@needs("mechops")
def test_an_author_holds_a_tournament(phone, served):
    host = phone(served.host_path).tap("Playtest", "#mechops").tap("Tournament")
    host.fill("Games a pairing", 12).look("tournament-form", whole=True).tap("Play")

    expect(host.page.get_by_label("Verdict")).to_be_visible(timeout=PATIENCE_MS)
    host.sees("The normal bot beats random.", ".verdict").look("tournament-report", whole=True)
    with host.page.expect_download() as download:
        host.tap("Figures, as CSV")
    assert "normal,random,12," in download.value.path().read_text(encoding="utf-8")

    host.page.locator(".crosstable a").first.click()
    expect(host.page.locator("#caption")).to_be_visible(timeout=PATIENCE_MS)
    host.sees("normal against random · Mech Operations demo", "#caption").look("tournament-replay")
