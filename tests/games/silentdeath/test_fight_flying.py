"""The battle in the referee: agreeing to it, setting up, flying, leaving and its end."""

from random import Random

import pytest

import wartable
from tests.games.silentdeath.dogfight import NORTH, SOUTH, Dogfight, agreed
from tests.games.silentdeath.helpers import ORGANISER, Club, battle, founded, refused, setup
from wartable.hexes.grid import FACINGS, rectangle
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.fight import flying


def play_out(club):
    chance = Random(1)
    while club.view["phase"] == "battle":
        seat = club.game.waiting[0]
        club.game.submit(seat, chance.choice(club.game.choices(seat)))


def test_it_takes_everybody_and_can_be_taken_back_until_then():
    club = battle()
    club.do("Red", "agree_to_fight")
    club.do("Red", "agree_to_fight", agree=False)
    club.do("Blue", "agree_to_fight")
    assert (club.game.waiting, club.night["fight"]) == (["Red"], None)

    club.do("Red", "agree_to_fight")

    with refused("ruling.20", "so it ends there"):
        club.do("Red", "agree_to_fight", agree=False)


@pytest.mark.parametrize(
    "order",
    [{"type": "stop_the_clock"}, {"type": "end_turn", "turn": 1}, {"type": "mark", "ship": "A1", "news": "destroyed"}],
)
def test_nothing_is_told_from_the_table_once_it_has_begun(order):
    with refused("ruling.13", "The referee runs this battle"):
        agreed().game.submit("Red", order)


def test_defensive_ships_set_up_first_in_their_third_and_others_on_their_edge():
    club = agreed(blue="defensive")
    with refused("fight.setting_up", "north third"):
        club.do("Blue", "place_ship", ship="B1", to="0511")
    club.do("Blue", "place_ship", ship="B1", to="0510", facing=2)
    with refused("fight.setting_up", "south edge"):
        club.do("Red", "place_ship", ship="A1", to="0529")
    club.do("Red", "place_ship", ship="A1", to="0530")
    with refused("fight.setting_up", "is in hex 0530"):
        club.do("Red", "place_ship", ship="A2", to="0530")


def test_ships_move_in_the_groups_of_the_initiative():
    club = founded(4)
    club.meet({"Red": "offensive", "Gold": "defensive"}, {"Blue": "sweep", "Green": "defensive"})
    club.commit(roll=False, Red=["A1", "A2", "A3"])
    club.roll(*(["Blue", "Red", "Green", "Gold"].index(seat) + 1 for seat in ("Red", "Gold", "Blue", "Green")))
    for seat in club.game.seats:
        club.do(seat, "agree_to_fight")
    while club.night["fight"]["step"] == "setup":
        club.do(club.game.waiting[0], "line_up")

    assert club.night["fight"]["movers"] == ["Blue", "Red", "Blue", "Red", "Red", "Green", "Gold"]


@pytest.mark.parametrize(
    ("to", "facing", "cost"), [("0917", NORTH, 13), ("0919", 1, 11 + 2), ("0923", SOUTH, 7 + 6), ("1119", 1, 12 + 2)]
)
def test_hexes_and_turns_are_paid_from_the_drive(to, facing, cost):
    with refused("fight.flying", f"takes {cost} drive"):
        Dogfight().move("A1", to=to, facing=facing)


def test_the_destinations_are_exactly_the_legal_moves():
    game = Dogfight(A1=("0320", 1), B1=("0518", SOUTH))
    game.state.pending = ["Red"]
    listed = {(place, facing) for place, costs in flying.destinations(game.state, "A1").items() for facing in costs}
    moves = [(place, facing) for place in rectangle(18, 31) for facing in FACINGS]

    assert listed == {move for move in moves if not RULES.why_not(game.state, "Red", flying.Fly("A1", *move))}
    assert ("1514", 1) in listed


