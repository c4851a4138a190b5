"""The bots' choice of an operation and a force. Every Wasp is 50 TPV."""

from collections import Counter

import pytest

from tests.games.silentdeath.helpers import SEATS, founded, ship
from tests.games.silentdeath.test_estimate import advice

BOTS = pytest.mark.parametrize("bot", ["heuristic", "search"])
VETERANS, NOVICES = [ship("Wasp", 6, 6)] * 8, [ship("Wasp", 1, 1)] * 5


def meeting(**setup):
    club = founded(**setup)
    club.correct("call_session", sides=[["Red"], ["Blue"]])
    return club


@BOTS
@pytest.mark.parametrize("operation", ["offensive", "sweep", "defensive"])
def test_it_goes_for_the_operation_that_a_house_rule_rewards(operation, bot):
    assert advice(meeting(tables={"points": {"operation": {operation: 1000}}}), bot=bot)["operation"] == operation


@BOTS
def test_a_weak_fleet_takes_the_hundred_points_of_a_defensive_operation(bot):
    """It loses whatever it sends, and one ship more than a Sweep's is 60 points more."""
    assert advice(meeting(fleets={"Red": NOVICES, "Blue": VETERANS}), bot=bot)["operation"] == "defensive"


def test_it_goes_offensive_to_outnumber_an_equal_on_a_sweep():
    club = meeting(fleets={"Red": [*VETERANS, ship("Wasp", 4, 4)], "Blue": VETERANS})

    assert "offensive" in {advice(club, seed=seed)["operation"] for seed in range(5)}


def test_it_sweeps_when_it_may_not_defend_and_a_sweep_is_force_enough():
    club = founded(fleets={"Red": VETERANS, "Blue": NOVICES})
    club.meet({"Red": "defensive"}, {"Blue": "defensive"})
    club.commit(Red=["A1", "A2"])
    club.report()
    club.go_home()
    club.correct("call_session", sides=[["Red"], ["Blue"]])

    assert advice(club)["operation"] == "sweep"


def test_the_raider_goes_offensive_where_others_would_not():
    club = meeting(fleets={"Red": VETERANS, "Blue": NOVICES})

    assert (advice(club)["operation"], advice(club, bot="raider")["operation"]) == ("defensive", "offensive")


@BOTS
@pytest.mark.parametrize(("red", "blue", "ships"), [(VETERANS, VETERANS[:5], 4), (NOVICES, VETERANS, 1)])
def test_it_sends_all_that_it_may_to_a_battle_that_it_can_win_and_one_ship_to_any_other(red, blue, ships, bot):
    club = founded(fleets={"Red": red, "Blue": blue})
    club.meet({"Red": "sweep"}, {"Blue": "defensive"})

    assert len(advice(club, bot=bot)["ships"]) == ships


def test_two_against_two_it_mostly_sends_a_full_force_but_cant_be_counted_on_to():
    club = founded(4, fleets=dict.fromkeys(SEATS[:4], VETERANS))
    club.meet(dict.fromkeys(SEATS[:2], "sweep"), dict.fromkeys(SEATS[2:4], "sweep"))

    sent = Counter(len(advice(club, seed=seed)["ships"]) for seed in range(40))

    assert sent[4] > sent[1] > 0


def test_the_search_cant_tell_which_operation_the_enemy_has_sealed():
    def answers(sealed):
        club = meeting()
        club.do("Blue", "choose_operation", operation=sealed)
        return [advice(club, bot="search", seed=seed) for seed in range(3)]

    assert answers("offensive") == answers("defensive") == answers("sweep")


def test_the_search_cant_tell_which_ships_the_enemy_has_sealed():
    def answers(sealed):
        club = founded()
        club.meet({"Red": "sweep"}, {"Blue": "sweep"})
        club.do("Blue", "commit_ships", ships=sealed)
        return [advice(club, bot="search", seed=seed) for seed in range(3)]

    assert answers(["B1"]) == answers(["B1", "B2"])
