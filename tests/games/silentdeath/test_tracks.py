"""Tracks and weapons in a catalogue, and what stands in for them."""

import pytest

import wartable
from wartable_games.silentdeath.rules.ammunition import Item, Load
from wartable_games.silentdeath.rules.catalogue import Category, ShipClass
from wartable_games.silentdeath.rules.track import Box, Hit, read_track
from wartable_games.silentdeath.rules.weapons import Reading


@pytest.mark.parametrize(
    "typed", ["12 ... DR1 * 8+W", "12,-,-,-,dr 1,*,8w", "12 … DR1  * 8 + W", "12;___;Dr1;*;W8", "12...DR1 * 8W"]
)
def test_a_track_reads_the_same_however_it_is_typed(typed):
    assert read_track(typed) == (Box(12), *[Box()] * 3, Box(dr=1), Box(hit=Hit.CRITICAL), Box(8, hit=Hit.WEAPON))


def test_a_class_with_only_points_and_boxes_gets_a_generic_display():
    design = ShipClass("Hulk", Category.GUNBOAT, points=72, boxes=28, gunners=1)

    assert [design.drives[marked] for marked in (0, 6, 7, 14, 21, 27, 28)] == [9, 9, 7, 5, 3, 3, 0]
    assert [design.drs[marked] for marked in (0, 13, 14)] == [1, 1, 0]
    assert [number for number, box in enumerate(design.damage_track, 1) if box.hit] == [5, 10, 15, 20, 25]
    assert [(weapon.gunner, weapon.bonus) for weapon in design.armament] == [(0, 3), (1, 3)]
    assert design.defence == 11


@pytest.mark.parametrize("item", [item for item in Item if item not in ("decoy", "pds")])
def test_every_round_that_the_campaign_sells_has_a_weapon(item):
    load = Load(item, 2, 4)
    design = ShipClass("Mule", Category.FIGHTER, points=20, boxes=9, ammunition=(load,))
    assert [weapon.magazine for weapon in design.armament] == [None, load.name]


def test_damage_is_read_from_the_dice():
    assert {each: each.of([6, 1, 4]) for each in Reading} == {"low": 1, "medium": 4, "high": 6, "all": 11}


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ("9 . Q 2", "row 2: Dart: box 3 of the track is 'Q'"),
        ("9 . 2", "the track has 3 boxes, but Damage boxes says 4"),
        ("2 .. 9", "drive rises from 2 to 9 at box 4"),
        ("* ...", "no drive"),
        (",Laser,1", "its Laser is fired by gunner 1, but the class has 0 gunners"),
        (",Rack,,Missiles", "its Rack uses Missile, which the class doesn't carry"),
        (",Laser,,,12", "has ranges of 12, 6 and 10"),
    ],
)
def test_a_wrong_track_or_weapon_is_refused_with_the_cause(read, cells, complaint):
    headings = "House,Class,Category,Base points,Damage boxes,Public,Track,Weapon,Fired by gunner,Uses,Short\n"
    with pytest.raises(wartable.Refused) as caught:
        read(f"{headings}Oak,Dart,fighter,24,4,yes,{cells}")
    assert complaint in caught.value.reason
