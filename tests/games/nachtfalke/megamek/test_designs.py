"""Unit files and Alpha Strike lists."""

import csv
import io

import pytest

import wartable
from tests.games.nachtfalke.megamek.files import blk, entity, master_list, mtf, mul, rated, table

MASTIFF = {"chassis": "Mastiff", "model": "MSF-2", "kind": "mech", "tons": 50, "tech": "is", "walk": 4, "jump": 0}
VALUES = {"walk": 4, "jump": 3, "short": 4, "medium": 2, "long": 0, "armor": 7, "structure": 3}
FILES = {
    "a.mtf": mtf("Mästiff"),
    "old.mtf": mtf("Mästiff", old=True),
    "a.blk": blk("Mäule"),
    "a.mul": mul(entity(chassis="Mästiff")),
    "a.json": master_list(rated("Mästiff")),
    "a.csv": table().replace("Mastiff", "Mästiff"),
}
WAYS_TO_SAVE = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "blank lines and spaces": lambda text: "\n" + text.replace("\n", "  \n\n "),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_saved(read, name):
    clean = read(name, FILES[name])

    assert "ä" in clean[0]["chassis"]
    for way, resaved in WAYS_TO_SAVE.items():
        assert read(name, resaved(FILES[name])) == clean, way
    assert read(name.upper(), FILES[name]) == read("download.txt", FILES[name]) == clean
    assert (
        str(read(name, FILES[name].swapcase().replace("tRUE", "true").replace("TRUE", "true"))).lower()
        == str(clean).lower()
    )


@pytest.mark.parametrize(
    ("text", "differences"),
    [
        (mtf(), {}),
        (mtf(old=True), {}),
        (mtf(model="", old=True), {"model": ""}),
        (mtf(old=True).replace("1.1\n", "1.3\nGenerator:A lab\n"), {}),
        ("Version:1.3\n" + mtf(), {}),
        (mtf(clanname="Hound"), {"chassis": "Mastiff (Hound)"}),
        (mtf(clanname=""), {}),
        (mtf(model=" (Standard) "), {"model": "(Standard)"}),
        (mtf(TechBase="Mixed (Clan Chassis)", Jump_MP=3), {"tech": "clan", "jump": 3}),
        (mtf(TechBase="Mixed (IS Chassis)", Config="Tripod Omnimech", Mass="135,0"), {"tons": 135}),
    ],
)
def test_a_mech(read, text, differences):
    assert read("a.mtf", text) == [MASTIFF | differences]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ({}, {"chassis": "Mule Carrier", "model": "(LRM)", "kind": "vehicle", "tons": 40, "walk": 5, "jump": 0}),
        ({"Model": None, "chassis": "biped"}, {"chassis": "Mule Carrier", "model": ""}),
        ({"UnitType": "SupportVTOL", "tonnage": "4,5"}, {"kind": "vtol", "tons": 4.5}),
        ({"UnitType": "Naval", "type": "Mixed (Clan Chassis) Advanced"}, {"kind": "vehicle", "tech": "clan"}),
        ({"Body_Equipment": "VehicleJumpJet", "Rear_Equipment": "VehicleJumpJet", "jumpingMP": 5}, {"jump": 2}),
        ({"UnitType": "ProtoMek", "jumpingMP": 4}, {"kind": "protomech", "jump": 4}),
        ({"UnitType": "BattleArmor", "Trooper_Count": 4, "tonnage": None}, {"kind": "battle_armor", "tons": None}),
        ({"UnitType": "Dropship", "cruiseMP": None}, {"kind": "other", "walk": None}),
        ({"overview": "<p>\nIt is <b>slow</b>.\n<name>"}, {"chassis": "Mule Carrier"}),
    ],
)
def test_other_units(read, blocks, expected):
    [unit] = read("a.blk", blk(**blocks))

    assert {key: unit.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, MASTIFF | VALUES),
        ({"Variant": None, "Technology": {"Name": "Mixed"}}, {"model": "", "tech": None}),
        ({"BFType": "cv", "BFMove": '20"v'}, {"kind": "vtol", "walk": 10}),
        ({"BFType": "SV", "BFMove": "4a"}, {"kind": "other", "walk": None}),
        ({"BFMove": "8/6j"}, {"walk": 4, "jump": 3}),
        ({"BFArmor": 0, "BFStructure": 0, "BFDamageShort": 0, "BFDamageMedium": 0, "BFDamageLongMin": 0}, {"armor": 0}),
        ({"BFType": "CI", "Tonnage": 0}, {"kind": "other", "tons": None}),
        (
            {"BFType": None, "BFArmor": 0, "BFStructure": 0, "BFDamageShort": 0, "BFDamageMedium": 0}
            | {"BFDamageLongMin": False},
            {"kind": "mech", "tons": 50, "armor": None},
        ),
    ],
)
def test_the_master_unit_list(read, fields, expected):
    [unit] = read("a.json", master_list(rated(**fields)))

    assert {key: unit.get(key) for key in expected} == expected


