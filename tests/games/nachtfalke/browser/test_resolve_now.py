"""Players who have no time for the table resolve a battle from its page."""

from tests.games.nachtfalke.helpers import skirmish


def test_bots_fight_a_nachtfalke_battle_once_both_sides_ask(sit):
    red, blue = sit(skirmish(), "Red", "Blue")
    red.tap("To battle").look("resolve-offer").tap("Resolve it now").sees("Red would resolve it now")
    blue.tap("To battle").sees("Red would resolve it now").look("resolve-asked").tap("Resolve it now")
    blue.sees("The referee's report").look("resolve-report").tap("Confirm", "main")
