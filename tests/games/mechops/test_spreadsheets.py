"""Cards in spreadsheets."""

import pytest

import wartable
from tests.web.browsing import upload
from wartable_games.mechops.web.editors import CARDS

CARD_PATH = "/shelf/mechops/mechops-cards"
HEADER = "Card,Weight,Walk,Short,Medium,Long,Armor,Structure,Aspects,Pilot\n"
ATLAS = "<b>Atlas,assault,3,5,5,2,10,8,"


def test_cards_reach_the_shelf_only_after_their_preview(served, browse):
    host = browse(served.host_path, CARD_PATH)
    preview = upload(host, f"{CARD_PATH}/upload", f"{HEADER}{ATLAS},Ada\n{ATLAS},Bo")
    assert "&lt;b&gt;Atlas" in preview.text
    assert not served.data_folder.shelf.read(CARDS.kind)

    host.send_form(str(preview.url))

    assert CARDS.everything(served.data_folder.shelf)["<b>Atlas"].armor == 10
    assert host.get(f"{CARD_PATH}/file.csv?own=1").text.splitlines()[1].startswith("<b>Atlas,assault,3,5,5,2,,10,8")
    assert browse().get(f"{CARD_PATH}/file.csv").status_code == browse().get(preview.url).status_code == 401


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (f"{ATLAS}\n{ATLAS.replace('10', '9')}", "row 3: a different card above is called"),
        (f"{ATLAS}\nWasp,light,6,1,1,0,2,2,Prone", "row 3: No unit can start Prone"),
    ],
)
def test_one_wrong_card_keeps_them_all_off_the_shelf(served, browse, rows, complaint):
    host = browse(served.host_path, CARD_PATH)
    answer = host.send_form(str(upload(host, f"{CARD_PATH}/upload", HEADER + rows).url))

    assert (answer.status_code, complaint in answer.text) == (422, True)
    assert not served.data_folder.shelf.read(CARDS.kind)


def test_a_fight_starts_from_a_roster_with_its_pilots(served, browse):
    sides = {"sides.0.seats": "Red", "sides.1.seats": "Blue", "sides.1.units.0.card": "Light scout"}
    files = {"roster.0": ("lance.csv", f"{HEADER}{ATLAS},Ada")}
    browse(served.host_path, CARD_PATH).send_form("/new/mechops", files=files, **sides)

    assert served.data_folder.game(served.data_folder.ids()[0]).seat_view(None).state.units["<b>Atlas"].pilot == "Ada"


CARD = "Card,Weight,Walk,Short,Medium,Long,Armor,Structure\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CARD, "row 1: there is no card under these headings."),
        (CARD + "\nAtlas,assault,3,5,5,2,10,", "row 3: Structure is empty."),
        (CARD + "Atlas,assault,3,5,5,2,10,0", "row 2: Structure: expected a whole number of at least 1."),
        (CARD + "Atlas,assault,3,5,1*,2,10,8", "row 2: Medium: '1*' isn't a whole number or 0*."),
        (CARD + "Atlas,assault,3.5,5,5,2,10,8", "row 2: Walk: '3.5' isn't a whole number."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_card_is_refused_with_the_row_and_the_cause(read, text, complaint):
    with pytest.raises(wartable.Refused) as caught:
        read(text)
    assert complaint in caught.value.reason
