"""Session organization: attendance, sides, operations and their limits."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.games.silentdeath.helpers import SEATS, founded, refused, ship
from wartable_games.silentdeath.rules.limits import Limits, find_force, has_force

TENS = [ship("Gnat")] * 30  # 300 TPV, in steps of 10


def of_tens(players, **options):
    return founded(players, dict.fromkeys(SEATS, TENS), **options)


def check_limits(club, seat, least, most):
    """In ships of 10 TPV."""
    letter = club.player(seat)["letter"]

    def commit(count):
        club.do(seat, "commit_ships", ships=[f"{letter}{number + 1}" for number in range(count)])

    for count in (least - 1, most + 1):
        with refused("operations"):
            commit(count)
    if club.game.waiting != [seat]:
        commit(least)
    commit(most)


def test_the_authors_example_of_3_against_2():
    """33%, 20% and 20% against 70% and 50%: of 300 TPV, 100, 60 and 60 against 210 and 150."""
    club = of_tens(5)
    club.meet({"Red": "sweep", "Blue": "defensive", "Gold": "defensive"}, {"Green": "offensive", "Violet": "sweep"})

    for seat, least, most in (("Red", 1, 10), ("Blue", 3, 6), ("Gold", 3, 6), ("Green", 1, 21), ("Violet", 1, 15)):
        check_limits(club, seat, least, most)
    assert club.view["phase"] == "battle"


def test_2_against_1_halves_the_limits_of_the_two():
    club = of_tens(3)
    club.meet({"Red": "offensive", "Blue": "sweep"}, {"Gold": "defensive"})

    for seat, least, most in (("Red", 1, 10), ("Blue", 1, 7), ("Gold", 5, 9)):
        check_limits(club, seat, least, most)


def test_a_full_house_has_50_33_and_20_percent():
    club = of_tens(6)
    club.meet({"Red": "offensive", "Blue": "sweep", "Gold": "defensive"}, dict.fromkeys(SEATS[3:6], "sweep"))

    for seat, least, most in (("Red", 1, 15), ("Blue", 1, 9), ("Gold", 3, 6)):
        check_limits(club, seat, least, most)


@pytest.mark.parametrize(
    ("players", "present", "option", "full"),
    [
        (5, 5, "auto", False),
        (7, 6, "auto", False),
        (7, 7, "auto", True),
        (6, 6, "never", False),
        (3, 2, "always", True),
    ],
)
def test_when_the_house_is_full(players, present, option, full):
    club = founded(players, full_house=option)
    club.correct("call_session", sides=[SEATS[: present // 2], SEATS[present // 2 : present]])

    assert club.night["full_house"] is full


@pytest.mark.parametrize(
    ("arguments", "least", "most", "ships"),
    [
        ({"fleet": 1499, "operation": "defensive"}, "4497/20", "4497/10", 1),
        ({"fleet": 1500, "operation": "defensive"}, "225", "450", 2),
        ({"fleet": 1500, "operation": "offensive"}, "0", "1050", 1),
        ({"fleet": 100, "operation": "sweep", "side": 3, "enemy": 2}, "0", "100/3", 1),
        ({"fleet": 100, "operation": "sweep", "side": 2, "enemy": 3}, "0", "50", 1),
        ({"fleet": 100, "operation": "sweep", "side": 4, "enemy": 3, "full_house": True}, "0", "99/4", 1),
        ({"fleet": 100, "operation": "defensive", "side": 4, "enemy": 3, "full_house": True}, "15/2", "15", 1),
    ],
)
def test_limits_are_exact(arguments, least, most, ships):
    assert wartable.calc("silentdeath", "limits", **arguments) == {"min": least, "max": most, "min_ships": ships}


def test_an_illegal_force_is_refused_with_the_numbers_that_it_missed():
    club = of_tens(2)
    club.meet({"Red": "defensive"}, {"Blue": "sweep"})
    for ships, rule, words in (
        (["A1"], "operations", "10 TPV is 35 too little: your force must be 45 to 90 TPV"),
        ([f"A{number}" for number in range(1, 11)], "operations", "100 TPV is 10 too much"),
        ([], "operations", "0 ships is too few"),
        (["A1"] * 5, "forces", "twice"),
        (["B1"], "referee.seats", "Blue"),
        (["Z1"], "referee.orders", "no ship"),
    ):
        with refused(rule, words):
            club.do("Red", "commit_ships", ships=ships)


def test_from_1500_tpv_a_defensive_force_has_two_ships():
    club = founded()
    for _ in range(4):
        club.correct("add_ship", owner="Red", ship_class="Giant", skill=3)
    club.meet({"Red": "defensive"}, {"Blue": "sweep"})
    with refused("operations", "1 ship is too few"):
        club.do("Red", "commit_ships", ships=["A6"])
    club.do("Red", "commit_ships", ships=["A6", "A1"])


def test_a_ship_with_an_empty_seat_counts_but_stays_at_home_and_a_hulk_counts_and_flies():
    club = founded()
    club.correct("add_ship", owner="Red", ship_class="Wasp")
    club.correct("add_ship", owner="Red", ship_class="Wasp", skill=9)
    club.correct("correct_ship", ship="A7", hulk=True)
    club.correct("correct_ship", ship="A1", damage=19)
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})

    assert "Red goes Sweep, with at most 178 TPV" in club.log()  # half of 250 + 44 + 62
    with refused("ruling.2", "full crew"):
        club.do("Red", "commit_ships", ships=["A6"])
    club.do("Red", "commit_ships", ships=["A7"])


@pytest.mark.parametrize("operation", ["offensive", "defensive"])
def test_only_a_sweep_can_be_repeated_and_staying_away_doesnt_help(operation):
    club = founded(3)
    club.quiet_night({"Red": operation}, {"Blue": "sweep"})
    club.quiet_night({"Gold": "sweep"}, {"Blue": "sweep"})
    club.correct("call_session", sides=[["Red"], ["Blue"]])
    with refused("operations", "twice in a row"):
        club.do("Red", "choose_operation", operation=operation)
    club.do("Red", "choose_operation", operation="sweep")
    club.do("Blue", "choose_operation", operation="sweep")
    club.commit()
    club.report()
    club.go_home()
    club.meet({"Red": operation}, {"Blue": "sweep"})


def test_those_who_come_are_split_by_the_dice():
    club = founded(4)
    club.do("Green", "attend")
    club.do("Green", "attend", present=False)
    with refused("ruling.4"):
        club.do("Green", "attend", present=False)
    for seat in SEATS[:3]:
        club.do(seat, "attend")
    club.roll(9, 4, 4, 8, 3)

    assert club.night["sides"] == [["Gold"], ["Red", "Blue"]]
    with refused("session", "no part"):
        club.do("Green", "choose_operation", operation="sweep")


def test_one_player_is_no_session():
    club = founded()
    club.do("Red", "attend")
    club.do("Blue", "attend", present=False)

    assert (club.view["stage"], club.game.waiting) == ("Session 1: Attendance", ["Red", "Blue"])


def test_the_organiser_cant_call_an_impossible_session():
    club = founded()
    for rule, fields in (
        ("ruling.4", {"present": ["Red"]}),
        ("referee.seats", {"present": ["Red", "Nobody"]}),
        ("ruling.4", {"sides": [["Red"], ["Red", "Blue"]]}),
        ("ruling.7", {"sides": [[], ["Red", "Blue"]]}),
    ):
        with refused(rule):
            club.correct("call_session", **fields)
    with refused("referee.organiser"):
        club.do("Red", "call_session", present=["Red", "Blue"])


def test_an_operation_without_a_legal_force_isnt_offered():
    club = founded(3)
    club.correct("call_session", sides=[["Red", "Blue"], ["Gold"]])

    assert club.offered("Red", "choose_operation", "operation") == ["offensive", "sweep"]
    with refused("ruling.7", "19 to 37 TPV"):
        club.do("Red", "choose_operation", operation="defensive")


def test_players_sit_out_one_at_a_time_and_the_factor_is_worked_out_again():
    """A third of 70% of 200 is under 50, but half of it isn't."""
    club = founded(4, dict.fromkeys(SEATS, [ship()] * 4))
    club.correct("call_session", sides=[SEATS[:3], ["Green"]])

    assert club.night["sides"] == [["Blue", "Gold"], ["Green"]]
    for seat in club.game.waiting:
        club.do(seat, "choose_operation", operation="offensive")
    club.commit()
    club.report()
    assert "Red" in club.game.waiting
    assert club.purse() == 300


