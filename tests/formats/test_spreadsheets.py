"""Each kind of spreadsheet: what its rows mean, and what is said of a wrong one."""

import pytest

import wartable
from wartable.formats.spreadsheets import all_layouts

MAP = """\
Node,Type,X,Y,Terrain,Routes to
Köln,MB,0,0,,"Bonn, Ulm"
Bonn,Small City,1.5,-2,hills,Köln
Ulm,military base,3,1234.5,,
"""
UNTIDY_MAP = """\
Our continent;;;;
;;;;
 routes TO ;Painted;y;TYPE;node;x;terrain
BONN, ulm;yes; 0 ;mb;Köln;0,0;

köln;;−2;sc; Bonn ;1,5;HILLS
;;1.234,5;MILITARY_BASE;Ulm;3;
"""
CARD = "Card,Weight,Walk,Short,Medium,Long,Armor,Structure\n"
CLASS = "Class,Category,Base points,Damage boxes,Public,EW seats,Ammunition,Count,House,Limited\n"
PROFILE = "Profile,Kind,Points,Accuracy,Agility,Hull,Weapon,Base Damage,Reach,At Range 2\n"


@pytest.fixture
def read(tmp_path):
    def reading(text, encoding="utf-8", **how):
        (tmp_path / "ours.csv").write_bytes(text.encode(encoding))
        return wartable.read(tmp_path / "ours.csv", **how)

    return reading


@pytest.mark.parametrize(("text", "encoding"), [(MAP, "cp1252"), (UNTIDY_MAP.replace("\n", "\r\n"), "utf-16")])
def test_a_map_is_read_however_it_was_saved(read, text, encoding):
    nodes = [
        {"name": "Köln", "type": "MB", "x": 0, "y": 0, "terrain": "plains"},
        {"name": "Bonn", "type": "SC", "x": 1.5, "y": -2, "terrain": "hills"},
        {"name": "Ulm", "type": "MB", "x": 3, "y": 1234.5, "terrain": "plains"},
    ]
    chart = {"name": "Our map", "nodes": nodes, "routes": [["Köln", "Bonn"], ["Köln", "Ulm"]]}
    assert read(text, encoding) == {"kind": "nachtfalke-maps", "maps": [chart]}


def test_a_profile_goes_on_under_an_empty_name_or_the_same_one(read):
    rows = "Tank,vehicle,30,1,5,8,Cannon,4,3,-1\n,,,,,,Flamer,2,1\nTank,,,,,,Mortar,1,2\nCar,vehicle,9,0,7,2,Gun,1,2"
    tank, car = read(PROFILE + rows)["profiles"]

    assert [weapon["name"] for weapon in tank["weapons"]] == ["Cannon", "Flamer", "Mortar"]
    assert (tank["range_modifiers"], car["hull"], len(car["weapons"])) == ([0, -1, 0], 2, 1)


def test_two_operators_of_one_name_are_two_models(read):
    (force,) = read("Race,Model,PV,MP,Weapon\nUnion,Trooper,30,10,Rifle\n,,,,Knife\nUnion,Trooper,30,10,Flamer")[
        "forces"
    ]

    assert [[weapon["name"] for weapon in each["weapons"]] for each in force["models"]] == [
        ["Rifle", "Knife"],
        ["Flamer"],
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (MAP.replace("1.5", "east"), "row 3: X: 'east' isn't a number."),
        (MAP.replace("1.5", '"1,500"').replace("1234.5", "4"), "row 3: X: '1,500' could be 1500 or 1.500."),
        (UNTIDY_MAP.replace("1,5", "1.500"), "row 6: X: '1.500' could be 1500 or 1,500."),
        (MAP.replace("1.5", "1,5"), "row 3: it has more cells than the header."),
        (MAP.replace("Small City", "Town"), "row 3: Type: 'Town' isn't Small City, Large City"),
        (MAP.replace("hills,Köln", "hills,Koln"), "row 3: Bonn has a route to 'Koln', which is no node. Did you mean"),
        (MAP.replace(", Ulm", ""), "row 4: No route on the map leads to Ulm."),
        (MAP + "Bonn,M,9,9", "row 5: Bonn is on the map twice."),
        (MAP.replace("Terrain", "Terain"), "row 1: is the column 'Terain' meant for Terrain?"),
        (MAP.replace(",Y,", ",Z,"), "row 1: there is no column headed Y, which a map needs."),
        (CARD, "row 1: there is no card under these headings."),
        (CARD + "\nAtlas,assault,3,5,5,2,10,", "row 3: Structure is empty."),
        (CARD + "Atlas,assault,3,5,5,2,10,0", "row 2: Structure: expected a whole number of at least 1."),
        (CARD + "Atlas,assault,3,5,1*,2,10,8", "row 2: Medium: '1*' isn't a whole number or 0*."),
        (CARD + "Atlas,assault,3.5,5,5,2,10,8", "row 2: Walk: '3.5' isn't a whole number."),
        (CLASS + "Dart,fighter,24,12,maybe,,,,Oak", "row 2: Public: 'maybe' isn't yes or no."),
        (CLASS + "Dart,fighter,24,12,yes,,,,Oak\nGnat,fighter,9,4,,1", "row 3: Gnat is no escort"),
        (CLASS + "Dart,fighter,24,12,yes,,,,Oak\n,,,,,,Decoy,-1", "row 3: Count: expected a whole number of at least"),
        (CLASS + "Dart,fighter,24,12,yes\n,,,,,,,,Oak,Gnat", "row 3: Oak lists 'Gnat', which is no class."),
        (PROFILE + "Tank,vehicle,30,1,5,8", "row 2: the profile needs a row with a Weapon."),
        (PROFILE + "Tank,vehicle,30,1,5,,Cannon,4,3", "row 2: Tank needs a hull."),
        (PROFILE + "Tank,vehicle,30,1,5,8,Cannon,4,3,99", "row 2: At Range 2: expected a whole number of at most 40."),
        ("Kind,Tons,Abilities\nmech,50,Dodgy", "row 2: Abilities: there is no 'Dodgy'. Did you mean Dodge?"),
        ("Node,Type,X,Y,Links,Routes", "row 1: Links and Routes both stand for Routes to."),
        ("Kind,Tons\n" + "mech,50\n" * 5001, "row 5002: that is past the limit of 5,000 rows."),
        ("Milk,Eggs\n1,6", "It has the headings of none of the templates."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_file_is_refused_with_the_row_and_the_cause(read, text, complaint):
    with pytest.raises(wartable.Refused) as caught:
        read(text)
    assert complaint in caught.value.reason


@pytest.mark.parametrize("kind", all_layouts())
def test_a_template_is_known_by_its_header_in_both_formats(run, kind):
    run("template", kind, "a.csv")
    run("template", kind, "a.xlsx")

    assert run.json("read", "a.csv") == run.json("read", "a.xlsx") == run.json("read", "a.csv", "--kind", kind)
    assert f"({kind})" in run("read", "a.csv")
    assert "exists already" in run.error("template", kind, "a.csv")
