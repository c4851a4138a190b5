"""The guided first game, played from the start page by doing what its card says."""

from tests.browser.learner import Learner


def test_the_guide_leads_to_a_first_attack_within_a_minute_and_on_to_the_end(served, phone, monkeypatch):
    learner = Learner(served, phone, monkeypatch, "operators").follow_until("act")
    assert [entry for entry in learner.orders if entry.seat == "Red"][-1].order["target"]
    assert learner.taps <= 3
    assert learner.seconds <= 60

    learner.finish()
