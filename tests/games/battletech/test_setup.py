"""Putting forces on the field, and the organiser's corrections."""

import pytest

from tests.games.battletech.helpers import battle, blue, entrant, gold, mech, red, refused
from wartable_games.battletech.rules.setup import home_edges
from wartable_games.battletech.rules.units.record_sheet import new_sheet


@pytest.mark.parametrize(
    ("chosen", "edges"),
    [
        ([None, None], ["north", "south"]),
        ([None, "west"], ["east", "west"]),
        ([None, "north", "south"], ["west", "north", "south"]),
        (["south", None], ["south", "north"]),
    ],
)
def test_the_defenders_edge_is_opposite_the_first_attackers_or_the_nearest_free_one(chosen, edges):
    assert home_edges(chosen) == edges


def test_there_are_at_most_five_sides():
    with refused("setup", "no longer than 5"):
        battle(*(entrant(side, side) for side in "ABCDEF"))


def test_an_alliance_holds_both_ways_and_somebody_must_be_an_enemy():
    state = battle(red("A"), blue("B"), gold("C"), sides={"Gold": {"allies": ["Red"]}}).state

    assert [state.are_enemies("Red", other) for other in ("Red", "Blue", "Gold")] == [False, True, False]
    with refused("setup", "nobody to fight"):
        battle(sides={"Red": {"allies": ["Blue"]}})
    with refused("setup", "Did you mean Blue"):
        battle(sides={"Red": {"allies": ["Bleu"]}})


def test_a_unit_comes_with_its_marked_sheet_and_wounds():
    sheet = new_sheet(mech())
    sheet.armor["CT"], sheet.hit_slots = 3, {"RA": [4]}

    unit = battle(red("A", sheet=sheet, wounds=2), blue("B"))["A"]

    assert (unit.sheet.armor["CT"], unit.sheet.broken, unit.pilot.wounds) == (3, [0], 2)


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ({"armor": mech().armor | {"CT": 21}}, "0 to 20 armor in CT"),
        ({"structure": {"CT": 1}}, "must give structure"),
        ({"structure": mech().structure | {"CT": 0}}, "is destroyed"),
        ({"broken": [7]}, "equipment that its design lacks"),
        ({"hit_slots": {"HD": [6]}}, "slot that its design lacks"),
    ],
)
def test_a_sheet_that_doesnt_fit_is_refused(marks, words):
    with refused("setup", words):
        battle(red("A", sheet={"armor": mech().armor, "structure": mech().structure} | marks), blue("B"))


def test_a_speciality_is_a_real_weapon_of_a_weapon_specialist():
    with refused("ruling.16", "no weapon 'Banana'"):
        battle(red("A", abilities=["weapon_specialist"], specialities=["Banana"]), blue("B"))
    with refused("ruling.16", "no Weapon Specialist"):
        battle(red("A", specialities=["PPC"]), blue("B"))


def test_a_name_that_is_taken_gets_a_number():
    assert list(battle(red("Twin"), blue("Twin")).state.units) == ["Twin", "Twin 2"]


def test_the_organiser_corrects_a_unit_its_pilot_and_its_move():
    game = battle().do("correct_unit", unit="Ace", heat=9, prone=True, note="from paper")
    game.do("correct_pilot", unit="Ace", wounds=2).do("correct_move", unit="Ace", moved="ran", hexes=5)

    assert (game["Ace"].heat, game["Ace"].pilot.wounds, game["Ace"].turn.hexes) == (9, 2, 5)
    assert "Correction: Ace: heat now 9, prone now yes (“from paper”)." in game.log
    with refused("referee.organiser", "changes nothing"):
        game.do("correct_unit", unit="Ace", heat=9)


def test_an_ejection_is_taken_back_pilot_first():
    game = battle(red("A"), red("B"), blue("C")).do("eject", unit="A")
    with refused("referee.organiser", "nobody aboard"):
        game.do("correct_unit", unit="A", status="fighting")

    game.do("correct_pilot", unit="A", fate="aboard").do("correct_unit", unit="A", status="fighting").next_turn()

    assert {"type": "move", "unit": "A"} in game.choices()


def test_a_later_turn_doesnt_bring_the_draw_nearer():
    game = battle().do("correct_turn", turn=14).next_turn()

    assert (game.state.turn, game.state.result) == (15, None)
