"""The crew sequence, transfers and improvement."""

import pytest

from tests.games.silentdeath.helpers import afterwards, refused, ship

BARGES = [ship("Barge")] * 5  # A1's crew are cA1 and cA2, A2's cA3 and cA4


def buy(club, name, seat="Red", **fields):
    club.do(seat, "buy_ships", ships=[{"ship_class": name}], **fields)


def test_new_crew_follow_the_sequence_which_repeats_and_each_house_has_its_own():
    club = afterwards()
    with club.paying(6 * 4 + 55 + 11):
        club.do("Red", "buy_ships", ships=[{"ship_class": "Gnat"}] * 6)
    buy(club, "Gnat", "Blue")

    assert [club.skills(f"A{n}")[0] for n in range(6, 12)] == [(7, 4), (8, 3), (9, 2), (6, 5), (10, 1), (7, 4)]
    assert club.skills("B6") == [(7, 4)]
    with refused("crew", "sequence"):
        club.do("Red", "buy_ships", ships=[ship("Gnat")])


def test_the_player_chooses_which_seat_gets_the_next_number():
    club = afterwards()
    buy(club, "Barge", crewed=False)
    with club.paying(7):
        club.do("Red", "hire", ship="A6", post=1)
    with club.paying(4 + 8):
        club.do("Red", "hire", ship="A6")

    assert club.skills("A6") == [(4, 8), (0, 7)]
    with refused("crew", "no such empty seat"):
        club.do("Red", "hire", ship="A6")


def test_by_a_house_rule_a_pilot_takes_one_number_and_pays_it_twice():
    club = afterwards(pilot_sequence="one")
    with club.paying(41 + 14 + 4):
        buy(club, "Barge")

    assert club.skills("A6") == [(7, 7), (0, 4)]


@pytest.mark.parametrize(("piloting", "name", "after"), [(3, "Wasp II", 3), (3, "Gnat", 2), (1, "Gnat", 1)])
def test_a_pilot_loses_a_point_on_another_frame_even_after_a_spell_as_a_spare(piloting, name, after):
    reports = {"A1": {"fate": "destroyed", "crew": {"cA1": "ejected"}}}
    club = afterwards(reports, fleet=[ship("Wasp", piloting, 3)] + [ship()] * 4)
    club.go_home()
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit()
    club.report()
    buy(club, name, crewed=False)
    with club.paying(0):
        club.do("Red", "transfer", crew="cA1", ship="A6")

    assert club.skills("A6") == [(after, 3)]
    assert club.player()["spares"] == []


def test_gunners_move_freely_but_only_to_gunners_seats():
    club = afterwards(fleet=BARGES)
    buy(club, "Tower", crewed=False)
    buy(club, "Gnat", crewed=False)
    club.do("Red", "transfer", crew="cA2")
    with refused("crew", "already"):
        club.do("Red", "transfer", crew="cA2")
    with refused("crew", "no empty seat"):
        club.do("Red", "transfer", crew="cA2", ship="A7")
    with refused("crew", "no crew member"):
        club.do("Red", "transfer", crew="cB1", ship="A7")
    club.do("Red", "transfer", crew="cA2", ship="A6")

    assert (club.skills("A1"), club.skills("A6")) == ([(3, 3), None], [None, (0, 3), None])


def test_a_roll_above_the_skill_lets_it_rise_for_a_point():
    club = afterwards()
    with club.paying(0):
        club.do("Red", "roll_to_improve", 4, crew="cA1", skill="piloting")
    with club.paying(1):
        club.do("Red", "improve", crew="cA1")

    assert club.skills("A1") == [(4, 3)]
    for order in ("improve", "roll_to_improve"):
        with refused("ruling.17"):
            club.do("Red", order, crew="cA1")


def test_a_roll_that_equals_the_skill_fails():
    club = afterwards()
    club.do("Red", "roll_to_improve", 3, crew="cA1")
    with refused("ruling.17"):
        club.do("Red", "improve", crew="cA1")


def test_only_survivors_of_the_battle_roll_and_only_for_a_skill_under_10():
    club = afterwards({"A1": {"fate": "destroyed", "crew": {"cA2": "ejected"}}}, fleet=BARGES)
    club.correct("correct_crew", crew="cA3", gunnery=10)
    for rule, crew, skill in (
        ("crew", "cA1", "gunnery"),
        ("ruling.17", "cA5", "gunnery"),
        ("improvement", "cA3", "gunnery"),
        ("improvement", "cA4", "piloting"),
    ):
        with refused(rule):
            club.do("Red", "roll_to_improve", crew=crew, skill=skill)
    club.do("Red", "roll_to_improve", 10, crew="cA2")


def test_a_rise_that_isnt_paid_for_lapses():
    club = afterwards()
    club.do("Red", "roll_to_improve", 10, crew="cA1")
    club.go_home()
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit()
    club.report()
    with refused("ruling.17"):
        club.do("Red", "improve", crew="cA1")


def test_players_name_their_own_ships_and_crew():
    club = afterwards()
    club.do("Red", "rename_ship", ship="A1", name="{Hope}")
    club.do("Red", "rename_crew", crew="cA1", name="Ines")

    assert (club.ships["A1"]["name"], club.ships["A1"]["crew"][0]["name"]) == ("{Hope}", "Ines")
    with refused("referee.seats"):
        club.do("Blue", "rename_ship", ship="A1", name="Mine")
    with refused("crew"):
        club.do("Blue", "rename_crew", crew="cA1", name="Mine")
