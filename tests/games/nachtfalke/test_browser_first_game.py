"""The guided first game, played from the start page by doing what its card says."""

from tests.browser.learner import Learner


def test_the_guide_leads_to_a_first_purchase_within_a_minute_and_on_to_the_end(served, phone, monkeypatch):
    learner = Learner(served, phone, monkeypatch, "nachtfalke").follow_until("buy_force")
    assert learner.taps <= 6
    assert learner.seconds <= 60
    learner.follow_until("attack")
    learner.finish()
