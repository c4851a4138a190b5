"""Force selection: starting fleets, who builds what, and the one-in-five record."""

import pytest

from tests.games.silentdeath.helpers import Club, afterwards, refused, setup, ship


@pytest.fixture
def club():
    return Club(setup())


def buy(club, *ships, seat="Red"):
    club.do(seat, "buy_ships", ships=list(ships))


def test_a_ship_costs_its_class_and_a_point_for_each_skill_point_and_comes_loaded(club):
    buy(club, ship("Barge", 6, 1, 2), ship("Wasp", 1, 1))

    assert club.purse() == 500 - (41 + 9) - (44 + 2)
    assert club.skills("A1") == [(6, 1), (0, 2)]
    assert club.ships["A2"]["ammunition"] == {"Missile": 10, "Mk 15 torpedo": 4}


def test_an_escorts_ew_and_engineering_crew_cost_nothing(club):
    with club.paying(38 + 12):
        buy(club, ship("Tower"))


def test_500_points_can_be_spent_and_no_more(club):
    with refused("fleets", "costs 501 points, and you have 500 points: 1 point short"):
        buy(club, *[ship()] * 9, ship("Wasp", 3, 4))
    buy(club, *[ship()] * 10)

    assert club.purse() == 0


@pytest.mark.parametrize(
    ("skills", "words"), [([7, 1], "not 7"), ([1, 0], "not 0"), ([], "not 0"), ([3], "not 1"), ([3, 3, 3], "not 3")]
)
def test_starting_crew_fill_every_seat_and_no_more_at_1_to_6(club, skills, words):
    with refused("fleets", words):
        club.do("Red", "buy_ships", ships=[{"ship_class": "Wasp", "skills": skills}], crewed=False)


def test_a_house_builds_its_unlimited_ships_freely_and_no_strangers(club):
    buy(club, *[ship("Oak")] * 6)
    with refused("fleets", "neither build nor hire"):
        buy(club, ship("Oak"), seat="Blue")
    with refused("fleets", "Did you mean Wasp?"):
        buy(club, {"ship_class": "wasp"})


@pytest.mark.parametrize("rationed", ["Rare Oak", "Elm", "Rare Elm"])
def test_the_fifth_ship_may_be_limited_or_hired(club, rationed):
    buy(club, *[ship("Gnat")] * 3)
    with refused("ruling.3", "1 limited of 4 fighters"):
        buy(club, ship(rationed))
    buy(club, ship(rationed), ship("Gnat"))
    with refused("ruling.3", "2 limited of 9 fighters bought, and 2 limited takes 10"):
        buy(club, *[ship("Gnat")] * 3, ship(rationed))


def test_each_category_has_its_own_record(club):
    buy(club, *[ship("Gnat")] * 9)
    with refused("ruling.3", "1 limited of 1 gunboat"):
        buy(club, ship("Rare Barge"))


def test_the_record_runs_on_and_outlives_losses():
    club = afterwards({"A1": {"fate": "destroyed"}})
    buy(club, {"ship_class": "Rare Oak"})
    with refused("ruling.3", "2 limited of 7"):
        buy(club, {"ship_class": "Rare Oak"})


def test_a_starting_ship_can_be_returned_unless_a_limited_one_rests_on_it(club):
    buy(club, *[ship("Gnat")] * 4, ship("Rare Oak"))
    with refused("ruling.3"):
        club.do("Red", "return_ship", ship="A1")
    with refused("referee.seats"):
        club.do("Blue", "return_ship", ship="A5")
    with club.paying(-20):
        club.do("Red", "return_ship", ship="A5")
        club.do("Red", "return_ship", ship="A1")


def test_a_starting_fleet_must_be_able_to_defend_and_keeps_its_change(club):
    with refused("ruling.19", "no ships"):
        club.do("Red", "done")
    buy(club, *[ship()] * 3)
    with refused("ruling.19", "150 TPV must be able to field 23 to 45 TPV"):
        club.do("Red", "done", accept_elimination=True)
    buy(club, ship())
    club.do("Red", "done")

    assert club.purse() == 300
    with refused("session"):
        buy(club, ship())