def grounded(club, seat):
    for member in [each["crew"][0] for each in club.ships.values() if each["owner"] == seat]:
        club.correct("correct_crew", crew=member["id"], removed=True)


def test_a_draw_that_empties_a_side_is_made_again():
    club = founded(3)
    grounded(club, "Red")
    club.correct("call_session", present=SEATS[:3])
    club.roll(2, 3, 4, 4, 2, 3)

    assert "drawn again" in club.log()
    assert club.night["sides"] == [["Blue"], ["Gold"]]


def test_a_session_that_no_split_saves_is_void_but_counts():
    club = founded(early_sessions=3)
    grounded(club, "Red")
    club.correct("call_session", present=SEATS[:2])
    club.do("Red", "hire", ship="A1")
    club.go_home()

    assert (club.view["number"], club.purse("Blue")) == (2, 250)


def test_the_reveal_says_where_each_force_sets_up():
    club = founded()
    club.meet({"Red": "defensive"}, {"Blue": "offensive"})
    club.commit()

    assert "Red's force of 50 TPV sets up anywhere in the third" in club.log()
    assert "Blue's force of 100 TPV enters at its side's short edge" in club.log()


def test_there_are_two_forces_to_choose_from_even_if_they_are_worth_the_same():
    club = founded()
    club.meet({"Red": "defensive"}, {"Blue": "sweep"})
    forces = club.offered("Red", "commit_ships", "ships")

    assert len({tuple(force) for force in forces}) == len(forces) >= 2


@settings(max_examples=250, deadline=None, database=None)
@given(
    values=st.lists(st.integers(1, 40), max_size=8),
    least=st.fractions(0, 90, max_denominator=3),
    span=st.fractions(0, 40, max_denominator=3),
    ships=st.sampled_from([1, 2]),
    aim=st.none() | st.integers(-5, 150),
)
def test_the_search_agrees_with_trying_every_force(values, least, span, ships, aim):
    within = Limits(int(6 * least), int(6 * (least + span)), 6, ships)
    every = (sum(force) for size in range(ships, len(values) + 1) for force in combinations(values, size))
    legal = {total for total in every if least <= total <= least + span}

    found = find_force(values, within, aim)

    assert has_force(values, within) == (found is not None) == bool(legal)
    if legal:
        total, target = sum(values[place] for place in found), max(legal) if aim is None else aim
        assert len(set(found)) == len(found) >= ships
        assert total in legal
        assert abs(total - target) == min(abs(each - target) for each in legal)
