"""What a record leaves to be worked out, and the crews and twins that go into a battle."""

from xml.etree import ElementTree

import pytest

from tests.games.nachtfalke.megamek.battle import DESIGNS, FERRET, MASTIFF, MULE, Lobby, battle
from tests.games.nachtfalke.megamek.files import CENTRE, HEAD, RIGHT_LEG, at, hit, lost, mtf, mul, record, zipped
from wartable import megamek

NODE = "Nifleheim"
ODD_ONES = {
    "turtle.mtf": mtf("Turtle", "T", Cockpit="Torso-Mounted Cockpit"),
    "stool.mtf": mtf("Stool", "S", Config="Tripod"),
    "twin.mtf": mtf("Tandem", "D", Cockpit="Dual Cockpit"),
}


@pytest.fixture
def catalogue(save):
    return megamek.Catalogue(save("designs.zip", zipped(DESIGNS | ODD_ONES)))


@pytest.fixture
def draft(save):
    return lambda club, text: megamek.read_report(club.game, NODE, save("after.mul", text))


def lobby_of(club):
    return Lobby(*(megamek.unit_list(club.game, NODE, seat) for seat in ("Red", "Blue")))


@pytest.mark.parametrize(("winner", "owner"), [("Red", "Red"), ("Blue", "Blue"), (None, "Blue")])
def test_a_mech_that_cant_walk_off_is_lost_only_with_the_field(catalogue, draft, winner, owner):
    club = battle(catalogue)
    lobby = lobby_of(club)
    lame = lobby.unit("Ada", at(RIGHT_LEG, hit(1)))

    drafted = draft(club, record([f"{MASTIFF} (Red)"], survivors=[lobby.unit("Uma")], salvage=[lame]))
    club.game.submit("Blue", drafted["order"] | {"winner": winner})
    club.game.submit("Red", {"type": "confirm", "node": NODE})

    unit = club.unit("A1")
    assert drafted["questions"] == {}
    assert (unit["owner"], unit["damage"], bool(unit["pilot"])) == (owner, "damaged", owner == "Red")


@pytest.mark.parametrize("kills", [[], [f"{MASTIFF} (Red)"]])
def test_a_record_without_survivors_was_saved_by_the_side_that_was_wiped_out(catalogue, draft, kills):
    club = battle(catalogue, red=(MASTIFF, MULE))
    lobby = lobby_of(club)
    salvage = [lobby.unit("Ada"), lobby.unit("Bo"), lobby.unit("Uma", lost(CENTRE), hits="Dead")]

    drafted = draft(club, record(kills, salvage=salvage))

    assert drafted["questions"] == {}
    assert [unit for unit, told in drafted["order"]["units"].items() if told.get("left")] == ["B1"]


@pytest.mark.parametrize(
    "listing", [mul, lambda *units: record(salvage=units), lambda *units: record(devastated=units)]
)
def test_a_file_of_nothing_but_wrecks(catalogue, draft, listing):
    club = battle(catalogue)
    lobby = lobby_of(club)

    drafted = draft(club, listing(*(lobby.unit(name, lost(CENTRE), hits="Dead") for name in ("Ada", "Uma"))))

    assert drafted["questions"] == {}
    assert [(told["damage"], told["pilot"]) for told in drafted["order"]["units"].values()] == [
        ("destroyed", "killed")
    ] * 2


@pytest.mark.parametrize(("design", "section"), [("Turtle T", "salvage"), (FERRET, "retreated")])
def test_a_mech_with_a_torso_cockpit_fights_on_without_its_head(catalogue, draft, design, section):
    club = battle(catalogue, blue=(design,))
    lobby = lobby_of(club)

    drafted = draft(club, record(survivors=[lobby.unit("Ada")], **{section: [lobby.unit("Uma", lost(HEAD))]}))

    told = drafted["order"]["units"]["B1"]
    assert (told["damage"], told.get("headless"), told.get("left"), drafted["questions"]) == (
        "crippled",
        None,
        None,
        {},
    )


def test_crews_go_out_as_megamek_writes_them(catalogue):
    club = battle(catalogue, red=("Stool S", "Tandem D", MULE))

    tripod, dual, tank = ElementTree.fromstring(megamek.unit_list(club.game, NODE, "Red"))

    assert [each.find("crew").get("crewType") for each in (tripod, dual)] == ["tripod", "dual"]
    seats = [(each.get("slot"), each.get("name"), each.get("gunnery")) for each in tripod.iter("crewMember")]
    assert seats == [("0", "Ada", "4"), ("1", "Ada's gunner", "4")]
    assert tank.find("pilot").get("size") == "3"  # 40 tons


def test_twins_are_numbered_and_a_report_names_the_captor(catalogue):
    club = battle(catalogue, red=(MASTIFF, MASTIFF))

    club.game.submit("Red", {"type": "report", "node": NODE, "winner": "Blue", "units": {"A2": {"pilot": "captured"}}})
    filed = club.game.view()["battles"][NODE]["filing"]["units"]["A2"]
    club.game.submit("Blue", {"type": "confirm", "node": NODE})

    assert filed["captor"] == "Blue"
    assert f"Red's {MASTIFF} #2: pilot captured by Blue." in str(club.game.log()).replace("\\'", "'")
