"""Initiative, and the order in which units act."""

import pytest

from tests.games.battletech.helpers import battle, blue, entrant, gold, red, refused


def order_of_movement(game):
    seats = ""
    while game.state.phase == "movement":
        seat = game.waiting[0]
        unit = next(unit for unit in game.state.fighting if unit.seat == seat and not unit.phase.acted)
        game.do("move", unit=unit.name)
        seats += seat[0]
    return seats


def forces(**sizes):
    return [entrant(side, f"{side} {number}") for side, size in sizes.items() for number in range(size)]


def test_the_lowest_initiative_moves_first_and_fires_first():
    game = battle(initiative=[9, 4])

    assert order_of_movement(game) == "BR"
    assert (game.state.phase, game.waiting) == ("weapons", ["Blue"])


def test_only_the_sides_that_tie_roll_again():
    game = battle(red("A"), blue("B"), gold("C"), initiative=[7, 7, 5, 12, 2])

    assert order_of_movement(game) == "GBR"


@pytest.mark.parametrize(("modifiers", "first"), [({}, "Red"), ({"HPG": 2}, "Blue"), ({"HPG": 2, "mixed": -2}, "Red")])
def test_a_campaigns_modifiers_count(modifiers, first):
    assert battle(sides={"Red": {"initiative": modifiers}}, initiative=[6, 7]).waiting == [first]


def test_tactical_genius_counts_once_and_stacks_with_an_hpg():
    geniuses = [red(name, abilities=["tactical_genius"]) for name in "AB"]
    game = battle(*geniuses, blue("C"), sides={"Red": {"initiative": {"HPG": 2}}}, initiative=[5, 10])

    assert "2d6 5 + HPG 2 + Tactical Genius 2 = 9" in game.log


def test_tactical_genius_lasts_while_one_who_has_it_is_in_the_fight():
    game = battle(red("A", abilities=["tactical_genius"]), red("B", abilities=["tactical_genius"]), red("C"), blue("D"))

    game.do("eject", unit="A").next_turn()
    assert game.log.count("Tactical Genius") == 2
    game.do("withdraw", unit="B").next_turn()
    assert game.log.count("Tactical Genius") == 2


@pytest.mark.parametrize(
    ("sizes", "order"),
    [
        ({"Red": 3, "Blue": 3}, "RBRBRB"),
        ({"Red": 4, "Blue": 2}, "RRBRRB"),
        ({"Red": 3, "Blue": 5}, "RBRBBRBB"),  # 5 to 3 is under double; 4 to 2 isn't
        ({"Red": 1, "Blue": 3}, "RBBB"),
        ({"Red": 2, "Blue": 4, "Gold": 3}, "RBBGRBBGG"),
        ({"A": 1, "B": 1, "C": 2, "D": 1, "E": 1}, "ABCCDE"),
    ],
)
def test_a_side_with_twice_as_many_left_moves_two(sizes, order):
    assert order_of_movement(battle(*forces(**sizes))) == order


def test_a_unit_acts_once_in_its_sides_go_for_its_own_player():
    game = battle(*forces(Red=2, Blue=2))

    with refused("turn", "the go of Red"):
        game.do("move", unit="Blue 0")
    with refused("turn", "Red's unit"):
        game.do("move", by="Blue", unit="Red 0")
    with refused("turn", "Did you mean Red 0"):
        game.do("move", unit="red 0")
    game.do("move", unit="Red 0").do("move", unit="Blue 0")
    with refused("turn", "nothing more to do"):
        game.do("move", unit="Red 0")
    game.to("weapons")
    with refused("turn", "belongs to the movement phase"):
        game.do("move", unit="Red 1")


def test_either_player_of_a_side_may_take_its_go_and_passes_only_for_themselves():
    game = battle(red("A"), red("B"), blue("C"), blue("D"), sides={"Red": {"seats": ["Red", "Rose"]}})
    assert game.waiting == ["Red", "Rose"]

    game.do("pass", by="Rose").do("move", unit="C")

    assert game.waiting == ["Red"]


def test_a_unit_with_an_unconscious_pilot_is_skipped():
    game = battle(red("A", wounds=3), blue("B"))
    game.do("correct_pilot", unit="A", conscious=False).do("correct_turn", turn=2)

    assert order_of_movement(game) == "B"
