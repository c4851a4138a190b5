"""A campaign's units keep their photos in a fight."""

from tests.formats.test_photos import snapshot
from tests.games.nachtfalke.bridge.test_fair_play import ambush
from tests.web.browsing import host
from tests.web.test_photos import give, shown


def test_a_hidden_unit_s_photo_is_for_its_side_alone(served):
    game_id = host(served, ambush().game)
    give(served, game_id, "Red", "A1", snapshot("red"))
    give(served, game_id, "Blue", "B1", snapshot("blue"))
    in_the_open, hidden = shown(served, game_id, "Red"), shown(served, game_id, "Blue")

    assert len(in_the_open | hidden) == 2
    assert shown(served, game_id, "Blue", "fight") == in_the_open | hidden
    last_step = f"replay/?step={served.data_folder.game(game_id).seq}"
    for seat in ("Red", "organiser"):
        for page in ("fight", "photos", last_step):
            assert shown(served, game_id, seat, page) == in_the_open
        assert not shown(served, game_id, seat, "forces?unit=B1")
