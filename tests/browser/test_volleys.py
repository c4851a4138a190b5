"""A volley's real dice on one screen."""

from playwright.sync_api import expect

from tests.referee.bazaar import Gamble
from tests.referee.playing import BAZAAR, GROUP, do, start, texts
from tests.referee.test_volleys import volley
from wartable.registry import installed


def test_each_total_is_one_tap_and_the_referee_takes_the_rest(served, phone, monkeypatch):
    monkeypatch.setitem(installed(GROUP), "bazaar", BAZAAR)
    monkeypatch.setattr(Gamble, "carry_out", volley)
    game_id = served.data_folder.add(start("typed"))
    game = served.data_folder.game(game_id)
    do(game, "Ann", "gamble")
    ann = phone(served.join_path(game_id, "Ann"))

    for gun, total in (("The laser", "8"), ("The missiles", "12")):
        ann.page.get_by_role("group", name=gun).get_by_label(total, exact=True).check()
    ann.fill("Always leave follow-up rolls", True).look("volley-dice").tap("Enter these dice")

    ann.is_told("Waiting for Bob to roll")
    shots = next(text for text in texts(game) if text.startswith("Shots"))
    assert shots.startswith("Shots: [8, ")
    assert shots.endswith(", 12].")
    do(game, "Bob", "roll")
    ann.page.reload()
    expect(ann.page.get_by_label("Always leave follow-up rolls")).to_be_checked()
    ann.tap("Enter, and leave the rest to the referee")
    expect(ann.page.locator(".roll")).to_have_count(0)
