"""MekBay's exports, as designs and as forces."""

import csv
import io

import pytest

import wartable
from tests.games.nachtfalke.helpers import campaign
from tests.games.nachtfalke.megamek.files import MEKBAY_CLASSIC, MEKBAY_STRIKE
from wartable import megamek
from wartable.engine.sheets import Sheet
from wartable.formats.spreadsheets import write_sheet


def as_workbook(text):
    header, *rows = csv.reader(io.StringIO(text))
    return write_sheet(Sheet("Force", tuple(header), rows), "a.xlsx")


def test_a_classic_force(read):
    mech, squad = read("a.csv", MEKBAY_CLASSIC)

    design = {"chassis": "Mastiff", "model": "MSF-2", "kind": "mech", "tons": 50, "tech": "is", "walk": 4, "jump": 3}
    assert mech == design | {"pilot": "Ada", "gunnery": 3, "piloting": 4, "pilot_hits": 2, "damage": "damaged"}
    assert (squad["kind"], squad["tech"], squad["damage"], "tons" in squad) == ("battle_armor", "clan", "none", False)
    assert read("a.xlsx", as_workbook(MEKBAY_CLASSIC)) == [mech, squad]


def test_an_alpha_strike_force(read):
    [mech] = read("a.csv", MEKBAY_STRIKE)

    assert [mech[key] for key in ("walk", "jump", "short", "long", "armor", "structure", "skill")] == [
        4,
        3,
        4,
        0,
        7,
        3,
        2,
    ]
    assert read("a.xlsx", as_workbook(MEKBAY_STRIKE)) == [mech]


def test_a_search_has_no_pilots(read):
    text = "chassis,model,tonnage,techBase,type,subtype,walk\nGnat,,20,Clan,VTOL,Combat Vehicle,9\n"

    assert read("a.csv", text) == [
        {"chassis": "Gnat", "model": "", "kind": "vtol", "tons": 20, "tech": "clan", "walk": 9}
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_the_catalogue_joins_the_two_kinds(save, step):
    catalogue = megamek.Catalogue(*[save("a.csv", MEKBAY_CLASSIC), save("b.csv", MEKBAY_STRIKE)][::step])

    [design] = catalogue.search("mastiff")
    assert (design["tons"], design["armor"]) == (50, 7)


def test_a_force_is_bought_without_a_catalogue(save):
    club = campaign()

    club.game.submit("Red", megamek.Catalogue().buy_force(save("a.xlsx", as_workbook(MEKBAY_CLASSIC))))

    assert (club.unit("A1")["tons"], club.pilot("A1")["name"], club.pilot("A1")["rating"]) == (50, "Ada", "veteran")
    assert club.unit("A2")["kind"] == "battle_armor"


def test_a_force_isnt_bought_in_part(save):
    with pytest.raises(wartable.Refused, match="row 2: gunnery"):
        megamek.Catalogue().buy_force(save("a.csv", MEKBAY_CLASSIC.replace("Ada,3", "Ada,-3")))


def test_an_export_stands_in_for_a_roster_or_for_cards(save):
    mech, _ = wartable.read(save("a.csv", MEKBAY_CLASSIC), "nachtfalke-roster")["units"]
    [card] = wartable.read(save("b.csv", MEKBAY_STRIKE), "mechops-cards")["cards"]

    assert (mech["name"], mech["tons"], mech["rating"]) == ("Mastiff MSF-2", 50, "veteran")
    assert [card[key] for key in ("weight", "walk", "long", "pilot", "gunnery")] == ["medium", 4, "0*", "Ada", 6]
