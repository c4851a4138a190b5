"""Two games that differ only in a secret must look the same to everybody who isn't in on it."""

import pytest

import wartable
from tests.games.silentdeath.helpers import ORGANISER, SEATS, founded, refused

SIDES = [["Red", "Gold"], ["Blue", "Green"]]
PROBES = [
    *({"type": "commit_ships", "ships": [ship]} for ship in ("A1", "A3")),
    *({"type": "choose_operation", "operation": "offensive"}, {"type": "mark", "ship": "A1", "news": "left"}),
    *({"type": "correct_ship", "ship": "A1", "damage": 1}, {"type": "correct_crew", "crew": "cA3", "removed": True}),
    *({"type": "undo"}, {"type": "ask_undo", "before": 0}),
]


def answer(club, seat, order):
    try:
        club.game.submit(seat, order)
    except wartable.Refused as refusal:
        return str(refusal)
    return None


def sight(club, seats):
    answers = [answer(club, seat, order) for seat in seats if seat not in (None, ORGANISER) for order in PROBES]
    answers += [answer(club, ORGANISER, order) for order in PROBES[:-2]]
    game = club.game
    return answers, [(game.view(s), [line | {"at": ""} for line in game.log(s)], game.choices(s)) for s in seats]


def choosing_ships():
    club = founded(5)
    club.meet(*(dict.fromkeys(side, "sweep") for side in SIDES))
    return club


def test_nobody_learns_of_anothers_ships_before_the_reveal():
    def seen(first, second):
        club = choosing_ships()
        club.do("Red", "commit_ships", ships=first)
        club.game.undo("Red")
        club.do("Red", "commit_ships", ships=first)
        club.do("Red", "commit_ships", ships=second)
        assert club.game.view("Red")["sealed"]["Red"]["ships"] == second
        club.do("Blue", "ask_undo", before=club.game.seq)
        return sight(club, [*SEATS[1:5], ORGANISER, None])

    assert seen(["A1"], ["A1", "A2"]) == seen(["A3", "A4"], ["A5"])


def test_only_allies_learn_of_an_operation_before_all_are_chosen():
    def seen(operation):
        club = founded(5)
        club.correct("call_session", sides=SIDES)
        club.do("Red", "choose_operation", operation=operation)
        assert club.game.view("Gold")["sealed"]["Gold"]["operations"] == {"Red": operation}
        assert f"Red will go {operation.capitalize()}" in club.log("Gold")
        return sight(club, ["Blue", "Green", "Violet", ORGANISER, None])

    assert seen("offensive") == seen("defensive")


def test_the_last_to_choose_cant_look_and_think_again():
    club = choosing_ships()
    with refused("referee.undo", "secret"):
        club.game.undo("Green")
    club.commit(roll=False)

    assert club.night["forces"]["Red"] == ["A1", "A2"]
    with refused("referee.undo", "secret"):
        club.game.undo("Green")
    with pytest.raises(wartable.Refused):
        club.do("Green", "commit_ships", ships=["D3"])


def test_the_organiser_can_look_but_everybody_is_told():
    club = choosing_ships()
    club.do("Red", "commit_ships", ships=["A3"])
    club.correct("look_at_secrets")

    assert "Red commits Wasp 3" in club.log(ORGANISER)
    assert "looks at" in club.log("Blue")
    assert "Red commits" not in club.log("Blue")