def test_both_layouts_of_a_table_and_a_spreadsheets_copy(read):
    expected = [{"chassis": "Mastiff", "model": '"Rex" II', "kind": "mech", **VALUES}]
    short = table('Mastiff|"Rex" II|BM|8"/6"j|7|3|4/2/0*|', header="Chassis|Model|Type|MV|Arm|Str|Dmg S/M/L|")
    copy = io.StringIO()
    rows = [["x", *line.split("\t")[::-1]] for line in short.splitlines()]
    csv.writer(copy, delimiter=";").writerows([["Our units"], [], *rows])

    assert read("a.csv", table().replace("MSF-2", '\\"Rex\\" II')) == expected
    assert read("a.csv", short) == read("a.csv", copy.getvalue()) == expected


SECOND_LAYOUT = "Chassis|Model|Type|MV (THR)|Dmg S/M/L|Arm|Str|Specials|"


def test_a_table_from_the_clipboard(read):
    rows = [
        '="Mastiff"|="MSF-2"|BM|8"/6"j|=" 4/2/0*"|7|3|CASE|ENE|MEL',
        '="Ark"|=""|DS|3p|=""|40|9|SPC|LG|CRW3',
    ]

    assert read("a.txt", table(*rows, header=SECOND_LAYOUT)) == [
        {"chassis": "Mastiff", "model": "MSF-2", "kind": "mech", **VALUES},
        {"chassis": "Ark", "model": "", "kind": "other", "armor": 40, "structure": 9},
    ]


def test_what_a_spreadsheet_program_makes_of_a_table(read, refusal):
    [unit] = read("a.csv", table('Mule|-3058|CV|8"w|-|2|2', header=SECOND_LAYOUT))
    assert (unit["model"], unit["short"], unit["long"]) == ("(3058)", 0, 0)

    for date in ("03/02/01", "3/2/2001", "2001-03-02 00:00:00"):
        text = table(f'Mule||CV|8"w|{date}|2|2', header=SECOND_LAYOUT)
        assert "row 2: Dmg S/M/L has been turned into a date" in refusal("a.csv", text)


def test_a_roster_with_added_columns_is_no_alpha_strike_table(read):
    [unit] = read("a.csv", "Kind,Tons,Chassis,Model,Armor,Structure\nMech,50,Mastiff,MSF-2,7,3\n")

    assert (unit["chassis"], unit["tons"]) == ("Mastiff", 50)


