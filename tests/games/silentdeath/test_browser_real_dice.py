"""One player acts while another's dice are awaited."""

from tests.games.silentdeath.helpers import afterwards


def test_a_player_finishes_while_another_rolls(served, phone):
    club = afterwards()
    club.do("Red", "roll_to_improve", crew="cA1", skill="piloting")
    game_id = served.data_folder.add(club.game._referee)
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))

    blue.is_told("Reload, repair").look("beside-a-roll").tap("Done").is_told("Waiting for Red to roll")
    red.look("own-roll").roll(9).is_told("Reload, repair")
