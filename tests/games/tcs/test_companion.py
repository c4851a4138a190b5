"""The two ways of playing differ only in where the facts come from."""

import pytest

from tests.games.tcs.helpers import battle, piece, rebels, refused, troopers
from wartable import Refused


def test_the_same_facts_give_the_same_result():
    terrain = [piece("woods", 18, 24.7, 22, 27), piece("blocking", 15, 22.9, 20, 23)]
    screen, table = (
        battle(rebels(y=10), troopers(y=24), terrain=terrain, play=play) for play in ("screen", "companion")
    )
    screen.do("move", unit="Rebels", x=20, y=12)
    table.do("move", unit="Rebels", inches=2)

    screen.attack("Rebels", "Troopers", 8, 6, 2, 8)
    table.attack("Rebels", "Troopers", 8, 6, 2, 8, call={"range": 2, "cover": True, "woods": True})
    for game in (screen, table):
        game.do("devotion", use=False)
    screen.attack("Troopers", "Rebels", 12, 7, 10, 5)
    table.attack("Troopers", "Rebels", 12, 7, 10, 5, call={"range": 2, "cover": True, "own_woods": True})

    assert screen.log.split("Rebels move")[1] == table.log.split("Rebels move")[1]
    for name in ("Rebels", "Troopers"):
        assert vars(screen[name]) | {"base": None} == vars(table[name])


def test_calls_are_held_to_the_rules():
    game = battle(play="companion")
    with refused("movement", "4.5 inches"):
        game.do("move", unit="Rebels", inches=4.5)
    with refused("ruling.15"):
        game.act("Rebels", "hunker_down", call={})
    with refused("ranges", "Range 2 or less"):
        game.attack("Rebels", "Troopers", call={"range": 3})
    with refused("ranges", "base contact"):
        game.attack("Rebels", "Troopers", weapon="Vibroblade", call={"range": 1})
    assert game.needs("Rebels", "Troopers", weapon="Vibroblade", call={"touching": True, "cover": True}) == (0, 6)


def test_neither_way_takes_the_others_facts():
    with refused("companion"):
        battle(play="companion").do("move", unit="Rebels", x=20, y=13)
    with refused("companion"):
        battle().do("move", unit="Rebels", inches=1)
    with refused("companion"):
        battle().attack("Rebels", "Troopers", call={"range": 1})
    with refused("companion"):
        battle().act("Rebels", "charge", target="Troopers", inches=1)


@pytest.mark.parametrize(("call", "agility"), [({}, 7), ({"cover": True}, 7 + 2 + 1), ({"woods": True}, 7 + 2 + 1)])
def test_hunker_down_counts_only_where_the_attacker_calls_cover_or_woods(call, agility):
    game = battle(play="companion")
    game.act("Rebels", "hunker_down")

    assert game.needs("Troopers", "Rebels", call=call) == (1, agility)


@pytest.mark.parametrize(("inches", "agility"), [(1, 7), (1.5, 7 + 2), (None, 7 + 2)])
def test_a_charge_that_is_stopped_within_an_inch_earns_no_movement_bonus(inches, agility):
    game = battle(play="companion")
    game.do("move", unit="Rebels")
    with refused("umpire.charge", "4 inches"):
        game.do("charge", target="Troopers", inches=4.5)

    game.do("charge", target="Troopers", inches=inches)

    assert game.needs("Troopers", "Rebels") == (1, agility)


def test_no_bot_takes_a_seat():
    with pytest.raises(Refused, match="can't see a real table"):
        battle(play="companion").game.seat_bot("Blue")
