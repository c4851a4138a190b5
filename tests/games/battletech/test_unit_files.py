"""MegaMek's .mtf and .blk files become record sheets."""

import json
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest

import wartable
from tests.games.battletech.unit_files import blk, mtf
from wartable.engine.refusals import Malformed
from wartable_games.battletech.files import read_design, read_unit_file
from wartable_games.battletech.files.catalogue import Listing, listing_fields
from wartable_games.battletech.files.spellings import item_named
from wartable_games.battletech.rules.units.by_hand import by_hand
from wartable_games.battletech.rules.units.designs import Mount
from wartable_games.battletech.rules.units.equipment import Weapon, items

SHARED = Path(__file__).parents[4] / "shared" / "battletech"


def design(text):
    return read_design(text.encode(), "a.blk" if text.startswith("<") else "a.mtf")


def test_read_gives_the_sheet(tmp_path):
    text = mtf({"heat sinks": "11 Double"}, right_arm=["SRM 6", "SRM 6"], center_torso=["Medium Laser (R)", "Gizmo"])
    (tmp_path / "a.mtf").write_text(text)

    [unit] = wartable.read(tmp_path / "a.mtf")["units"]

    assert unit["sheet"] == {
        "armor": {"HD": 9, "CT": 20, "RT": 14, "LT": 13, "RA": 12, "LA": 11, "RL": 16, "LL": 15}
        | {"CTR": 5, "RTR": 4, "LTR": 3},
        "structure": {"HD": 3, "CT": 16, "RT": 12, "LT": 12, "RA": 8, "LA": 8, "RL": 12, "LL": 12},
        "cooling": 22,
        "weapons": [
            {"name": "Medium Laser", "location": "CT", "heat": 3, "damage": 5, "minimum": 0, "ranges": [3, 6, 9]},
            {"name": "SRM 6", "location": "RA", "heat": 4, "damage": 12, "minimum": 0, "ranges": [3, 6, 9]},
        ],
        "by_hand": ["Gizmo"],
    }


def test_slots_hold_their_mounts_and_case_and_endo_steel_cant_be_hit():
    lines = ["Large Laser"] * 4 + ["IS Ammo LRM-10", "ISCASE", "IS Endo Steel", "Medium Laser (R) (omnipod)"]
    made = design(mtf(left_torso=lines))

    assert made.slots["LT"] == (0, 0, 1, 1, 2, None, None, 4, None, None, None, None)
    assert made.slots["RL"] == ("hip", "upper_leg", "lower_leg", "foot", None, None)
    assert made.mounts[2:] == (
        Mount("lrm_10_ammo", "LT", shots=12),
        Mount("case", "LT"),
        Mount("medium_laser", "LT", rear=True),
    )
    assert (made.built_with, made.year, made.role) == (("endo_steel",), 3050, "Brawler")


def test_a_split_weapon_is_one_and_has_the_narrower_arc():
    made = design(mtf(left_arm=["ISAC20 (Split)"] * 8, left_torso=["ISAC20 (Split)"] * 2, right_torso=["ISAC20"] * 10))

    assert made.mounts == (Mount("ac_20", "RT"), Mount("ac_20", "LT"))
    assert made.slots["LA"][4:] == (1,) * 8


def test_each_artemis_serves_its_own_launcher():
    made = design(mtf(left_torso=["LRM 5", "Medium Laser", "SRM 4", "ISArtemisIV", "ISArtemisIV"]))

    assert [mount.serves for mount in made.mounts[3:]] == [2, 0]


def test_a_quad_has_legs_for_arms():
    legs = {"LA armor": None, "RA armor": None, "FLL armor": 21, "FRL armor": 22}
    text = (
        mtf({"Config": "Quad"} | legs).replace("Left Arm:", "Front Left Leg:").replace("Right Arm:", "Front Right Leg:")
    )
    made = design(text)

    assert (made.motion, made.armor["LA"], made.armor["RA"], made.structure["RA"]) == ("quad", 21, 22, 12)
    assert len(made.slots["RA"]) == 6


