"""A volley's real dice on one screen."""

from playwright.sync_api import expect

from tests.referee.bazaar import Gamble
from tests.referee.playing import BAZAAR, GROUP, do, start, texts
from tests.referee.test_volleys import volley
from wartable.registry import installed


def volley_called_for(served, phone, monkeypatch):
    monkeypatch.setitem(installed(GROUP), "bazaar", BAZAAR)
    monkeypatch.setattr(Gamble, "carry_out", volley)
    game_id = served.data_folder.add(start("typed"))
    game = served.data_folder.game(game_id)
    do(game, "Ann", "gamble")
    return game, phone(served.join_path(game_id, "Ann"))


def test_each_total_is_one_tap_and_the_referee_takes_the_rest(served, phone, monkeypatch):
    game, ann = volley_called_for(served, phone, monkeypatch)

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
    ann.look("one-total").roll(9)
    expect(ann.page.locator(".roll")).to_have_count(0)
    assert game.latest()[1].state.luck["Ann"] == 9


def test_the_last_tap_enters_a_volley_and_no_arrow_key_does(served, phone, monkeypatch):
    game, ann = volley_called_for(served, phone, monkeypatch)
    rows = ann.part(".total-row").all()
    for row in rows[:2]:
        row.get_by_label("3", exact=True).click()

    rows[2].get_by_label("2", exact=True).press("ArrowRight")
    assert len(ann.settle().part(".total-row").all()) == 3
    rows[2].get_by_label("9", exact=True).click()

    ann.sees("Leave the rest to the referee", ".roll").tap("Or tap each die as it lies").look("each-die")
    assert "Shots: [3, 3, 9]." in texts(game)
    ann.roll("6", "5")
    assert game.journal.entry(game.seq).rolls[0].faces == (6, 5)
