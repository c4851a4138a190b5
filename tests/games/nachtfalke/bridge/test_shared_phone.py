"""A linked fight on one phone."""

from tests.games.nachtfalke.bridge.test_fair_play import ambush
from tests.web.browsing import host, words


def test_only_the_fight_of_the_player_with_a_hidden_unit_is_covered(served, browse):
    game_id = host(served, ambush().game)
    phone = browse(served.join_path(game_id, "Red", "Blue"))
    assert ["I am" in words(phone.get(f"/games/{game_id}/{place}/fight").text) for place in (1, 2)] == [False, True]