def test_a_superheavy_has_slots_of_twice_the_size():
    made = design(mtf({"mass": 150}, left_torso=["ISGaussRifle"] * 8 + ["IS Gauss Ammo|IS Gauss Ammo"]))

    assert Counter(mount.item for mount in made.mounts) == {"gauss_rifle": 2, "gauss_ammo": 2}
    assert (made.structure["HD"], made.structure["CT"]) == (4, 45)


@pytest.mark.parametrize(
    ("entries", "built_with", "left"),
    [
        ({"engine": "200 XL Engine(IS)"}, ["xl_engine"], []),
        ({"engine": "200 I.C.E. Engine"}, ["ice_engine"], []),
        ({"gyro": "Heavy Duty Gyro", "cockpit": "Small Cockpit"}, ["heavy_duty_gyro", "small_cockpit"], []),
        ({"armor": "Ferro-Fibrous(Clan)"}, ["clan_ferro_fibrous"], []),
        ({"armor": "Hardened(Inner Sphere)"}, ["hardened_armor"], ["Hardened Armor"]),
        ({"structure": "IS Reinforced"}, ["Reinforced Structure"], ["Reinforced Structure"]),
        ({"armor": "Patchwork", "CT armor": "Standard(IS):20"}, ["Patchwork Armor"], ["Patchwork Armor"]),
    ],
)
def test_what_a_mech_is_built_with(entries, built_with, left):
    made = design(mtf(entries))

    assert (list(made.built_with), by_hand(made)) == (built_with, left)


@pytest.mark.parametrize(
    ("spelling", "item"),
    [
        ("ISERLargeLaser", "er_large_laser"),
        ("CLERLargeLaser", "clan_er_large_laser"),
        ("CLAntiMissileSystem", "clan_ams"),
        ("Autocannon/10", "ac_10"),
        ("CLProtoMechAC2", "clan_protomech_ac_2"),
        ("IS Precision Ammo AC/10", "ac_10_ammo_precision"),
        ("Clan Ammo LRM-15 (Clan) Artemis-capable", "lrm_15_ammo_artemis"),
        ("ISSRM4 Narc-capable Ammo", "srm_4_ammo_narc"),
        ("IS Ammo MG - Half", "machine_gun_half_ammo"),
        ("CLLRM10 (I-OS)", "clan_lrm_10_os"),
        ("ISImprovedNarc", "inarc"),
        ("CLBAMG", "ba_machine_gun"),
    ],
)
def test_spellings(spelling, item):
    assert item_named(spelling, "is").id == item


def test_a_name_without_a_prefix_is_of_the_units_tech_base_unless_that_is_mixed():
    bases = ("Clan", "Mixed (Clan Chassis)")

    assert [design(mtf({"techbase": base}, left_arm=["LRM 5"])).mounts[0].item for base in bases] == [
        "clan_lrm_5",
        "lrm_5",
    ]


def test_every_weapon_that_takes_ammunition_has_some():
    feeds = {getattr(item, "feed", "") for item in items().values()}

    assert {item.ammunition for item in items().values() if isinstance(item, Weapon)} <= feeds


def test_a_vehicle():
    made = design(blk(engine_type=1, armor_type=1, Turret_Equipment=["PPC:OMNI"], Body_Equipment=["Cargo:SIZE:2.0"]))

    assert made.armor == {"FR": 30, "RS": 21, "LS": 20, "RR": 10, "TU": 25}
    assert set(made.structure.values()) == {5}
    assert made.mounts == (Mount("ppc", "TU"), Mount("cargo", "BD"))
    assert (set(made.built_with), by_hand(made)) == ({"ice_engine", "ferro_fibrous"}, [])


def test_only_the_first_trooper_has_the_squads_support_weapon():
    made = design(blk("BattleArmor", Trooper_Count=4, Squad_Equipment=["ISBAFlamer:SSWM:RA"]))

    assert made.mounts == (Mount("ba_flamer", "T1"),)


def test_a_vtols_fifth_location_is_its_rotor():
    assert design(blk("VTOL", motion_type="VTOL", armor=[9, 8, 8, 4, 2])).armor["RO"] == 2


