"""Playing a bot, and a week between two meetings."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.phone import LAPTOP
from tests.installed import needs
from wartable.referee import absences
from wartable.referee.bot_driver import BotDriver
from wartable.web.serving import scheduler

BIG_SCREEN = LAPTOP | {"viewport": {"width": 1920, "height": 1080}}


@needs("mechops")
def test_one_person_plays_a_bot_takes_a_suggestion_and_watches_the_replay(served, phone, monkeypatch):
    monkeypatch.setattr(scheduler, "PACE_SECONDS", 0)
    me = phone(served.host_path).visit("/new/mechops")
    me.fill("Opponents", "Easy bot").tap("Start the game")
    me.tap("Suggest a move").sees("bot suggests", "#suggestion").look("suggestion")
    game = served.data_folder.game(served.data_folder.ids()[0])
    step = game.seq + 1
    me.tap("Play it")
    assert (game.journal.entry(step).seat, game.seat_view(None).bots) == ("Red", {"Blue": "gentle"})

    me.tab("Log").tap("Replay").is_told("step 0 of")
    me.page.get_by_label("Step", exact=True).fill(str(step - 1))
    me.is_told(f"step {step - 1} of").settle().tap("Next step").is_told(game.log(None, after=step - 1)[0]["text"])
    me.look("replay").tap("Back a step").is_told(f"step {step - 1} of").tap("Play").is_told(f"step {step} of")


@needs("nachtfalke")
def test_a_player_vanishes_a_bot_minds_the_seat_and_a_friend_takes_it_over(served, phone, monkeypatch):
    monkeypatch.setattr(scheduler, "PACE_SECONDS", 0)
    game_id, game = served.start("nachtfalke")
    first, vanishing, last = game.seat_view(None).state.initiative
    old_link = served.join_path(game_id, vanishing)

    host = phone(served.host_path).tap("Organise").tap("Bots and deadlines").tap("2 days").is_told(" · by ")
    host.tap("Seats and codes").tap("Make a spectator link")
    screen = phone(host.page.locator("#screen a").get_attribute("href"), **BIG_SCREEN).is_told(f"Waiting for {first}")
    player = phone(served.join_path(game_id, last)).is_told(f"Waiting for {first}")
    player.page.goto("about:blank")

    game.submit(first, BotDriver(game).suggest(first).order)
    screen.is_told(f"Waiting for {vanishing}")
    days_later = absences.clock() + timedelta(days=2)
    monkeypatch.setattr(absences, "clock", lambda: days_later)
    served.data_folder.file(game_id).touch()  # as the clock jumped, have the server look again
    screen.is_told(f"Waiting for {last}").sees("bot", "#line-up").look("big-screen")

    player.visit(f"/games/{game_id}/{game.seats.index(last) + 1}/").is_told("Choose your starting base")
    player.sees(f"{first} sets up base", "#news").sees(f"{vanishing}'s deadline has passed", "#news").look("news")
    assert player.part("#news").bounding_box()["height"] < 60
    player.tab("Forces").sees("Since you last looked").tap("Got it").page.reload()
    expect(player.page.locator("#news")).to_have_count(0)

    card = f"#link-{game.seats.index(vanishing) + 1}"
    host.tap("Hand over", card)
    friend = phone(host.page.locator(f"{card} a").get_attribute("href")).sees("bot has your seat").look("minded")
    friend.tap("Take my seat back")
    player.tab("Log").sees(f"{vanishing} takes the seat back")
    expect(player.page.locator("#news")).to_have_count(0)  # it was watching
    friend.visit(old_link).sees("This link has been replaced")

    host.tap("Revoke", "#screen")
    screen.sees("its link has been revoked")
