"""Players who have no time for the table resolve a battle from its page."""

from tests.games.silentdeath.helpers import battle


def test_a_silent_death_battle_is_estimated_once_everybody_asks(sit):
    red, blue = sit(battle(), "Red", "Blue")
    red.look("estimate-offer").tap("Resolve it now").sees("Take that back")
    blue.sees("Red would resolve it now").look("estimate-asked").tap("Resolve it now")
    blue.sees("The reckoning").look("estimate-result", whole=True)
