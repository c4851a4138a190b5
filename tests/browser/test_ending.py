"""The summary on a phone and on the big screen, and the way from it into the rematch."""

from playwright.sync_api import expect

from tests.browser.phone import LAPTOP
from tests.installed import needs
from tests.web.test_ending import played_out

pytestmark = needs("mechops")


def test_one_tap_starts_a_rematch_and_the_others_are_offered_it(served, phone):
    game = played_out()
    game_id = served.data_folder.add(game._referee)
    one, two = (phone(served.join_path(game_id, seat)) for seat in game.seats)
    big = LAPTOP | {"viewport": {"width": 1920, "height": 1080}, "color_scheme": "dark"}
    screen = phone(served.join_path(game_id), **big)

    screen.sees("Luck against the odds").look("summary-screen")
    one.tap("Summary").sees(game.result["reason"], "#outcome").look("summary", whole=True)
    one.open("The least likely hit").is_told("step")
    one.visit(f"/games/{game_id}/1/summary").tap("Rematch")
    expect(one.part("#handover summary")).to_contain_text(game.seats[1])

    two.sees("The rematch has begun", "#rematch").look("rematch-offer").tap("Join the rematch")
    expect(two.part("#handover summary")).to_contain_text(game.seats[0])
    screen.tap("Watch the rematch").sees(", rematch", ".bar")
