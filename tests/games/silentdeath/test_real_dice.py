"""Players see to their fleets while others roll."""

from tests.games.silentdeath.helpers import afterwards


def test_two_players_roll_to_improve_at_once():
    club = afterwards()
    club.do("Red", "roll_to_improve", crew="cA1", skill="piloting")
    club.do("Blue", "roll_to_improve", crew="cB1", skill="piloting")
    club.do("Blue", "roll", total=9)
    club.do("Blue", "improve", crew="cB1")
    club.do("Blue", "done")
    club.do("Red", "roll", total=4)
    club.do("Red", "improve", crew="cA1")

    assert (club.skills("A1"), club.skills("B1"), club.game.waiting) == ([(4, 3)], [(4, 3)], ["Red"])
