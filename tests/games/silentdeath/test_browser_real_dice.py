"""Real dice on a phone: while another player acts, and for a whole volley."""

from tests.games.silentdeath.dogfight import volley_called_for
from tests.games.silentdeath.helpers import afterwards


def test_a_player_finishes_while_another_rolls(served, phone):
    club = afterwards()
    club.do("Red", "roll_to_improve", crew="cA1", skill="piloting")
    game_id = served.data_folder.add(club.game._referee)
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))

    blue.is_told("Reload, repair").look("beside-a-roll").tap("Done").is_told("Waiting for Red to roll")
    red.look("own-roll").roll(9).is_told("Reload, repair")


def test_a_volleys_dice_of_several_sizes_are_on_one_screen(served, phone):
    club, seat = volley_called_for()
    player = phone(served.join_path(served.data_folder.add(club.game._referee), seat))

    player.sees("Cannon, first die (1d8)").sees("Missile, gunnery die (1d6)").look("volley-dice", whole=True)
