"""Table talk arrives by itself, and spoils nothing that is being typed."""

from playwright.sync_api import expect

from tests.browser.phone import LAPTOP
from tests.installed import needs
from tests.web.test_talk import allied

pytestmark = needs("nachtfalke")


def test_talk_arrives_live_and_is_unread_until_it_is_opened(served, phone):
    game_id, _ = allied(served)
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))
    screen = phone(served.join_path(game_id), **LAPTOP)

    red.tab("Talk").fill("Say something", "Good luck, <b>all</b>!").tap("Say to all")
    red.fill("Say something", "You take the north, and I'll keep Gold busy at the river.").tap("Only to Blue")
    expect(blue.page.get_by_label("2 unread")).to_be_visible()
    blue.look("talk-unread")
    screen.sees("Good luck, <b>all</b>!", "#overheard").look("talk-screen")
    expect(screen.part("body")).not_to_contain_text("north")

    red.fill("Say something", "Half a thou")
    blue.tab("Talk").sees("north", "#thread").fill("Say something", "Ha" * 60).tap("Say to all")
    red.sees("HaHa", "#thread").look("talk")
    expect(red.page.get_by_label("Say something")).to_have_value("Half a thou")
    expect(blue.page.get_by_label("Say something")).to_have_value("")
    expect(blue.tab("Map").page.get_by_label("unread")).to_have_count(0)
