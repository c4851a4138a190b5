"""The organiser's corrections."""

import pytest

from tests.games.tcs.helpers import ORGANISER, battle, beyond, firefight, rebels, refused, ship, tank, troopers


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"alive": [8, 1, 1]}, "more than"),
        ({"alive": [7, 1]}, "more than"),
        ({"alive": [0, 0, 0]}, "nothing left"),
        ({"altitude": "low"}, "only aircraft"),
        ({"stress": 0}, "changes nothing"),
    ],
)
def test_a_correction_must_leave_a_possible_unit(fields, words):
    with refused("referee.organiser", words):
        battle().correct("Rebels", **fields)


def test_only_the_organiser_corrects_and_not_in_the_middle_of_an_activation():
    game = battle()
    with refused("referee.organiser"):
        game.do("correct_unit", unit="Rebels", stress=1)
    game.do("move", unit="Rebels")
    with refused("referee.organiser", "Wait"):
        game.correct("Rebels", stress=1)


def test_a_unit_comes_back_only_where_there_is_room():
    game = battle(rebels(), troopers(), tank(x=30))
    game.correct("Tank", status="removed")
    game.place("Troopers", 30, 20)
    with refused("movement", "on top of Troopers"):
        game.correct("Tank", status="active")

    game.place("Tank", 35, 20)
    game.correct("Tank", status="active")

    assert game["Tank"].status == "active"


def test_an_aircraft_is_not_corrected_onto_another():
    game = battle(ship("Red", "Ace", 20, 12, altitude="low"), ship("Blue", "Bandit", 20, 12))

    with refused("movement", "on top of Bandit"):
        game.correct("Ace", altitude="high")


def test_a_squad_that_was_hit_attacks_from_its_corrected_place():
    game = firefight()
    game.attack("Rebels", "Troopers", 5, 1, 7, 7)

    game.place("Troopers", 20, beyond(9), 180)

    assert game.needs("Troopers", "Rebels") == (1, 8)


def test_correcting_the_turn_drops_an_attack_that_is_under_way():
    game = firefight()
    game.attack("Rebels", "Troopers", 5, 1, 12)

    game.do("correct_turn", by=ORGANISER, turn=5)

    assert (game.view["turn"], game.view["phase"], game.view["shot"]) == (5, "ground", None)
