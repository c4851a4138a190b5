"""Designs in a setup, and in the club's catalogue."""

import msgspec
import pytest

import wartable
from tests.games.battletech.helpers import mech, tank
from tests.games.battletech.unit_files import blk, mtf
from wartable.engine.parsing import plain
from wartable.engine.refusals import Refused
from wartable_games.battletech.files import read_unit_file
from wartable_games.battletech.files.catalogue import Listing, listing_fields
from wartable_games.battletech.rules.units.by_hand import applied
from wartable_games.battletech.rules.units.equipment import items
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.battletech.rules.units.validation import why_unplayable
from wartable_games.battletech.web.catalogue import catalogue_path, designs_on

MECH, TANK = plain(mech()), plain(tank())


def duel(first, second=MECH):
    sides = zip(("Red", "Blue"), (first, second), strict=True)
    return {"sides": [{"seats": [seat], "units": [{"design": design}]} for seat, design in sides]}


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (MECH | {"motion": "hover"}, "biped or quad"),
        (MECH | {"tons": 0}, "above 0"),
        (MECH | {"structure": MECH["structure"] | {"CT": 0}}, "at least 1"),
        (MECH | {"structure": {"CT": 16}}, "no structure for HD"),
        (MECH | {"armor": MECH["structure"]}, "no armor figure for CTR"),
        (MECH | {"slots": {}}, "critical slots in each"),
        (MECH | {"slots": MECH["slots"] | {"HD": ["cockpit"]}}, "HD must have 6 or 12"),
        (MECH | {"mounts": []}, "holds a mount that it lacks"),
        (TANK | {"armor": TANK["armor"] | {"HD": 9}}, "can't have a location"),
        (TANK | {"mounts": [{"item": "ppc", "location": "RA"}]}, "a location that it lacks"),
        (TANK | {"mounts": [{"item": "artemis_iv", "location": "FR", "serves": 7}]}, "no weapon"),
        (TANK | {"built_with": ["ppc"]}, "PPC needs a mount"),
    ],
)
def test_a_design_that_cant_be_played_is_refused(design, cause):
    with pytest.raises(Refused, match=cause):
        wartable.new("battletech", duel(design))


def test_the_shipped_designs_can_be_played():
    assert not any(map(why_unplayable, shipped_designs().values()))


def test_rules_apply_only_traits_that_equipment_has():
    assert applied() <= {trait for item in items().values() for trait in item.traits}


def test_a_setup_file_names_unit_files_beside_it(tmp_path):
    (tmp_path / "lurcher.mtf").write_text(mtf())
    (tmp_path / "dray.BLK").write_text(blk())
    side = '[[sides]]\nseats = ["{}"]\nunits = [{{ design = "{}" }}]\n'
    (tmp_path / "duel.toml").write_text(side.format("Red", "lurcher.mtf") + side.format("Blue", "dray.BLK"))

    assert list(wartable.new("battletech", tmp_path / "duel.toml").view()["units"]) == ["Lurcher LU-1", "Dray"]


def test_the_catalogue_gives_designs_by_name_and_says_why_one_has_no_sheet(served):
    whole = Listing(**listing_fields(read_unit_file(mtf().encode(), "a.mtf")))
    thin = {"chassis": "Old Hand", "kind": "mech", "tons": 50, "build": {"motion": "Biped"}}
    catalogue_path(served).parent.mkdir(exist_ok=True)
    catalogue_path(served).write_bytes(msgspec.json.encode([thin, whole]))

    designs = designs_on(served.data_folder.shelf)

    assert list(designs) == ["Lurcher LU-1"]
    assert designs["Lurcher LU-1"].armor["CT"] == 20
    with pytest.raises(Refused, match=r"Old Hand has no record sheet: add its \.mtf or \.blk file"):
        designs.check("Old Hand")
