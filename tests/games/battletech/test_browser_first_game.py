"""The guided first game, played from the start page by doing what its card says."""

from tests.browser.learner import Learner


def test_the_guide_leads_to_a_first_attack_within_a_minute_and_on_to_the_end(served, phone, monkeypatch):
    learner = Learner(served, phone, monkeypatch, "battletech").follow_until("fire")
    assert learner.taps <= 4
    assert learner.seconds <= 60

    learner.finish()
