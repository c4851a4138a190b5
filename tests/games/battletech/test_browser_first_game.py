"""The guided first game, played from the start page by doing what its card says."""

from tests.browser.learner import Learner


def test_the_guide_leads_to_a_first_attack_within_a_minute_and_on_to_the_end(served, phone, monkeypatch):
    learner = Learner(served, phone, monkeypatch, "battletech").follow_until("fire")
    assert learner.taps <= 4
    assert learner.seconds <= 60

    learner.finish()


def test_the_guide_can_be_hidden_and_brought_back(served, phone, monkeypatch):
    player = Learner(served, phone, monkeypatch, "battletech").phone
    player.tap("Hide the guide").page.reload()
    assert not player.page.locator("#coach, [data-pointed]").count()

    player.tap("Red", "#handover").look("guide-hidden").tap("Show the guide").sees("Stand still", "#coach")
    assert not player.page.locator("#handover[open]").count()
