import pytest

from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.record_sheet import new_sheet

from .helpers import mech, refused, tank
from .hitting import facing, settle


def mark(game, box, value, **which):
    return game.do("mark", unit="Brute", box=box, value=value, **which)["Brute"]


def test_a_mark_is_logged_for_all():
    game = facing()
    assert mark(game, "armor", 2, location="CTR").sheet.armor["CTR"] == 2
    assert game.lines[-1].text == "By hand, Blue marks Brute's rear center torso armor: 6 becomes 2."
    assert game.lines[-1].audience is None


def test_a_marked_gyro_calls_for_its_roll_unless_it_is_cleared_first():
    game = facing()
    mark(game, "slot", 1, location="CT", slot=4)
    brute = mark(game, "slot", 0, location="CT", slot=4)
    assert settle(game).sheet == new_sheet(brute.design)
    mark(game, "slot", 1, location="CT", slot=4)
    assert settle(game, 7, 1, 7, 8).prone


def test_a_restored_location_has_its_weapons_back():
    game = facing()
    assert mark(game, "structure", 0, location="RA").sheet.broken == [0]
    assert mark(game, "structure", 8, location="RA").sheet.broken == []


def test_heat_wounds_and_a_vehicles_effects():
    assert mark(facing(), "heat", 7).heat == 7
    game = facing(tank())
    assert condition.walk_mp(mark(game, "effect", 3, effect="motive")) == 1
    mark(game, "wounds", 6)
    assert settle(game).status == "destroyed"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"box": "armor", "location": "CT", "value": 21}, "from 0 to 20"),
        ({"box": "armor", "location": "TU", "value": 1}, "no location"),
        ({"box": "slot", "location": "HD", "slot": 4, "value": 1}, "holds something"),
        ({"box": "ammunition", "mount": -1, "value": 1}, "holds ammunition"),
        ({"box": "jam", "mount": 0, "value": 1}, "Ultra or rotary"),
        ({"box": "effect", "effect": "motive", "value": 1}, "no effect"),
    ],
)
def test_a_box_that_isnt_there_is_refused(fields, reason):
    with refused("marking", reason):
        facing().do("mark", unit="Brute", **fields)


def test_only_its_owner_marks_a_sheet():
    with refused("turn", "Blue's unit"):
        facing().do("mark", by="Red", unit="Brute", box="heat", value=3)


def test_a_jam_is_marked_and_cleared():
    game = facing(mech(("ultra_ac_5", "RT"), ("ultra_ac_5_ammo", "LT"))).do("hold_fire", unit="Ace")
    shot = {"unit": "Brute", "target": "Ace", "call": {"hexes": 3}, "weapons": [{"mount": 0}]}
    mark(game, "jam", 1, mount=0)
    with refused("rapid_fire", "jammed"):
        game.do("fire", **shot)
    mark(game, "jam", 0, mount=0)
    assert game.do("fire", 3, **shot)["Brute"].sheet.spent == {1: 1}
