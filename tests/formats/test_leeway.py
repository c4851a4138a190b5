"""Totals, line breaks, an author's own words, a second sheet, and several faults at once."""

import pytest

import wartable
from tests.formats.test_xlsx import workbook
from tests.installed import needs
from wartable import Refused
from wartable.formats.spreadsheets import all_layouts, read_spreadsheet

CLASSES = [["Class", "Category", "Base points", "Damage boxes"], ["Midge", "fighter", 15, 8]]
HOUSES = [["House", "Unlimited", "Limited", "Hires from"], ["North", "Midge"], ["South", "midge", None, "North"]]


def read(data):
    return read_spreadsheet(data if isinstance(data, bytes) else data.encode(), "a.csv", [*all_layouts().values()])


@needs("nachtfalke")
@pytest.mark.parametrize(
    "total", [",Total,,70", "Total:,,,70", ",,TOTALS,70", "Grand total,2 units,,70", ",Total,4,70"]
)
def test_a_row_of_totals_is_left_out_and_a_unit_called_total_stays(total):
    reading = read(f"Notes,Unit,Kind,Tons\n,Ada,Mech,50\n,Bo,VTOL,\n,Total,Mech,20\n,Cy,VTOL,\n{total}\n")

    assert [(each.name, each.tons) for each in reading.records] == [
        ("Ada", 50),
        ("Bo", None),
        ("Total", 20),
        ("Cy", None),
    ]
    assert "Rows left out as totals: 6." in reading.remarks


@needs("nachtfalke")
def test_a_closing_unit_called_total_stays_and_its_totals_go():
    assert [each.name for each in read("Unit,Kind,Tons\nAda,Mech,50\nTotal,Mech,20\n").records] == ["Ada", "Total"]
    assert len(read("Unit,Kind,Tons\nAda,Mech,50\nTotal,Mech,20\nTotal,,70\n").records) == 2


@needs("nachtfalke")
def test_a_tab_or_a_line_break_in_a_name_is_a_space():
    (unit,) = read('Unit,Kind,Tons,Pilot\n"Old \r\nFaithful",Mech,50,Ann\tLee\n').records

    assert (unit.name, unit.pilot) == ("Old Faithful", "Ann Lee")


@needs("nachtfalke")
def test_every_faulty_cell_is_listed():
    with pytest.raises(Refused) as refusal:
        read("Unit,Kind,Tons,Wounds\nAda,Mek,x,\nBo,Mech,50,\nCy,Mech,-5,-1\nDi,,20,\n")

    places = [line.removeprefix("a.csv, row ").split()[:2] for line in refusal.value.reason.splitlines()]
    assert places == [["2:", "Kind:"], ["2:", "Tons:"], ["4:", "Tons:"], ["4:", "Wounds:"], ["5:", "Kind"]]


@needs("nachtfalke")
def test_every_unknown_player_is_listed(tmp_path):
    (file := tmp_path / "a.csv").write_text("Player,Kind\nPink,VTOL\nRed,VTOL\nGrey,VTOL\n")
    with pytest.raises(Refused, match=r"row 2: Player: 'Pink'.*\n.*row 4: Player: 'Grey'"):
        wartable.new("nachtfalke").enlist("organiser", file)


@needs("nachtfalke")
def test_a_vtol_is_bought_or_added_without_tons(tmp_path):
    (file := tmp_path / "a.csv").write_text("Player,Kind\nRed,VTOL\n")
    game = wartable.new("nachtfalke", seed=1)
    for _ in game.seats:  # each chooses a base
        game.submit(game.waiting[0], game.choices(game.waiting[0])[0])
    for seat in "Red", "organiser":
        (order,) = game.enlist(seat, file)
        assert (order["kind"], order.get("tons")) == ("vtol", None)


@needs("silentdeath")
def test_every_fault_of_a_catalogue_is_listed_on_its_own_sheet():
    with pytest.raises(Refused, match=r"Houses, row 4: East lists 'Moth'.*\n.*Houses, row 5: West lists 'Gnat'"):
        read(workbook(Ships=CLASSES, Houses=[*HOUSES, ["East", "Moth"], ["West", "Gnat"]]))


@needs("silentdeath")
@pytest.mark.parametrize("sheets", [{"Ships": CLASSES, "Houses": HOUSES}, {"Houses": HOUSES, "Ships": CLASSES}])
def test_houses_may_have_a_sheet_of_their_own(sheets):
    (catalogue,) = read(workbook(**sheets)).records

    assert [(each.name, each.unlimited) for each in catalogue.houses] == [("North", ("Midge",)), ("South", ("Midge",))]


@needs("silentdeath")
@pytest.mark.parametrize(
    ("words", "item"),
    [
        ("Decoys", "decoy"),
        ("Missiles", "missile"),
        ("Torpedoes", "torpedo"),
        ("Minigun ammo", "minigun"),
        ("Railrepeator", "railrepeater"),
        ("Entropic Acceler", "entropic_accelerator"),
        ("Plas Shell Cannon", "plasma_shell"),
        ("Twin Plas Shell", "twin_plasma_shell"),
        ("Triple Plas Shell", "triple_plasma_shell"),
        ("Quad Plas Shell", "quad_plasma_shell"),
        ("Plas Defense Syst", "pds"),
    ],
)
def test_a_catalogue_takes_the_authors_words(words, item):
    header = "Class,Category,Base points,Damage boxes,Ammunition,Count,Size,House,Unlimited"
    (catalogue,) = read(f"{header}\nMidge,fighter,15,8,{words},5,2,North,Midge\n").records

    assert catalogue.classes[0].ammunition[0].item == item


@needs("silentdeath")
def test_a_wrong_cell_hides_no_other_fault_of_a_catalogue_and_invents_none():
    with pytest.raises(Refused) as caught:
        read(
            "Class,Category,Base points,Damage boxes,Ammunition,Count,House,Unlimited\n"
            "Midge,fighter,x,8\nDart,fighter,20,8,Torpedo,2\n,,,,,,North,midge\n,,,,,,South,Nope\n"
        )

    points, unknown, size = caught.value.reason.splitlines()
    assert "row 2: Base points" in points
    assert "row 5: South lists 'Nope'" in unknown
    assert "row 3: Dart" in size