def test_a_superheavy_vehicles_rear_sides_are_left_to_the_players():
    made = design(blk(tonnage=150, armor=[60, 51, 50, 41, 40, 30, 55]))

    assert made.armor == {"FR": 60, "RS": 51, "LS": 50, "RR": 30, "TU": 55}
    assert by_hand(made) == ["Rear sides, with 41 and 40 armor"]


def test_a_protomech():
    carried = {"Torso_Equipment": ["CLLRM3"], "Body_Equipment": ["Clan Ammo Protomech LRM-3 (8)"]}
    made = design(blk("ProtoMek", type="Clan Level 2", tonnage=6, armor=[3, 9, 2, 2, 5, 1], **carried))

    assert made.structure == {"HD": 2, "T": 6, "RA": 2, "LA": 2, "L": 4, "MG": 1}
    assert made.mounts == (Mount("clan_lrm_3", "T"), Mount("lrm_3_ammo", "BD", shots=8))


def test_battle_armor():
    carried = ["CLBAMG:RA", "CLBASRM2:Body", "BA-SRM2 Ammo:Body:Shots2#", "SwarmMek", "BABattleClaw:LA"]
    suit = {"Trooper_Count": 4, "weightclass": 2, "armor": 10, "armor_type": 33, "jumpingMP": 3}
    made = design(blk("BattleArmor", motion_type="Jump", cruiseMP=1, Squad_Equipment=carried, **suit))

    assert (made.armor, made.tons, made.jump) == (dict.fromkeys(("T1", "T2", "T3", "T4"), 10), 1, 3)
    assert [(mount.item, mount.shots) for mount in made.mounts] == [
        ("ba_machine_gun", 0),
        ("clan_srm_2", 0),
        ("srm_2_ammo", 2),
        ("ba_battle_claw", 0),
    ]
    assert made.built_with == ("ba_improved_stealth_armor",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (mtf({"RTC armor": None}), "has no RTC armor line"),
        (mtf({"CT armor": "lots"}), "line 18: ct armor must be a whole number"),
        (mtf({"ct armor": 21}), "ct armor is .*21.* here, but .*20.* further up"),
        (mtf({"heat sinks": None}), "has no heat sinks line"),
        (mtf({"mass": 52}), "no 'Mech weighs 52 tons"),
        (mtf({"walk mp": 99}), "its walk: .* at most 50"),
        (mtf().partition("Upper Leg")[0], "no whole list of slots for the right leg"),
        (blk(armor=None), "has no <armor> block"),
        (blk(motion_type="Rail"), "<motion_type> is .*Rail"),
        (blk(armor=[9, 9, 9, 9], Turret_Equipment="PPC"), "PPC is in .*TU.*, a location that it lacks"),
        (blk(Front_Equipment="PPC").replace("</Front Equipment>", ""), "<front equipment> is never closed"),
        (blk("BattleArmor"), "has no <Trooper Count>"),
        (blk("Aero"), "plays only 'Mechs"),
    ],
)
def test_a_file_that_makes_no_sheet_is_read_and_says_why(text, cause):
    file = read_unit_file(text.encode(), "a.blk" if text.startswith("<") else "a.mtf")

    assert (file.walk, file.design) in ((4, None), (99, None))
    with pytest.raises(Malformed, match=f"has no record sheet: .*{cause}"):
        design(text)


@pytest.mark.skipif(not SHARED.exists(), reason="there is no ../shared/battletech")
def test_megameks_own_designs():
    with ZipFile(SHARED / "designs.zip") as archive:
        for line in (SHARED / "sheets.jsonl").read_text().splitlines():
            wanted = json.loads(line)
            name, level, weapons = (wanted.pop(key) for key in ("file", "level", "weapons"))
            sheet = Listing(**listing_fields(read_unit_file(archive.read(name), name))).sheet_facts()["sheet"]
            assert wanted.items() <= sheet.items(), name
            for weapon in sorted(weapons, key=len, reverse=True):
                sheet["weapons"].remove(next(each for each in sheet["weapons"] if weapon.items() <= each.items()))
            assert (sheet["weapons"], sheet["by_hand"]) == ([], []), (name, level)
