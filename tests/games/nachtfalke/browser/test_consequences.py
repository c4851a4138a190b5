"""Whoever confirms a report is told all that will follow."""

from tests.games.nachtfalke.helpers import skirmish


def test_an_attacker_with_nowhere_to_go_is_warned_of_the_capture(sit):
    club = skirmish()
    club.add("Blue", "Northtown")
    club.do("Blue", "report", node="Nifleheim", winner="Blue")
    (red,) = sit(club, "Red")

    red.tab("Battles").sees("nowhere to fall back to", "#follows")
    red.sees("Blue captures Red's pilot", "#follows").sees("Blue salvages Red's", "#follows")
    red.page.locator("#follows").scroll_into_view_if_needed()
    red.look("confirm-follows")
