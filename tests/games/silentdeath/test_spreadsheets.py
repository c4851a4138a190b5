"""Fleets and catalogues in spreadsheets."""

import pytest

import wartable
from tests.formats.sheets import rows_of
from tests.games.silentdeath.helpers import Club, setup
from tests.web.browsing import upload


def test_a_double_tap_buys_a_roster_once(served, browse):
    game_id, referee = served.start("silentdeath")
    home = f"/games/{game_id}/1/"
    red = browse(served.join_path(game_id, "Red"))
    preview = upload(red, f"{home}spreadsheets", "Class,Piloting,Gunnery\nDart,3,3", to=f"{home}upload")

    assert [red.send_form(str(preview.url)).status_code for _ in "12"] == [200, 200]
    assert len(referee.seat_view(None).state.ships) == 1
    assert red.get(f"/games/{game_id}/2/spreadsheets/ledger.csv").status_code == 401


def test_a_starting_fleet_is_bought_with_its_crews_and_booked(csv_file, tmp_path):
    game = Club(setup()).game
    game.enlist("Red", csv_file("Ship;Class;Piloting;Gunnery\n-One;wasp;5;4\n;WASP;1;2"))

    assert [(ship["name"], ship["crew"][0]["piloting"]) for ship in game.view()["ships"].values()] == [
        ("-One", 5),
        ("Wasp 2", 1),
    ]
    header, *lines = rows_of(game, "ledger", tmp_path)
    assert header == ["Session", "Player", "What", "Points", "Left"]
    assert [line[3:] for line in lines if line[1] == "Red"] == [["500", "500"], ["-53", "447"], ["-47", "400"]]
    assert rows_of(game, "standings", tmp_path)[1] == ["Red", "Oak", "100", "2", "400", ""]
    with pytest.raises(wartable.Refused, match="row 3: Starting crew have skills of 1 to 6, not 7"):
        game.enlist("Red", csv_file("Class,Piloting,Gunnery\nWasp,5,4\nWasp,7,1"))


def test_the_organiser_adds_ships_as_they_are(csv_file):
    game = wartable.new("silentdeath", seed=1)
    while game.view()["phase"] == "founding":
        game.submit(game.waiting[0], game.choices(game.waiting[0])[0])
    game.enlist(
        "organiser", csv_file('Player,Class,Piloting,Gunnery,Gunners\' skills,Damage\nBlue,Picket,8,3,"2, 9",5')
    )

    *_, ship = game.view()["ships"].values()
    assert [each and (each["piloting"], each["gunnery"]) for each in ship["crew"]] == [
        (8, 3),
        (0, 2),
        (0, 9),
        None,
        None,
    ]
    assert (ship["owner"], ship["damage"]) == ("Blue", 5)


def test_the_commands(run):
    run("new", "silentdeath", "club.wartable")
    run("template", "silentdeath-fleet", "fleet.xlsx")

    assert "Nothing has changed" in run("enlist", "club.wartable", "fleet.xlsx", "--seat", "Red", "--preview")
    assert run.json("enlist", "club.wartable", "fleet.xlsx", "--seat", "Red")["seq"] == 1
    run("sheet", "club.wartable", "roster", "red.csv", "--seat", "Red")
    assert run.json("read", "red.csv") == run.json("read", "fleet.xlsx")
    run("sheet", "club.wartable", "ledger", "ledger.xlsx")
    assert "It has roster, ledger and standings" in run.error("sheet", "club.wartable", "menu", "menu.csv")


CLASS = "Class,Category,Base points,Damage boxes,Public,EW seats,Ammunition,Count,House,Limited\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CLASS + "Dart,fighter,24,12,maybe,,,,Oak", "row 2: Public: 'maybe' isn't yes or no."),
        (CLASS + "Dart,fighter,24,12,yes,,,,Oak\nGnat,fighter,9,4,,1", "row 3: Gnat is no escort"),
        (CLASS + "Dart,fighter,24,12,yes,,,,Oak\n,,,,,,Decoy,-1", "row 3: Count: expected a whole number of at least"),
        (CLASS + "Dart,fighter,24,12,yes\n,,,,,,,,Oak,Gnat", "row 3: Oak lists 'Gnat', which is no class."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_catalogue_is_refused_with_the_row_and_the_cause(read, text, complaint):
    with pytest.raises(wartable.Refused) as caught:
        read(text)
    assert complaint in caught.value.reason
