"""What goes on paper, and that no secret gets there."""

import re

from tests.games.silentdeath.helpers import afterwards, battle, founded
from tests.web.browsing import words
from tests.web.printing import printed


def ticks(page):
    """Each row of boxes: how many are ticked, and how many there are."""
    return [(int(ticked), int(count)) for ticked, count in re.findall(r'"(\d+) of (\d+) ticked"', page)]


def test_a_ships_card_has_its_old_damage_and_spent_ammunition_ticked(served):
    club = afterwards({"A1": {"damage": 7, "spent": {"Missile": 4}}})

    (cards,) = printed(served, club.game, "Red", "cards")

    assert ticks(cards)[:4] == [(4, 20), (4, 10), (0, 4), (0, 20)]  # three boxes were repaired free


def test_a_silent_death_briefing_waits_for_everybodys_ships(served):
    club = founded()
    club.meet({"Red": "offensive"}, {"Blue": "sweep"})
    club.do("Red", "commit_ships", ships=["A1"])
    briefing, cards = printed(served, club.game, "Red", "briefing", "cards")
    assert "once every player has committed" in briefing
    assert cards.count('class="unit-card ') == 5

    briefing, cards = printed(served, battle("offensive").game, "Red", "briefing", "cards")
    assert "10 turns" in words(briefing)
    assert "Offensive · 100 TPV" in words(briefing)
    assert cards.count('class="unit-card ') == 2
