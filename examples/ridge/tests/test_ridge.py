"""Install the example, then run pytest in its folder."""

import wartable
from wartable.testing import check


def test_it_keeps_what_every_game_must():
    check("ridge")


def test_a_climb_of_two_paces_gets_through_on_four_faces_of_six():
    assert wartable.calc("ridge", "odds", paces=2) == {"through": "2/3"}


def test_a_setup_takes_its_companies_from_a_spreadsheet_and_gives_them_back(tmp_path):
    (tmp_path / "in.csv").write_text("Company,Head start\nVeterans,\nRecruits,2\n")
    game = wartable.new("ridge", {"companies": tmp_path / "in.csv"})
    game.write(tmp_path / "out.csv", "roster")

    assert game.view()["height"] == {"Veterans": 0, "Recruits": 2}
    assert "Recruits,2" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_the_bot_risks_no_more_paces_than_are_left():
    game = wartable.new("ridge", {"summit": 4, "companies": [{"name": "Red", "head_start": 3}, {"name": "Blue"}]})

    assert game.suggest("Red")["order"] == {"type": "climb", "paces": 1}
