"""A campaign that began on paper."""

import pytest

import wartable
from tests.games.silentdeath.helpers import Club, afterwards, setup

SETUP = """
players = [{ name = "Ann", house = "Ardent" }, { name = "Bo", house = "Brine" }]

[position]
session = 6
ships = "fleets.csv"
players = [{ player = "Ann", points = 12.5, last_operation = "Defensive", crew_numbers = 3, bought = { fighter = 9 } }]
spares = [{ player = "Bo", gunnery = 7 }]
"""
FLEETS = (
    "Player,Class,Piloting,Gunnery,Gunners' skills,Damage\nAnn,mule,9,8,7,5\n" + "ann,Dart,4,4,,\nBo,Dart,4,4,,\n" * 4
)
WASPS = [{"player": seat, "ship_class": "Wasp", "piloting": 3, "gunnery": 3} for seat in ("Red", "Blue") * 5]


def test_a_setup_file_and_its_fleets_carry_on_from_session_6(tmp_path):
    (tmp_path / "paper.toml").write_text(SETUP)
    (tmp_path / "fleets.csv").write_text(FLEETS)
    game = wartable.new("silentdeath", tmp_path / "paper.toml", seed=1)
    view = game.view()
    ann, bo, mule = *view["players"].values(), view["ships"]["A1"]
    assert (view["number"], view["phase"], game.waiting) == (6, "attendance", ["Ann", "Bo"])
    assert (ann["purse"], ann["crew_numbers"], bo["purse"], bo["spares"][0]["gunnery"]) == ("12.5", 3, "0", 7)
    assert ([each and each["gunnery"] for each in mule["crew"]], mule["damage"]) == ([8, 7, None], 5)
    assert (ann["bought"], bo["bought"]) == ({"fighter": 9, "gunboat": 1}, {"fighter": 4})
    for seat in game.seats:
        game.submit(seat, {"type": "attend"})
    assert [choice["operation"] for choice in game.choices("Ann")] == ["offensive", "sweep"]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"ships": WASPS[:6]}, "Red's crewed ships can't field a defensive force"),
        ({"ships": WASPS[::2]}, "Blue has no ships"),
        ({"ships": [WASPS[0] | {"damage": 20}]}, "ship 1: .* that would destroy it"),
        ({"ships": [WASPS[0] | {"gunners": [3]}]}, "0 gunners"),
        ({"players": [{"player": "Red", "house": "Elm"}]}, "Elm is taken"),
        ({"players": [{"player": "Red", "points": "NaN"}]}, "Give a number of points"),
        ({"players": [{"player": "Red", "limited": {"fighter": 1}}]}, "among those bought"),
    ],
)
def test_a_position_that_cant_be_names_the_cause(position, reason):
    with pytest.raises(wartable.Refused, match=reason):
        Club(setup() | {"position": {"session": 6} | position})


def test_last_nights_damage_is_corrected_until_the_ship_is_on_the_table():
    club = afterwards({"A1": {"damage": 17}})
    club.go_home()
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.correct("correct_ship", ship="A1", damage=4)
    club.commit()
    club.correct("correct_ship", ship="A3", damage=2)
    assert [club.ships[key]["damage"] for key in ("A1", "A3")] == [4, 2]
    for wrong in ({"ship": "A1", "damage": 0}, {"ship": "A3", "removed": True}):
        with pytest.raises(wartable.Refused, match="under way"):
            club.correct("correct_ship", **wrong)
