"""Players who have no time for the table resolve a battle from its page."""

from tests.games.silentdeath.helpers import battle


def test_a_silent_death_battle_is_estimated_once_everybody_asks(sit):
    red, blue = sit(battle(), "Red", "Blue")
    red.look("estimate-offer").tap("Leave it to bots").sees("Play on the table")
    blue.sees("Red would leave it to bots").look("estimate-asked").tap("Leave it to bots")
    blue.sees("The reckoning").look("estimate-result", whole=True)