def test_a_ship_leaves_by_its_own_edge_from_its_operations_turn():
    with refused("length", "Sweep ships never leave"):
        Dogfight(turn=6).move("A1", "disengage")
    with refused("length", "from turn 8"):
        Dogfight("offensive", turn=7).move("A1", "disengage")
    with refused("fight.flying", "south edge takes 30 drive"):
        Dogfight("offensive", turn=8, A1=("0501", SOUTH)).move("A1", "disengage")
    game = Dogfight("offensive", turn=8, A1=("0519", SOUTH))

    game.move("A1", "disengage")

    assert (game.display("A1").report.fate, game.display("A1").report.turn) == ("left", 8)


def test_the_battle_ends_when_a_side_has_gone_and_the_other_has_the_field():
    game = Dogfight("defensive", turn=4)
    game.move("A1", "disengage")
    for seat in ("Red", "Blue"):
        game.do(seat, "confirm_reports")

    assert game.night.reckoning.control == 1


def test_an_abandoned_ship_moves_no_more_and_its_pilot_is_in_a_pod():
    game = Dogfight()
    game.move("A1", "abandon_ship", last=True)

    assert (game.night.turn, game.display("A1").report.crew) == (2, {"cA1": "ejected"})
    assert "A1" in game.fight.places
    assert "A1" not in game.fight.to_move


def test_its_reports_can_only_be_confirmed_and_a_bot_does_so():
    club = agreed()
    club.do("Blue", "seat_bot", bot="random")
    play_out(club)
    assert club.game.waiting == ["Red"]
    for seat, order in (("Red", {"type": "dispute_reports"}), (ORGANISER, {"type": "report_ships", "player": "Red"})):
        with refused("ruling.13", "The referee runs this battle"):
            club.game.submit(seat, order)

    club.do("Red", "confirm_reports")

    assert club.night["reckoning"]


def test_an_estimate_is_that_battle_between_bots_and_asks_for_no_dice():
    club = battle()
    club.do("Blue", "seat_bot", bot="heuristic")
    club.do("Red", "estimate_battle")

    assert (club.view["phase"], club.night["estimated"], club.view["roll"]) == ("afterwards", True, None)
    assert "flies to" in club.log()


def test_a_bot_takes_over_from_where_the_ships_are():
    club = agreed(red="defensive")
    club.do("Red", "place_ship", ship="A1", to="0121")
    club.do("Blue", "estimate_battle")

    assert club.night["fight"]["delegated"] == ["Blue"]
    assert club.night["fight"]["places"]["A1"]["hex"] == "0121"
    assert club.game.waiting == ["Red"]


def test_a_setup_that_changes_the_old_estimate_is_told_what_to_do():
    with pytest.raises(wartable.Refused, match=r"Delete tables\.estimate"):
        Club(setup() | {"tables": {"estimate": {"fire_percent": 2}}})


def test_an_estimate_cant_be_undone_for_a_better_one():
    club = battle()
    for seat in ("Blue", "Red"):
        club.do(seat, "estimate_battle")
    reckoning = club.night["reckoning"]

    with pytest.raises(wartable.Refused, match="Dice have been rolled"):
        club.game.undo("Red")

    assert club.night["reckoning"] == reckoning


def test_agreement_does_not_outlast_the_turn_for_a_loser_to_start_afresh():
    club = battle()
    club.do("Blue", "agree_to_fight")
    club.until_turn(2)

    club.do("Red", "agree_to_fight")

    assert (club.game.waiting, club.night["fight"]) == (["Blue"], None)


def test_a_mark_buys_no_second_roll_for_the_first_initiative():
    club = battle()
    rolls = club.night["rolls"]
    club.do("Red", "mark_damage", ship="A1", marked=1)

    for seat in ("Red", "Blue"):
        club.do(seat, "agree_to_fight")

    assert (club.night["turn"], club.night["rolls"], club.night["reports"]) == (1, rolls, {})
