"""Forces in spreadsheets."""

import wartable


def test_a_downloaded_operators_force_keeps_its_models_per_independent(tmp_path):
    models = [{"name": "Scout", "pv": 20, "mp": 8}, {"name": "Sniper", "pv": 30, "mp": 8, "independent": True}]
    force = {"name": "Pair", "race": "Union", "models": models, "models_per_independent": 1}
    game = wartable.new("operators", {"sides": [{"seat": seat, "force": force} for seat in ("Red", "Blue")]})

    game.write(tmp_path / "ours.csv", "roster", "Red")

    assert wartable.read(tmp_path / "ours.csv")["forces"][0]["models_per_independent"] == 1


def test_two_operators_of_one_name_are_two_models(read):
    (force,) = read("Race,Model,PV,MP,Weapon\nUnion,Trooper,30,10,Rifle\n,,,,Knife\nUnion,Trooper,30,10,Flamer")[
        "forces"
    ]

    assert [[weapon["name"] for weapon in each["weapons"]] for each in force["models"]] == [
        ["Rifle", "Knife"],
        ["Flamer"],
    ]
