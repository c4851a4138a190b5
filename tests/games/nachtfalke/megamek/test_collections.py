"""Zips and folders, and the catalogue that is made from them."""

import zipfile

import pytest

import wartable
from tests.games.nachtfalke.megamek.files import blk, master_list, mtf, rated, table, zipped
from wartable.megamek import Catalogue
from wartable_games.nachtfalke.files.megamek import archives

FILES = {"meks/a.MTF": mtf(), "tanks/b.blk": blk(), "notes.txt": "Hello", "__MACOSX/meks/._a.mtf": b"\0\5"}


def test_a_zip_a_folder_and_a_zip_of_a_zip_hold_the_same(save, tmp_path):
    for name, content in FILES.items():
        save(f"folder/{name}", content)

    found = wartable.read(tmp_path / "folder")

    assert [unit["chassis"] for unit in found["units"]] == ["Mastiff", "Mule Carrier"]
    assert found == wartable.read(save("a.zip", zipped(FILES)))
    assert found == wartable.read(save("b.zip", zipped({"a.zip": zipped(FILES)})))


def test_a_bad_file_is_named_and_left_out(save):
    found = wartable.read(save("a.zip", zipped({"bad.mtf": mtf(Walk_MP="far"), "good.blk": blk()})))

    assert len(found["units"]) == 1
    assert found["skipped"] == ["bad.mtf, line 8: walk mp must be a whole number from 0 to 1,000,000, not 'far'."]


def understated():
    """A zip whose index says that 10 MB are 100 bytes."""
    packed = zipped({"a.mtf": b"\n" * 10_000_000})
    return packed.replace((10_000_000).to_bytes(4, "little"), (100).to_bytes(4, "little"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zipped({f"{n}.mtf": b"\n" * 2_000_000 for n in range(3)}), "as a zip bomb does"),
        (understated, "a.mtf is damaged in the zip"),
        (lambda: zipped({"b.zip": zipped({"c.zip": zipped(FILES)})}), "a zip in a zip in a zip"),
        (lambda: zipped(FILES, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (lambda: zipped(FILES)[:200], "not a zip, or is cut short"),
        (lambda: zipped({"notes.txt": "Hello"}), "has no unit that can be read"),
    ],
)
def test_a_zip_that_is_refused(refusal, content, message):
    assert message in refusal("a.zip", content())


@pytest.mark.parametrize(("limit", "message"), [("MAX_FILES", "limit of 3 files"), ("MAX_UNPACKED_BYTES", "unpacked")])
def test_past_a_limit_nothing_is_read(refusal, monkeypatch, limit, message):
    monkeypatch.setattr(archives, limit, 3)

    assert message in refusal("a.zip", zipped(FILES))


def names(catalogue, text=""):
    return [each["name"] for each in catalogue.search(text)]


def test_search_ignores_case_accents_and_punctuation(save):
    files = {"a.mtf": mtf("Gürtel"), "b.mtf": mtf("Alter Gürtel", "AG-1"), "c.blk": blk()}
    catalogue = Catalogue(save("a.zip", zipped(files)))

    assert names(catalogue, "GURT") == ["Gürtel MSF-2", "Alter Gürtel AG-1"]
    assert names(catalogue, "ag1 gür") == ["Alter Gürtel AG-1"]


def test_a_unit_file_and_its_values_are_one_design_with_a_card(save):
    catalogue = Catalogue(save("a.mtf", mtf()), save("a.csv", table()))

    assert names(catalogue) == ["Mastiff MSF-2"]
    assert catalogue.card("Mastiff MSF-2") == {
        "name": "Mastiff MSF-2",
        "weight": "medium",
        "walk": 4,
        "jump": True,
        "speed": None,
        "short": 4,
        "medium": 2,
        "long": "0*",
        "extreme": None,
        "armor": 7,
        "structure": 3,
        "melee_weapon": True,
        "aspects": [],
        "ammunition": ["ballistic", "missile"],
    }


def test_values_find_their_design_by_its_number_or_without_the_word_standard(save):
    files = {"a.blk": blk(), "b.mtf": mtf(model="(Standard)")}
    values = master_list(rated("Mule", "LRM", Id=77, BFArmor=2), rated(model=None))

    found = Catalogue(save("a.zip", zipped(files)), save("a.json", values)).search()

    assert [(each["name"], each["armor"]) for each in found] == [("Mastiff (Standard)", 7), ("Mule Carrier (LRM)", 2)]


def test_a_name_with_two_sets_of_values_keeps_both(save):
    catalogue = Catalogue(save("a.json", master_list(rated(), rated(), rated(BFArmor=5))))

    assert [catalogue.card(name)["armor"] for name in names(catalogue)] == [7, 5]


def test_a_later_table_changes_the_values_and_keeps_the_tonnage(save):
    [design] = Catalogue(save("a.json", master_list(rated(BFArmor=1))), save("a.csv", table())).search()

    assert (design["tons"], design["armor"]) == (50, 7)
