import pytest

from tests.games.battletech.helpers import blue, mech, red, refused
from tests.games.battletech.on_a_board import on_board


@pytest.mark.parametrize(
    ("terrain", "winners"),
    [({}, []), ({"0505": "0w2"}, ["Blue"]), ({"0505": "3"}, ["Blue"]), ({"0505": "0w2", "0909": "0w2"}, [])],
)
def test_a_side_that_waits_out_of_reach_loses_the_field(terrain, winners):
    game = on_board(red("Ace", hex="0505"), blue("Brute", hex="0909"), terrain=terrain)
    for _ in range(10):
        game.next_turn()

    assert list(game.state.result.winners) == winners


def test_conceding_escapes_no_blow_that_is_declared():
    game = on_board(red("Ace", hex="0503"), blue("Brute", hex="0504", abilities=["dodge"])).to("physical")
    game.do("kick", unit="Ace", target="Brute")

    with refused("ruling.10", "yet to take effect"):
        game.do("concede", by="Blue")


def test_conceding_escapes_no_heat():
    game = on_board(red("Ace", mech(("PPC", "RA")), hex="0503"), blue("Brute", hex="0504")).to("weapons")
    game["Ace"].heat = 14
    game.do("fire", 2, unit="Ace", target="Brute", weapons=[{"mount": 0}]).do("hold_fire", unit="Brute")

    with refused("ruling.10", "overheating"):
        game.do("concede", by="Red")