def test_a_large_craft_has_no_single_damage_value(read):
    [ship] = read("a.csv", table("1|Ark||DS|2|3p|40|9|0|FALSE|0|FALSE|0|FALSE|SPC|FRONT(4/4/2/-)"))

    assert ship == {"chassis": "Ark", "model": "", "kind": "other", "armor": 40, "structure": 9}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.mtf", mtf(Mass="heavy"), "a.mtf, line 7: mass must be a number of tons, not 'heavy'."),
        ("a.mtf", mtf(TechBase="Alien"), "line 6: techbase must be Inner Sphere, Clan"),
        ("a.mtf", mtf() + mtf("Ferret"), "chassis is 'Ferret' here, but 'Mastiff' further up"),
        ("a.mtf", mtf()[:80], "it has no mass line"),
        ("a.blk", blk(tonnage="1,500"), "line 36: <tonnage>: '1,500' could be 1500 or 1.500"),
        ("a.blk", blk(cruiseMP=-1), "line 27: <cruiseMP> must be a whole number"),
        ("a.blk", blk(tonnage="1" * 200_000 + "x"), "<tonnage> must be a number of tons"),
        ("a.blk", blk().replace("</Name>", ""), "line 6: <Name> is never closed"),
        ("a.json", master_list(rated(BFArmor="lots")), "unit 1: armor must be a whole number"),
        ("a.json", master_list()[:40], "line 4, column"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"journal": []}', "not from the Master Unit List"),
        ("a.csv", table("1|Ark||BM|2|8|x"), "a.csv, row 2: armor must be a whole number"),
        ("a.csv", table().replace("Structure", "Frame"), "row 1: the header has no column Structure"),
        ("a.csv", table().replace("Chassis", "Frame"), "row 1: the header has no column Chassis"),
        ("a.ssw", '<mech name="Mastiff"/>', "export it as MTF"),
        ("a.xml", '<mech name="Mastiff"/>', "export it as MTF"),
        ("a.mul", "", "a.mul is empty"),
        ("a.mtf", b"x" * 8_000_001, "larger than the limit of 8 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_file_gets_its_place_and_cause(refusal, name, text, message):
    assert message in refusal(name, text)


STORY = "Built twice.\nModel: the second run.\n\nChassis: it was the same.\nMass: not known.\nJump MP: none at all.\n"


@pytest.mark.parametrize("key", ["history", "overview", "Notes"])
@pytest.mark.parametrize("old", [False, True])
def test_a_description_is_only_text(read, key, old):
    plain = mtf(old=old).partition("overview")[0]

    assert read("a.mtf", f"{plain}{key}:{STORY}Mass: 55\nModel: MSF-3\n") == [MASTIFF]


def test_a_description_may_stand_anywhere(read):
    assert read("a.mtf", f"history:{STORY}{mtf()}") == [MASTIFF]
    assert read("a.mtf", mtf().replace("Jump MP:0\n", "") + f"{STORY}jump mp:3\n")[0]["jump"] == 3
    assert read("a.mtf", mtf().replace("model:MSF-2\n", "") + STORY)[0]["model"] == ""
    assert read("a.blk", "<history>\n<Model>\nX\n</Model>\n<tonnage>\n</history>\n" + blk()) == read("b.blk", blk())


def test_an_impossible_row_is_left_out_and_named(save):
    rows = [f"1|{name}||BM|2|8|4|{structure}|2||2||1|" for name, structure in (("A", 3), ("B", -1), ("C", 3))]
    from_table = wartable.read(save("a.csv", table(*rows, "Total||||||12|5")))
    from_json = wartable.read(save("a.json", master_list(rated("A"), rated("B", BFStructure=-1), rated("C\r\nD"))))

    assert [unit["chassis"] for unit in from_table["units"] + from_json["units"]] == ["A", "C", "A", "C D"]
    [row], [unit] = from_table["skipped"], from_json["skipped"]
    assert "a.csv, row 3: structure" in row
    assert "a.json, unit 2: structure" in unit


def test_the_command(run, save):
    no_sheet = "Mastiff MSF-2 has no record sheet: its file has no HD armor line."
    assert run.json("read", save("a.mtf", mtf())) == {"units": [MASTIFF | {"no_sheet": no_sheet}]}
    assert no_sheet in run("read", "a.mtf")
    assert "Mastiff   MSF-2" in run("read", "a.mtf")
    assert "nothing.mul can't be read" in run.error("read", "nothing.mul")
