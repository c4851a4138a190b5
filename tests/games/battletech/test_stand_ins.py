"""The shipped designs, and the construction rules that they keep to."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from wartable_games.battletech.files.blk import read_blk
from wartable_games.battletech.files.mtf import read_mtf
from wartable_games.battletech.rules.units import validation
from wartable_games.battletech.rules.units.by_hand import by_hand
from wartable_games.battletech.rules.units.construction import Frame, Plan, build
from wartable_games.battletech.rules.units.legality import faults, weight
from wartable_games.battletech.rules.units.stand_ins import shipped_designs

REAL = Path(__file__).parents[4] / "shared" / "battletech" / "designs.zip"


def mech(built_with="", mounts=None, **changes):
    """Structure 5, engine 8.5, gyro 2, cockpit 3, armor 10 and a laser: 29.5 t of its 50."""
    frame = replace(Frame(tech="is", tons=50, walk=4, armor=160, heat_sinks=10), **changes)
    plan = Plan(year=3025, role="", frame=frame, built_with=built_with, mounts=mounts or {"HD": "medium_laser"})
    return build("Test", plan)


def test_every_shipped_design_is_legal_and_wastes_less_than_a_ton():
    for name, design in shipped_designs().items():
        assert faults(design) == [], name
        assert design.tons - weight(design) < 1, name
        assert design.year and design.role and design.weapons, name


def test_every_shipped_design_is_a_whole_sheet_with_nothing_left_to_the_players():
    for name, design in shipped_designs().items():
        assert (by_hand(design), list(validation.faults(design))) == ([], []), name


def test_a_mech_is_laid_out_as_on_a_record_sheet():
    design = mech()

    assert weight(design) == 29.5
    assert design.structure == {"HD": 3, "CT": 16, "RT": 12, "LT": 12, "RA": 8, "LA": 8, "RL": 12, "LL": 12}
    assert (sum(design.armor.values()), design.armor["HD"], design.armor["RT"]) == (160, 9, design.armor["LT"])
    assert design.slots["HD"] == ("life_support", "sensors", "cockpit", 0, "sensors", "life_support")
    assert design.slots["CT"][:10] == ("engine",) * 3 + ("gyro",) * 4 + ("engine",) * 3
    assert [mount.item for mount in design.mounts].count("heat_sink") == 2  # a 200 engine holds 8


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"walk": 7}, "It weighs 52.5 t"),
        ({"walk": 9}, "No engine is rated 450"),
        ({"jump": 5}, "too many jump jets"),
        ({"armor": 180}, "CT takes 32 armor at most"),
        ({"heat_sinks": 9}, "10 heat sinks"),
        ({"mounts": {"CT": "ppc"}}, "CT has only 12 slots"),
        ({"mounts": {"RA": "ac_5"}}, "has no ammunition"),
        ({"mounts": {"RA": "clan_er_ppc"}}, "other tech base"),
        ({"built_with": "endo_steel ferro_fibrous double_heat_sink", "heat_sinks": 15}, "more slots than are free"),
    ],
)
def test_a_fault_is_named(changes, fault):
    assert fault in " ".join(faults(mech(**changes)))


@pytest.mark.skipif(not REAL.exists(), reason="there is no ../shared/battletech")
@pytest.mark.parametrize(
    "file",
    [
        *("Archer ARC-2R.mtf", "Goliath GOL-1H.mtf", "Albatross ALB-3U.mtf", "Arctic Wolf A.mtf", "Fire Scorpion.mtf"),
        *("Bulldog Medium Tank (LRM).blk", "Condor Heavy Hover Tank (Liao).blk", "Ku Wheeled Assault Tank.blk"),
        "Balac Strike VTOL.blk",
    ],
)
def test_a_published_design_is_legal_and_weighs_just_what_it_should(file):
    with ZipFile(REAL) as archive:
        data = archive.read(next(name for name in archive.namelist() if Path(name).name == file))
    design = (read_mtf if file.endswith(".mtf") else read_blk)(data, file).design

    assert (faults(design), weight(design)) == ([], design.tons)
