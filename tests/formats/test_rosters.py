"""Rosters into a campaign, and its rosters, ledger and standings out."""

import csv

import pytest

import wartable
from tests.games.nachtfalke.helpers import campaign, muster
from tests.games.silentdeath.helpers import Club, setup

LANCE = """\
Player,Unit,Kind,Tons,Pilot,Rating,Abilities
,=Wasp,'Mech,20,Ada,green,"Dodge, weapon specialist (PPC)"
red,Squad,Battle Armor,,,,
Blue,Theirs,mech,20,,,
"""


@pytest.fixture
def file(tmp_path):
    def written(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return tmp_path / "roster.csv"

    return written


def rows_of(game, sheet, folder, seat=None):
    game.write(folder / "out.csv", sheet, seat)
    return list(csv.reader((folder / "out.csv").read_text(encoding="utf-8-sig").splitlines()))


def test_a_player_buys_their_own_rows_as_if_order_by_order(file):
    game, by_hand = muster().game, muster().game
    previewed, before = game.enlist("Red", file(LANCE), preview=True), game.seq
    assert not game.view()["units"]

    assert game.enlist("Red", file(LANCE)) == previewed
    by_hand.submit(
        "Red", {"type": "buy", "kind": "mech", "tons": 20, "name": "=Wasp", "pilot": "Ada", "rating": "green"}
    )
    by_hand.submit("Red", {"type": "buy_ability", "pilot": "pA1", "ability": "dodge"})
    by_hand.submit("Red", {"type": "buy_ability", "pilot": "pA1", "ability": "weapon_specialist", "weapon": "PPC"})
    by_hand.submit("Red", {"type": "buy", "kind": "battle_armor", "name": "Squad"})
    assert (game.view(), game.seq) == (by_hand.view(), before + 4)


@pytest.mark.parametrize(
    ("seat", "text", "complaint"),
    [
        ("Red", "Kind,Tons\nmech,20\n" + "mech,100\n" * 20, r"row \d+: .* WP"),
        ("Red", "Kind,Tons,Damage\nmech,20\nmech,20,crippled", "row 3: the shop sells new units. Clear Damage"),
        ("Red", "Player,Kind,Tons\nRed,mech,20\nRad,mech,20", "row 3: Player: 'Rad' isn't in this game"),
        ("organiser", "Player,Kind,Tons\nRed,mech,20\n,mech,20", "row 3: Player is empty"),
        ("organiser", "Player,Kind,Tons,At\nRed,mech,20\nRed,mech,20,Atlantis", "row 3: .*Atlantis"),
    ],
)
def test_one_wrong_row_stops_them_all(file, seat, text, complaint):
    game = muster().game
    before = game.view()
    with pytest.raises(wartable.Refused, match=complaint):
        game.enlist(seat, file(text))
    assert game.view() == before


def test_the_organiser_carries_a_roster_from_one_campaign_to_another(tmp_path):
    old, new = campaign(), campaign()
    wreck = old.add("Red", "Nifleheim", damage="crippled", name="@Old", built_by="clan", omni=True)
    old.correct("place_pilot", pilot=old.pilot(wreck)["id"])
    hurt = old.add(
        "Blue",
        old.game.view()["nodes"]["Nifleheim"]["routes"][0],
        "vehicle",
        40,
        rating="elite",
        blueprint={"chassis": "Hetzer"},
    )
    old.correct("correct_pilot", pilot=old.pilot(hurt)["id"], wounds=2, abilities=[{"ability": "dodge"}])
    old.correct("correct_unit", unit=hurt, ballistic=0.25)
    old.game.write(tmp_path / "all.xlsx", "roster")

    new.game.enlist("organiser", tmp_path / "all.xlsx")

    assert rows_of(new.game, "roster", tmp_path) == rows_of(old.game, "roster", tmp_path)
    assert [(u["tech"], u["damage"], u["ballistic"], bool(u["pilot"])) for u in new.view()["units"].values()] == [
        ("clan", "crippled", 0, False),
        ("is", "none", 0.25, True),
    ]
    assert [row[4] for row in rows_of(new.game, "roster", tmp_path, "Blue")] == ["Chassis", "Hetzer"]


def test_a_starting_fleet_is_bought_with_its_crews_and_booked(file, tmp_path):
    game = Club(setup()).game
    game.enlist("Red", file("Ship;Class;Piloting;Gunnery\n-One;wasp;5;4\n;WASP;1;2"))

    assert [(ship["name"], ship["crew"][0]["piloting"]) for ship in game.view()["ships"].values()] == [
        ("-One", 5),
        ("Wasp 2", 1),
    ]
    header, *lines = rows_of(game, "ledger", tmp_path)
    assert header == ["Session", "Player", "What", "Points", "Left"]
    assert [line[3:] for line in lines if line[1] == "Red"] == [["500", "500"], ["-53", "447"], ["-47", "400"]]
    assert rows_of(game, "standings", tmp_path)[1] == ["Red", "Oak", "100", "2", "400", ""]
    with pytest.raises(wartable.Refused, match="row 3: Starting crew have skills of 1 to 6, not 7"):
        game.enlist("Red", file("Class,Piloting,Gunnery\nWasp,5,4\nWasp,7,1"))


def test_the_organiser_adds_ships_as_they_are(file):
    game = wartable.new("silentdeath", seed=1)
    while game.view()["phase"] == "founding":
        game.submit(game.waiting[0], game.choices(game.waiting[0])[0])
    game.enlist("organiser", file('Player,Class,Piloting,Gunnery,Gunners\' skills,Damage\nBlue,Picket,8,3,"2, 9",5'))

    *_, ship = game.view()["ships"].values()
    assert [each and (each["piloting"], each["gunnery"]) for each in ship["crew"]] == [
        (8, 3),
        (0, 2),
        (0, 9),
        None,
        None,
    ]
    assert (ship["owner"], ship["damage"]) == ("Blue", 5)


@pytest.mark.parametrize(
    ("game", "key", "count"), [("mechops", "cards", 4), ("tcs", "profiles", 2), ("operators", "forces", 1)]
)
def test_a_battles_roster_can_be_read_again(tmp_path, game, key, count):
    wartable.new(game).write(tmp_path / "red.csv", "roster", "Red")

    assert len(wartable.read(tmp_path / "red.csv")[key]) == count


def test_the_commands(run):
    run("new", "silentdeath", "club.wartable")
    run("template", "silentdeath-fleet", "fleet.xlsx")

    assert "Nothing has changed" in run("enlist", "club.wartable", "fleet.xlsx", "--seat", "Red", "--preview")
    assert run.json("enlist", "club.wartable", "fleet.xlsx", "--seat", "Red")["seq"] == 1
    run("sheet", "club.wartable", "roster", "red.csv", "--seat", "Red")
    assert run.json("read", "red.csv") == run.json("read", "fleet.xlsx")
    run("sheet", "club.wartable", "ledger", "ledger.xlsx")
    assert "It has roster, ledger and standings" in run.error("sheet", "club.wartable", "menu", "menu.csv")


def test_the_template_fits_the_smallest_warchest(tmp_path):
    """100 WP: a 20-ton 'Mech 40, a Green pilot 30, Dodge 20 and battle armor 10."""
    game = muster("is", "is", "is", "is").game
    wartable.write(tmp_path / "lance.csv", "nachtfalke-roster")
    game.enlist("Red", tmp_path / "lance.csv")

    assert game.view()["players"]["Red"]["treasury"] == 0


def test_a_downloaded_operators_force_keeps_its_models_per_independent(tmp_path):
    models = [{"name": "Scout", "pv": 20, "mp": 8}, {"name": "Sniper", "pv": 30, "mp": 8, "independent": True}]
    force = {"name": "Pair", "race": "Union", "models": models, "models_per_independent": 1}
    game = wartable.new("operators", {"sides": [{"seat": seat, "force": force} for seat in ("Red", "Blue")]})

    game.write(tmp_path / "ours.csv", "roster", "Red")

    assert wartable.read(tmp_path / "ours.csv")["forces"][0]["models_per_independent"] == 1
